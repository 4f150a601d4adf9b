#include "client/cli/model_clips.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/layers/clip.h"

namespace footfall {
namespace {

absl::Status NoSuchClip(const Model& model, const std::string& name) {
  std::string message = absl::StrCat("no clip \"", name, "\"; ",
                                     model.clips.empty() ? "the model has none" : "the model has");
  for (const ModelClip& clip : model.clips) absl::StrAppend(&message, "\n  ", clip.source.name);
  return absl::NotFoundError(message);
}

std::string PaceInWords(const absl::StatusOr<Clip>& clip) {
  if (!clip.ok()) return absl::StrCat("cannot be played: ", clip.status().message());
  if (clip->speed == 0) return absl::StrFormat("%6.2f s  on the spot", clip->duration_s);
  return absl::StrFormat("%6.2f s  %.3g units a second", clip->duration_s, clip->speed);
}

}  // namespace

absl::StatusOr<std::vector<const ModelClip*>> FindClips(const Model& model,
                                                        std::span<const std::string> names) {
  std::vector<const ModelClip*> clips;
  for (const std::string& name : names) {
    const auto found = std::ranges::find_if(
        model.clips, [&](const ModelClip& clip) { return clip.source.name == name; });
    if (found == model.clips.end()) return NoSuchClip(model, name);
    if (std::ranges::count(clips, &*found) == 0) clips.push_back(&*found);
  }
  return clips;
}

std::vector<const ModelClip*> AllClips(const Model& model) {
  std::vector<const ModelClip*> clips(model.clips.size());
  std::ranges::transform(model.clips, clips.begin(), [](const ModelClip& clip) { return &clip; });
  return clips;
}

RigSpec ReadyForClips(RigSpec spec, const Skeleton& skeleton,
                      std::span<const ModelClip* const> clips) {
  if (clips.empty()) return spec;
  const absl::StatusOr<Rig> rig = BuildRig(skeleton, spec);
  if (!rig.ok()) return spec;  // Whoever builds it next is told why.
  std::vector<std::string>& listed = spec.layers.translating_joints;
  for (const ModelClip* clip : clips) {
    for (std::string& joint : JointsToTranslate(*rig, clip->source)) {
      if (std::ranges::count(listed, joint) == 0) listed.push_back(std::move(joint));
    }
  }
  return spec;
}

std::string DescribeClips(const Model& model, const RigSpec& spec) {
  if (model.clips.empty()) return "";
  const std::vector<const ModelClip*> clips = AllClips(model);
  int width = 0;
  for (const ModelClip& clip : model.clips) {
    width = std::max(width, static_cast<int>(clip.source.name.size()));
  }
  const absl::StatusOr<Rig> rig =
      BuildRig(model.skeleton, ReadyForClips(spec, model.skeleton, clips));
  std::string text = "\nIts clips, for `footfall bake --clip NAME`:\n";
  for (const ModelClip* clip : clips) {
    absl::StrAppendFormat(&text, "  %-*s %s\n", width, clip->source.name,
                          PaceInWords(rig.ok() ? BuildClip(*rig, clip->source) : rig.status()));
  }
  return text;
}

}  // namespace footfall
