#include "client/cli/serving.h"

#include <algorithm>
#include <iostream>
#include <utility>

#include "absl/strings/str_cat.h"
#include "client/assets/creatures/creatures.h"
#include "client/assets/glb_writer.h"
#include "core/status_macros.h"
#include "server/flag_checks.h"

namespace footfall {

void AddServingFlags(CLI::App& command, ServingFlags& flags) {
  command.add_option("MODEL", flags.models, "Model files, or built-in creatures")->type_name("");
  command.add_option("--rig", flags.spec_path, "What to take as given of the first model's rig")
      ->type_name("SPEC.json")
      ->needs("MODEL");
  GatewayOptions& gateway = flags.gateway;
  command.add_option("--port", gateway.port, "Where to serve; 0 for any free port")
      ->check(Within(0, 65535))
      ->capture_default_str();
  command.add_option("--host", gateway.host, "The IP address to listen on")
      ->type_name("ADDRESS")
      ->capture_default_str();
  CLI::Option* certificate =
      command
          .add_option("--tls-cert", gateway.certificate_path, "Serve HTTPS with this chain, in PEM")
          ->type_name("FILE");
  certificate->needs(command.add_option("--tls-key", gateway.key_path, "Its private key")
                         ->type_name("FILE")
                         ->needs(certificate));
  command.add_flag("--allow-open", gateway.allow_open,
                   "Listen beyond loopback without TLS and tokens");
  command.add_option("--allow-host", gateway.access.hosts, "Another name by which it is reached")
      ->type_name("NAME")
      ->allow_extra_args(false);
  command.add_option("--allow-origin", gateway.access.origins, "Another site whose pages may call")
      ->type_name("SCHEME://HOST[:PORT]")
      ->allow_extra_args(false);
}

ServingFlags WithBuiltinModels(ServingFlags flags) {
  for (const std::string_view name : BuiltinModelNames()) {
    if (std::ranges::count(flags.models, name) == 0) flags.models.emplace_back(name);
  }
  return flags;
}

absl::StatusOr<std::vector<RiggedModel>> LoadServedModels(const Client& client,
                                                          const ServingFlags& flags) {
  if (flags.models.size() > kMaxServedModels) {
    return absl::InvalidArgumentError(absl::StrCat("that makes ", flags.models.size(),
                                                   " models; the limit is ", kMaxServedModels));
  }
  std::vector<RiggedModel> models;
  for (const std::string& name : flags.models) {
    FOOTFALL_ASSIGN_OR_RETURN(RiggedModel rigged,
                              LoadAndRig(client, name, models.empty() ? flags.spec_path : ""));
    models.push_back(std::move(rigged));
  }
  return models;
}

float PresentableScale(const Rig& rig) {
  constexpr float kShortestLegM = 0.3f;
  constexpr float kUsualLegM = 0.55f;
  constexpr float kLargestM = 2.3f;
  const std::vector<Affine> rest = RestModel(rig.skeleton);
  Eigen::AlignedBox3f bounds;
  for (int joint = 0; joint < rig.skeleton.size(); ++joint) {
    bounds.extend(rest[joint].translation());
    for (const Vec3& point : rig.skeleton.joints[joint].skin_local)
      bounds.extend(rest[joint] * point);
  }
  const float size = bounds.sizes().maxCoeff();
  if (rig.leg_length >= kShortestLegM && size <= kLargestM) return 1;
  return std::min(kUsualLegM / rig.leg_length, kLargestM / size);
}

absl::StatusOr<std::unique_ptr<Gateway>> ServeViewer(const Client& client, const std::string& world,
                                                     const std::vector<RiggedModel>& models,
                                                     const GatewayOptions& options) {
  std::vector<ServedModel> served;
  for (const auto& [model, rig] : models) {
    FOOTFALL_ASSIGN_OR_RETURN(std::string glb, EncodeGlb(model));
    served.push_back({model.name, rig->id, PresentableScale(*rig), std::move(glb)});
  }
  FOOTFALL_ASSIGN_OR_RETURN(Site site, BuildSite(InstalledViewer(), world, std::move(served)));
  return Gateway::Start(client, std::move(site), options);
}

void AnnounceViewer(const Endpoint& endpoint, const std::string& world, const Gateway& gateway) {
  std::cout << (world.empty() ? "The server" : absl::StrCat("The world \"", world, "\""))
            << " is on gRPC at " << endpoint.address << "\nThe viewer is at " << gateway.url()
            << (world.empty() ? "?world=NAME" : "") << "\nCtrl-C stops it." << std::endl;
}

}  // namespace footfall
