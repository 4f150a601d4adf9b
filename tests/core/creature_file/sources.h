#pragma once

#include <string>
#include <utility>

#include "client/assets/model.h"
#include "core/creature_file/creature_file.h"
#include "tests/server/nodding_clip.h"
#include "tests/support/matchers.h"

namespace footfall {

inline constexpr char kStoredCreature[] =
    FOOTFALL_SOURCE_DIR "/tests/core/creature_file/1.creature";

// Its clip "nod" turns its head, and "crane" moves it too.
inline CreatureSource NoddingFox() {
  const Skeleton skeleton = LoadModel("quadruped")->skeleton;
  RigSpec spec = {.hitboxes = {{.joint = "head", .radius = 0.25f}}};
  spec.layers.translating_joints = {"head"};
  const Rig rig = BuildRig(skeleton, spec).value();

  ClipSource crane = Nodding(rig);
  const Vec3 rest = skeleton.joints[FindJoint(skeleton, "head").value()].rest_local.translation;
  crane.name = "crane";
  crane.duration_s = 1.5f;
  crane.tracks[0].translation_times_s = {0, 1};
  crane.tracks[0].translations = {rest, rest + Vec3(0, 0.1f, 0.05f)};
  return {skeleton, rig.spec, {"Is it a fox? \u72d0"}, {Nodding(rig), crane}};
}

// A few bytes each, which stand for about 50 MB of frames.
inline CreatureSource WithLongClips(CreatureSource source, int count) {
  ClipSource clip = source.clips.front();
  clip.duration_s = 0.9f * kMaxClipSamples / 23 / static_cast<float>(source.skeleton.size());
  for (int i = 0; i < count; ++i) {
    clip.name = std::to_string(i);
    source.clips.push_back(clip);
  }
  return source;
}

}  // namespace footfall
