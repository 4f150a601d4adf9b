// The bones that a caller has taken over, as for a ragdoll, and those on their way to or from it.
// The creature's own motion goes on unseen beneath them, so there is always something to return to.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/layers/inertia.h"
#include "core/world/inputs.h"

namespace footfall {

// A change waits for one tick where it can, to learn the pose that it starts from and its speed.
struct HandedBone {
  // As last asked.
  bool is_games() const { return to_game != asked_s.has_value(); }
  float weight() const { return inertia.shown.weight; }
  bool idle() const { return !to_game && !asked_s && weight() == 0 && inertia.blend.left_s == 0; }

  void Ask(const Handover& handover);
  void Give(const BoneFrame& frame);
  void Advance(float dt_s);

  // Takes the bone as the tick has posed it.
  void Notice(const BoneFrame& frame);

  void Visit(auto& field) {
    field("to_game", to_game);
    field("asked", asked_s);
    field("waited", waited);
    field("from_weight", from_weight);
    field("fade", fade_s);
    field("left", left_s);
    field("given", given);
    field("given_before", given_before);
    field("inertia", inertia);
    field("speed", speed, Within{0, 1e30});
    field("posed", posed.coeffs());
  }

  bool to_game = false;          // Which way its weight fades.
  std::optional<float> asked_s;  // The blend of a change the other way, which has not begun.
  bool waited = false;
  float from_weight = 0;
  float fade_s = 0;
  float left_s = 0;
  BoneFrame given;
  BoneFrame given_before;  // A tick ago.
  bool fresh = false;      // It was given in this tick.
  InertialBone inertia;
  float speed = 0;  // Of its frame, in the last tick.
  Quat posed = Quat::Identity();

 private:
  bool CanBegin(float dt_s) const;
  void Begin(float dt_s);
  float FadedWeight(float dt_s);
  void RejectJump();
};

class JointOverrides {
 public:
  // `input` has passed its check.
  void ApplyInput(const CreatureInput& input, const Rig& rig);
  void Advance(const Rig& rig, float dt_s);

  bool idle() const { return bones.empty(); }

  // Whether the last tick showed the body and every leg as the game has them.
  bool HasBodyAndLegs(const Rig& rig) const;

  void Visit(auto& field) { field("bones", bones, kMaxJoints); }

  std::vector<HandedBone> bones;  // Empty while all are the creature's own.

  // Found anew in each tick. Bit i is leg i.
  uint32_t games_legs = 0;
  uint32_t lifted_legs = 0;  // Those, and the ones that are not back yet.

 private:
  std::vector<BoneFrame> pose_;  // Room to read one.
};

}  // namespace footfall
