// What the commands that serve the viewer share.
#pragma once

#include <CLI/CLI.hpp>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/cli/endpoint.h"
#include "client/cli/gateway/gateway.h"
#include "client/cli/rigged_model.h"

namespace footfall {

inline constexpr size_t kMaxServedModels = 64;

struct ServingFlags {
  std::vector<std::string> models;
  std::string spec_path;
  GatewayOptions gateway = {.port = 8080};
};

void AddServingFlags(CLI::App& command, ServingFlags& flags);

// After the user's own.
ServingFlags WithBuiltinModels(ServingFlags flags);

// Reads the flags' models, and registers their rigs.
absl::StatusOr<std::vector<RiggedModel>> LoadServedModels(const Client& client,
                                                          const ServingFlags& flags);

// One, unless that would make the creature too small or too large to share a scene with a person.
float PresentableScale(const Rig& rig);

// Serves the viewer and these models.
absl::StatusOr<std::unique_ptr<Gateway>> ServeViewer(const Client& client, const std::string& world,
                                                     const std::vector<RiggedModel>& models,
                                                     const GatewayOptions& options);

// Tells the user where to go. `world` is empty if the page's address has to name one.
void AnnounceViewer(const Endpoint& endpoint, const std::string& world, const Gateway& gateway);

}  // namespace footfall
