#include "server/rpc/call.h"

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "proto/wire/call.h"
#include "proto/wire/convention.h"

namespace footfall {
namespace {

absl::StatusOr<std::string> ValueOfHeader(const grpc::ServerContext& context, const char* header,
                                          const char* value_if_absent) {
  const auto& headers = context.client_metadata();
  if (headers.count(header) > 1) {
    return absl::InvalidArgumentError(absl::StrCat("header ", header, ": given more than once"));
  }
  const auto found = headers.find(header);
  if (found == headers.end()) return value_if_absent;
  return std::string(found->second.begin(), found->second.end());
}

absl::StatusOr<std::string> NameInHeader(const grpc::ServerContext& context, const char* header,
                                         const char* name_if_absent) {
  FOOTFALL_ASSIGN_OR_RETURN(std::string name, ValueOfHeader(context, header, name_if_absent));
  FOOTFALL_RETURN_IF_ERROR(CheckName(header, name));
  return name;
}

}  // namespace

// Every call has a tenant, so this is also where one without geometry has its convention checked.
absl::StatusOr<std::string> TenantOf(const grpc::ServerContext& context) {
  FOOTFALL_RETURN_IF_ERROR(ConventionOf(context).status());
  return NameInHeader(context, kTenantHeader, kDefaultTenant);
}

absl::StatusOr<Convention> ConventionOf(const grpc::ServerContext& context) {
  FOOTFALL_ASSIGN_OR_RETURN(const std::string name,
                            ValueOfHeader(context, kConventionHeader, NameOf(Convention::kGltf)));
  return ConventionNamed(name);
}

absl::StatusOr<WorldKey> WorldKeyOf(const grpc::ServerContext& context) {
  WorldKey key;
  FOOTFALL_ASSIGN_OR_RETURN(key.tenant, TenantOf(context));
  FOOTFALL_ASSIGN_OR_RETURN(key.name, NameInHeader(context, kWorldHeader, ""));
  return key;
}

absl::StatusOr<std::shared_ptr<ServedWorld>> WorldOf(const grpc::ServerContext& context,
                                                     const WorldDirectory& worlds) {
  FOOTFALL_ASSIGN_OR_RETURN(const WorldKey key, WorldKeyOf(context));
  return worlds.Find(key);
}

grpc::Status Handle(Metrics& metrics, const char* method,
                    absl::FunctionRef<absl::Status()> handler) {
  const absl::Status status = handler();
  if (!status.ok()) metrics.CountError(method, status.code());
  return ToGrpc(status);
}

}  // namespace footfall
