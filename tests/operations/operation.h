#pragma once

#include <chrono>
#include <ctime>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "client/assets/model.h"
#include "server/auth/tokens.h"
#include "tests/client/cli/command_line.h"
#include "tests/game/driving.h"
#include "tests/support/daemon.h"
#include "tests/support/local_fleet.h"
#include "tests/support/proxy.h"

namespace footfall {

using Flags = std::vector<std::string>;

// Returns whether it came to hold.
inline bool Eventually(absl::FunctionRef<bool()> holds) {
  const auto deadline = std::chrono::steady_clock::now() + kPatience;
  while (!holds()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return true;
}

// A real footfalld that can be started again, behind an address that stays the same.
class Operation : public CommandLine {
 protected:
  // Kills the one before.
  Client Start(const Flags& flags) {
    daemon_.reset();
    daemon_.emplace(flags);
    if (!proxy_) proxy_.emplace(daemon_->address());
    proxy_->Redirect(daemon_->address());
    return Client(daemon_->address());
  }

  Client StartWithStore(const std::string& checkpoint_s = "0.05") {
    return Start({"--data", Path("data"), "--checkpoint-s", checkpoint_s});
  }

  // Its output is the exit code and the log.
  ShellResult FailToStart(const std::string& flags) const {
    return RunShell("cd '" + Path("") +
                    "' && timeout 60 '" FOOTFALL_BIN_DIR
                    "/footfalld' --listen 127.0.0.1:0 --metrics '' " +
                    flags);
  }

  void MakeKeys() const {
    ASSERT_EQ(
        RunShell("cd '" + Path("") + "' && '" FOOTFALL_SOURCE_DIR "/tests/operations/certificates'")
            .exit_code,
        0);
  }

  Flags GuardedFlags() const {
    return {"--tls-cert",       Path("server.pem"), "--tls-key",
            Path("server.key"), "--token-key",      Path("token.key")};
  }

  std::string TokenFor(Role role, const std::string& tenant = "acme", const std::string& world = "",
                       int64_t lifetime_s = 3600) const {
    return MintToken({tenant, world, role, std::time(nullptr) + lifetime_s},
                     ReadTokenKey(Path("token.key")).value())
        .value();
  }

  // With TLS, and with the token unless it is empty.
  Client Bearer(const std::string& token, const std::string& tenant = "") const {
    return Client(daemon_->address(),
                  {.tenant = tenant,
                   .tls = TlsOptions{Contents("ca.pem")},
                   .token = token.empty() ? TokenSource() : [token] { return token; }});
  }

  std::optional<Daemon> daemon_;
  std::optional<Proxy> proxy_;
  const Skeleton skeleton_ = LoadModel("quadruped")->skeleton;
};

// The same with each kind of store.
class AnyStore : public Operation, public testing::WithParamInterface<std::string> {
 protected:
  AnyStore() {
    if (GetParam() == "Redis") fleet_.emplace(Path("fleet"));
  }

  Flags StoreFlags(const std::string& checkpoint_s = "0.05") const {
    if (!fleet_) return {"--data", Path("data"), "--checkpoint-s", checkpoint_s};
    return {"--store",
            fleet_->store_url(),
            "--store-password-file",
            fleet_->password_file(),
            "--lease-s",
            "1",
            "--checkpoint-s",
            checkpoint_s};
  }

  // Returns once the leases of the server before have run out, and this one has its worlds.
  Client StartWithStore(const std::string& checkpoint_s = "0.05") {
    Client client = Start(StoreFlags(checkpoint_s));
    const std::vector<WorldInfo> worlds = client.ListWorlds().value();
    for (const WorldInfo& world : worlds)
      EXPECT_TRUE(Eventually([&] { return client.GetWorld(world.name).ok(); }));
    return client;
  }

  std::optional<LocalFleet> fleet_;
};

}  // namespace footfall
