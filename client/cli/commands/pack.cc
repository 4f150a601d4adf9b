// footfall pack: a model's skeleton, spec, hitboxes and clips, into a creature file.
#include <algorithm>
#include <iostream>
#include <memory>
#include <utility>

#include "absl/strings/str_format.h"
#include "client/cli/commands/commands.h"
#include "client/cli/model_clips.h"
#include "client/cli/rigged_model.h"
#include "client/cli/terminal.h"
#include "client/sdk/internal/output_file.h"
#include "core/creature_file/creature_file.h"
#include "core/status_macros.h"
#include "proto/wire/fields.h"

namespace footfall {
namespace {

struct PackFlags {
  std::string model;
  std::string spec_path;
  std::string out;
};

// A file's names are UTF-8. Others are spelt out, as they are for a server.
void SpellOutNames(Model& model) {
  for (Joint& joint : model.skeleton.joints) joint.name = AsText(joint.name);
  for (ModelClip& clip : model.clips) {
    clip.source.name = AsText(clip.source.name);
    for (ClipTrack& track : clip.source.tracks) track.joint = AsText(track.joint);
    for (ClipMarker& marker : clip.source.markers) marker.name = AsText(marker.name);
  }
}

// So that a release that fits capsules in another way still gives these.
RigSpec WithFixedHitboxes(const Rig& rig) {
  RigSpec spec = WithEveryHitbox(rig);
  for (const Joint& joint : rig.skeleton.joints) {
    if (std::ranges::count(spec.hitboxes, joint.name, &HitboxSpec::joint) > 0) continue;
    spec.hitboxes.push_back({.joint = joint.name, .omit = true});
  }
  if (spec.hitboxes.size() <= kMaxHitboxSpecs) return spec;
  Warn("", {"there are too many hitboxes to list, so the fitted ones are fitted on loading"});
  return rig.spec;
}

// What a creature file can still take.
class CreatureRoom {
 public:
  explicit CreatureRoom(const CreatureSource& without_clips)
      : file_bytes_(WriteCreatureFile(without_clips).size()) {}

  absl::Status Take(const ClipSource& source, const Clip& built) {
    const size_t file_bytes = file_bytes_ + WriteCreatureFile({.clips = {source}}).size();
    const size_t frame_bytes = frame_bytes_ + FrameBytes(built);
    if (clips_ == kMaxCreatureClips) return Full(kMaxCreatureClips, " clips");
    if (file_bytes > kMaxCreatureFileBytes) return Full(kMaxCreatureFileBytes >> 20, " MiB");
    if (frame_bytes > kMaxCreatureFrameBytes) {
      return Full(kMaxCreatureFrameBytes >> 20, " MiB of frames");
    }
    ++clips_;
    file_bytes_ = file_bytes;
    frame_bytes_ = frame_bytes;
    return absl::OkStatus();
  }

 private:
  static absl::Status Full(size_t most, const char* unit) {
    return absl::ResourceExhaustedError(absl::StrCat("a creature file holds at most ", most, unit));
  }

  size_t clips_ = 0;
  size_t file_bytes_;
  size_t frame_bytes_ = 0;
};

// Warns of each clip that it leaves out.
CreatureSource PackCreature(const Rig& rig, const std::vector<ModelClip>& clips) {
  CreatureSource creature = {rig.skeleton, WithFixedHitboxes(rig), rig.doubts};
  CreatureRoom room(creature);
  for (const ModelClip& clip : clips) {
    const std::string about = absl::StrCat("clip \"", clip.source.name, "\": ");
    const absl::StatusOr<Clip> built = BuildClip(rig, clip.source);
    const absl::Status status = built.ok() ? room.Take(clip.source, *built) : built.status();
    if (status.ok()) creature.clips.push_back(clip.source);
    Warn(about,
         status.ok() ? clip.warnings : std::vector{absl::StrCat("left out: ", status.message())});
  }
  return creature;
}

absl::Status RunPack(const PackFlags& flags) {
  FOOTFALL_RETURN_IF_ERROR(CheckOutput("--out", flags.out, {flags.model, flags.spec_path}));
  FOOTFALL_ASSIGN_OR_RETURN(ModelAndSpec loaded, LoadModelAndSpec(flags.model, flags.spec_path));
  Model& model = loaded.model;
  SpellOutNames(model);
  const absl::StatusOr<Rig> rig =
      BuildRig(model.skeleton, ReadyForClips(loaded.spec, model.skeleton, AllClips(model)));
  FOOTFALL_RETURN_IF_ERROR(NameRigFiles(rig.status(), flags.model, flags.spec_path));
  Warn("", rig->doubts);

  const std::string bytes = WriteCreatureFile(PackCreature(*rig, model.clips));
  const absl::StatusOr<CreatureAssets> packed = LoadCreatureFile(bytes);
  FOOTFALL_RETURN_IF_ERROR(NameRigFiles(packed.status(), flags.model, flags.spec_path));
  const OutputFile file = FileOfBytes(flags.out, bytes);
  FOOTFALL_RETURN_IF_ERROR(WriteFiles({&file, 1}));
  std::cerr << absl::StrFormat("%s: %d joints, %d legs, %d hitboxes, %d of %d clips, %d bytes\n",
                               Printable(flags.out), model.skeleton.size(), rig->soles.size(),
                               rig->hitboxes.size(), packed->clips.size(), model.clips.size(),
                               bytes.size());
  return absl::OkStatus();
}

}  // namespace

Subcommand PackCommand(CLI::App& app) {
  const auto flags = std::make_shared<PackFlags>();
  CLI::App* command = app.add_subcommand("pack", "Write a model's rig and clips as one file");
  AddModelFlags(*command, flags->model, flags->spec_path);
  command->add_option("--out", flags->out, "The creature file")->required()->type_name("FILE");
  return {command, [flags] { return RunPack(*flags); }};
}

}  // namespace footfall
