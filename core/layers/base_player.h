// Plays the base layer: clips that loop and blend by speed, or the pose that came with the tick.
#pragma once

#include <optional>
#include <vector>

#include "core/layers/clip_cursor.h"
#include "core/layers/clip_ref.h"

namespace footfall {

// The base at one substep.
struct BaseCursor {
  BoneFrame At(int bone) const {
    if (!slower) return (*pose)[bone];
    return share == 0 ? slower->At(bone) : Mix(slower->At(bone), faster->At(bone), share);
  }

  const std::vector<BoneFrame>* pose = nullptr;
  std::optional<ClipCursor> slower;
  std::optional<ClipCursor> faster;
  float share = 0;
};

struct BasePlayer {
  struct Entry {
    void Visit(auto& field) {
      field("clip", ref);
      field("speed", speed_mps);
    }

    ClipRef ref;
    float speed_mps = 0;
  };

  // Returns whether anything has changed. Clips go on from the phase of those before.
  bool Start(const BaseLayer& layer, const Rig& rig, float scale);

  // Picks the clips that go the body's way, and returns whether those are others. Clips leave a
  // glide to the gait.
  bool Choose(const Vec3& velocity_mps, bool glides);

  // `speed_mps` is along `way`. Against it, clips play backwards.
  void Advance(float speed_mps, float dt_s);

  bool playing() const { return (!clips.empty() && !muted) || !pose.empty(); }
  BaseCursor Cursor(float speed_mps) const;

  // Those of the clip that has most weight, if it steps and is not all but standing still.
  std::optional<ClipContacts> Contacts(float speed_mps) const;

  void Visit(auto& field) {
    field("clips", clips, kMaxBaseClips);
    field("takes_poses", takes_poses);
    field("pose", pose, kMaxJoints);
    field("rate", rate);
    field("locks_feet", locks_feet);
    field("mask", mask);
    field("blend", blend_s);
    field("way", way);
    field("muted", muted);
    field("phase", phase);
    field("clock", clock_s);
  }

  std::vector<Entry> clips;  // From the slowest.
  bool takes_poses = false;
  std::vector<BoneFrame> pose;  // Empty until one has come.
  std::optional<float> rate;
  bool locks_feet = true;
  BoneMask mask;
  float blend_s = 0;
  Vec3 way = Vec3::UnitZ();  // Of the clips in use, in the root's frame.
  bool muted = false;
  float phase = 0;     // Of the clips that step, from the first leg's mid-stance.
  double clock_s = 0;  // For those that stand.
};

}  // namespace footfall
