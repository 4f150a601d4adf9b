#include "client/cli/endpoint.h"

#include <random>
#include <utility>

#include "absl/strings/str_format.h"
#include "core/status_macros.h"
#include "server/auth/secrets.h"

namespace footfall {

absl::StatusOr<Client> ClientFor(const ServerFlags& flags) {
  ClientOptions options = {.tenant = flags.tenant};
  if (!flags.token_path.empty())
    options.token = [path = flags.token_path] { return ReadSecret(path); };
  if (flags.tls || !flags.authorities_path.empty() || !flags.certificate_path.empty())
    options.tls.emplace();
  if (!flags.authorities_path.empty()) {
    FOOTFALL_ASSIGN_OR_RETURN(options.tls->authorities, ReadSecret(flags.authorities_path));
  }
  if (!flags.certificate_path.empty()) {
    FOOTFALL_ASSIGN_OR_RETURN(options.tls->certificate, ReadSecret(flags.certificate_path));
    FOOTFALL_ASSIGN_OR_RETURN(options.tls->key, ReadSecret(flags.key_path));
  }
  return Client(flags.address, options);
}

absl::StatusOr<Endpoint> OpenEndpoint(const ServerFlags& flags) {
  if (!flags.address.empty()) {
    FOOTFALL_ASSIGN_OR_RETURN(Client client, ClientFor(flags));
    return Endpoint{.address = flags.address, .client = std::move(client)};
  }
  FOOTFALL_ASSIGN_OR_RETURN(std::unique_ptr<Server> server, Server::Start({}));
  const std::string address = server->address();
  return Endpoint{.embedded = std::move(server), .address = address, .client = Client(address)};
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
