// Plays one action, and tells of its markers, its root motion and its end.
#pragma once

#include "core/layers/clip_cursor.h"
#include "core/layers/clip_ref.h"
#include "core/locomotion/root/travel.h"
#include "core/locomotion/substep.h"

namespace footfall {

struct ActionPlayer {
  // Returns whether the pose will jump.
  bool Start(const Action& action, const Rig& rig);

  // Adds the root's motion, in the skeleton's units, to `travel`.
  void Advance(const Substep& substep, const Travel& root, RootTravel& travel);

  ClipCursor Cursor() const { return {*ref.clip, time_s, ending == Ending::kLoop}; }
  bool over() const { return ended && ending == Ending::kOnce; }

  void Visit(auto& field) {
    field("slot", slot, Within{0, kActionSlots - 1});
    field("clip", ref);
    field("time", time_s);
    field("rate", rate, Within{0, kMaxPlayRate});
    field("weight", weight, Within{0, 1});
    field("ending", ending, Ending::kHold);
    field("mask", mask);
    field("additive", additive);
    field("lets_go", lets_go);
    field("blend", blend_s);
    field("fresh", fresh);
    field("ended", ended);
  }

  int slot = 0;
  ClipRef ref;
  float time_s = 0;
  float rate = 1;
  float weight = 1;
  Ending ending = Ending::kOnce;
  BoneMask mask;
  bool additive = false;
  bool lets_go = false;
  float blend_s = 0;
  bool fresh = true;  // A marker at its very start is still to come.
  bool ended = false;
};

}  // namespace footfall
