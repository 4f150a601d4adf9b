// footfall rig: what a model's joints were taken to be for.
#include "proto/wire/rig.h"

#include <iostream>
#include <memory>

#include "client/cli/commands/commands.h"
#include "client/cli/control_report.h"
#include "client/cli/endpoint.h"
#include "client/cli/model_clips.h"
#include "client/cli/rig_report.h"
#include "client/cli/rigged_model.h"
#include "client/cli/terminal.h"
#include "core/authoring/learn_gait.h"
#include "core/rig/spec/spec_json.h"
#include "core/status_macros.h"
#include "footfall/v1/rig_service.pb.h"
#include "proto/wire/fields.h"
#include "proto/wire/json.h"

namespace footfall {
namespace {

struct RigFlags {
  std::string model;
  std::string spec_path;
  std::string learn;
  std::optional<float> height_m;
  ServerFlags server;
  bool json = false;
  bool joints = false;
  bool request = false;
  bool controls = false;
  bool hitboxes = false;
};

std::string RequestJson(const Rig& rig) {
  v1::RegisterRigRequest request;
  ToProto(rig.skeleton, *request.mutable_skeleton());
  ToProto(rig.spec, *request.mutable_spec());
  return ToJson(request);
}

// The full spec, with the gait of one of the model's clips.
absl::StatusOr<RigSpec> LearnSpec(const RigFlags& flags, const RiggedModel& rigged) {
  const Rig& rig = *rigged.rig;
  FOOTFALL_RETURN_IF_ERROR(CheckCanWalk(flags.model, rig));
  FOOTFALL_ASSIGN_OR_RETURN(const float scale, ScaleFor(flags.model, rig, flags.height_m));
  const auto clips = FindClips(rigged.model, {&flags.learn, 1});
  if (!clips.ok()) return WithPrefix(flags.model + ": ", clips.status());
  FOOTFALL_ASSIGN_OR_RETURN(const Rig player,
                            BuildRig(rig.skeleton, ReadyForClips(rig.spec, rig.skeleton, *clips)));
  const absl::StatusOr<Clip> clip = BuildClip(player, clips->front()->source);
  absl::StatusOr<GaitSpec> gait = clip.ok() ? LearnGait(player, *clip, scale) : clip.status();
  if (!gait.ok()) return WithPrefix(absl::StrCat("clip \"", flags.learn, "\": "), gait.status());
  RigSpec spec = flags.hitboxes ? WithEveryHitbox(rig) : rig.spec;
  spec.gait = *std::move(gait);
  return spec;
}

absl::Status RunRig(const RigFlags& flags) {
  if (flags.joints) {  // Needed most when the model cannot be rigged.
    FOOTFALL_ASSIGN_OR_RETURN(const Model model, LoadModel(flags.model));
    std::cout << Printable(DescribeJoints(model.skeleton));
    return absl::OkStatus();
  }
  FOOTFALL_ASSIGN_OR_RETURN(const Endpoint endpoint, OpenEndpoint(flags.server));
  FOOTFALL_ASSIGN_OR_RETURN(const RiggedModel rigged,
                            LoadAndRig(endpoint.client, flags.model, flags.spec_path));
  if (!flags.learn.empty()) {
    FOOTFALL_ASSIGN_OR_RETURN(const RigSpec spec, LearnSpec(flags, rigged));
    std::cout << WriteSpecJson(spec);
  } else if (flags.json) {
    std::cout << WriteSpecJson(flags.hitboxes ? WithEveryHitbox(*rigged.rig) : rigged.rig->spec);
  } else if (flags.controls) {
    FOOTFALL_ASSIGN_OR_RETURN(const ControlList list, endpoint.client.ListControls(rigged.rig->id));
    std::cout << Printable(TabulateControls(list, rigged.rig->skeleton));
  } else if (flags.request) {
    std::cout << RequestJson(*rigged.rig);
  } else {
    std::cout << Printable(DescribeRig(flags.model, *rigged.rig) +
                           DescribeClips(rigged.model, rigged.rig->spec));
  }
  return absl::OkStatus();
}

}  // namespace

Subcommand RigCommand(CLI::App& app) {
  const auto flags = std::make_shared<RigFlags>();
  CLI::App* command = app.add_subcommand("rig", "Say what a model's joints were taken to be for");
  AddModelFlags(*command, flags->model, flags->spec_path);
  CLI::Option* json = command->add_flag("--json", flags->json, "Print the full spec, for --rig");
  command->add_flag("--hitboxes", flags->hitboxes, "List the fitted capsules in it too")
      ->needs(json);
  CLI::Option* joints =
      command->add_flag("--joints", flags->joints, "Print the tree of joints")->excludes(json);
  CLI::Option* controls =
      command->add_flag("--controls", flags->controls, "List the controls and channels")
          ->excludes(json, joints);
  CLI::Option* request =
      command->add_flag("--request", flags->request, "Print a RegisterRig request, as JSON")
          ->excludes(json, joints, controls);
  CLI::Option* learn =
      command->add_option("--learn", flags->learn, "Print a spec that walks as this clip does")
          ->type_name("CLIP")
          ->excludes(joints, controls, request);
  command
      ->add_option("--height", flags->height_m,
                   "Its size, for that; otherwise its unit is the metre")
      ->type_name("METRES")
      ->check(Within(kMinLegM, kMaxLegM))
      ->needs(learn);
  AddServerFlags(*command, flags->server);
  return {command, [flags] { return RunRig(*flags); }};
}

}  // namespace footfall
