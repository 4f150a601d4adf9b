#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "client/sdk/client.h"
#include "server/server.h"

namespace footfall {

struct ServerFlags {
  std::string address;
  std::string tenant;
  std::string token_path;
  bool tls = false;  // Any of the paths below implies it.
  std::string authorities_path;
  std::string certificate_path;
  std::string key_path;
};

// It reads the files, and connects at the first call.
absl::StatusOr<Client> ClientFor(const ServerFlags& flags);

// The server that a command talks to.
struct Endpoint {
  std::unique_ptr<Server> embedded;  // Null if the user named a server.
  std::string address;
  Client client;
};

// With an empty address, starts a server in this process, on loopback.
absl::StatusOr<Endpoint> OpenEndpoint(const ServerFlags& flags = {});

// A world with a name of its own, which is destroyed with this object.
class ScratchWorld {
 public:
  static absl::StatusOr<std::unique_ptr<ScratchWorld>> Create(const Client& client,
                                                              const std::string& prefix);
  ScratchWorld(const ScratchWorld&) = delete;
  ScratchWorld& operator=(const ScratchWorld&) = delete;
  ~ScratchWorld();

  const std::string& name() const { return name_; }

 private:
  ScratchWorld(Client client, std::string name);

  Client client_;
  std::string name_;
};

}  // namespace footfall
