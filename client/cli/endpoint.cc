#include "client/cli/endpoint.h"

#include <random>
#include <utility>

#include "absl/strings/str_format.h"
#include "core/status_macros.h"

namespace footfall {

absl::StatusOr<Endpoint> OpenEndpoint(const std::string& address) {
  if (!address.empty()) return Endpoint{.client = Client(address)};
  FOOTFALL_ASSIGN_OR_RETURN(std::unique_ptr<Server> server, Server::Start({}));
  Client client(server->address());
  return Endpoint{.embedded = std::move(server), .client = std::move(client)};
}

absl::StatusOr<std::unique_ptr<ScratchWorld>> ScratchWorld::Create(const Client& client,
                                                                   const std::string& prefix) {
  std::random_device random;
  std::string name = absl::StrFormat("%s-%08x%08x", prefix, random(), random());
  FOOTFALL_RETURN_IF_ERROR(client.CreateWorld(name));
  return std::unique_ptr<ScratchWorld>(new ScratchWorld(client, std::move(name)));
}

ScratchWorld::ScratchWorld(Client client, std::string name)
    : client_(std::move(client)), name_(std::move(name)) {}

// It fails only if the world or the server has gone already.
ScratchWorld::~ScratchWorld() { client_.DestroyWorld(name_).IgnoreError(); }

}  // namespace footfall
