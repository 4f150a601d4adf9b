#include "client/cli/rigged_model.h"

#include <iostream>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/assets/import/humanoid.h"
#include "client/cli/model_clips.h"
#include "client/cli/terminal.h"
#include "core/rig/anatomy.h"
#include "core/rig/spec/spec_json.h"
#include "core/status_macros.h"
#include "proto/wire/fields.h"
#include "server/text_file.h"

namespace footfall {
namespace {

absl::StatusOr<RigSpec> LoadSpec(const std::string& path) {
  FOOTFALL_ASSIGN_OR_RETURN(const std::string json, ReadTextFile(path, kMaxSpecJsonBytes));
  absl::StatusOr<RigSpec> spec = ReadSpecJson(json);
  if (!spec.ok()) return FieldError(path, spec.status().message());
  return spec;
}

}  // namespace

void Warn(absl::string_view about, const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) {
    std::cerr << "warning: " << Printable(absl::StrCat(about, warning)) << "\n";
  }
}

absl::StatusOr<ModelAndSpec> LoadModelAndSpec(const std::string& path_or_name,
                                              const std::string& spec_path) {
  RigSpec spec;
  if (!spec_path.empty()) {
    FOOTFALL_ASSIGN_OR_RETURN(spec, LoadSpec(spec_path));
  }
  FOOTFALL_ASSIGN_OR_RETURN(Model model, LoadModel(path_or_name));
  if (spec_path.empty() && !model.spec_json.empty()) {
    FOOTFALL_ASSIGN_OR_RETURN(spec, ReadSpecJson(model.spec_json));
  }
  spec = WithHumanoid(model, spec, model.warnings);
  Warn("", model.warnings);
  return ModelAndSpec{std::move(model), std::move(spec)};
}

absl::Status NameRigFiles(const absl::Status& status, const std::string& path_or_name,
                          const std::string& spec_path) {
  if (!absl::IsInvalidArgument(status)) return status;
  return FieldError(absl::StrCat(path_or_name, spec_path.empty() ? "" : " with ", spec_path),
                    status.message());
}

absl::StatusOr<RiggedModel> LoadAndRig(const Client& client, const std::string& path_or_name,
                                       const std::string& spec_path,
                                       std::span<const std::string> clip_names) {
  FOOTFALL_ASSIGN_OR_RETURN(ModelAndSpec loaded, LoadModelAndSpec(path_or_name, spec_path));
  auto& [model, spec] = loaded;
  const absl::StatusOr<std::vector<const ModelClip*>> clips = FindClips(model, clip_names);
  if (!clips.ok()) return WithPrefix(path_or_name + ": ", clips.status());
  spec = ReadyForClips(std::move(spec), model.skeleton, *clips);
  absl::StatusOr<std::shared_ptr<const Rig>> rig = client.RegisterRig(model.skeleton, spec);
  FOOTFALL_RETURN_IF_ERROR(NameRigFiles(rig.status(), path_or_name, spec_path));
  return RiggedModel{.model = std::move(model), .rig = *std::move(rig)};
}

absl::StatusOr<ClipsByName> RegisterClips(const Client& client, const RiggedModel& rigged,
                                          std::span<const std::string> clip_names) {
  FOOTFALL_ASSIGN_OR_RETURN(const auto clips, FindClips(rigged.model, clip_names));
  ClipsByName registered;
  for (const ModelClip* clip : clips) {
    const std::string about = absl::StrCat("clip \"", clip->source.name, "\": ");
    Warn(about, clip->warnings);
    absl::StatusOr<std::shared_ptr<const Clip>> summary =
        client.RegisterClip(*rigged.rig, clip->source);
    if (!summary.ok()) return WithPrefix(about, summary.status());
    registered[clip->source.name] = *std::move(summary);
  }
  return registered;
}

RigSpec WithEveryHitbox(const Rig& rig) {
  RigSpec spec = rig.spec;
  std::erase_if(spec.hitboxes, [](const HitboxSpec& given) { return !given.omit; });
  for (const Hitbox& box : rig.hitboxes) {
    spec.hitboxes.push_back({rig.skeleton.joints[box.joint].name, box.start, box.end, box.radius});
  }
  return spec;
}

absl::StatusOr<float> ScaleFor(const std::string& path_or_name, const Rig& rig,
                               std::optional<float> height_m) {
  const float scale = height_m ? *height_m / rig.height : 1;
  const float leg_m = scale * rig.leg_length;
  if (leg_m >= kMinLegM && leg_m <= kMaxLegM) return scale;
  return absl::InvalidArgumentError(absl::StrFormat(
      "%s: its legs would be %g m long, but must be from %g to %g m; give another --height",
      path_or_name, leg_m, kMinLegM, kMaxLegM));
}

bool Slithers(const Rig& rig) {
  return rig.spec.legs.empty() && rig.anatomy && !rig.anatomy->backbone.empty();
}

absl::Status CheckCanWalk(const std::string& path_or_name, const Rig& rig) {
  if (!rig.spec.legs.empty() || Slithers(rig)) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrCat(
      path_or_name, ": no legs were found, so it cannot walk. Name each leg's joints, from hip to ",
      "foot, in a file for --rig:\n", R"(  {"legs": [{"joints": ["Hip.L", "Knee.L", "Foot.L"]}]})",
      "\n`footfall rig MODEL --joints` lists the model's joints."));
}

}  // namespace footfall
