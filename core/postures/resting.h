// How far a creature has sat down, lain down or fallen. The gait steps its feet to where the
// posture wants them, and the trunk comes down over those.
#pragma once

#include <array>
#include <optional>

#include "core/locomotion/walker.h"
#include "core/math/easing.h"
#include "core/postures/resting_ground.h"
#include "core/rig/posture_shapes.h"

namespace footfall {

inline bool IsResting(Posture posture) { return posture >= Posture::kSit; }

// In the root's frame.
struct RestingTrunk {
  TrunkPose pose;
  TrunkShape shape;              // Its bends, which already have their share.
  float share = 0;               // From 0 as it stands to 1 on the ground.
  float fallen = 0;              // The part of that which is a collapse,
  Quat fall = Quat::Identity();  // and how that turns the body.
};

class Resting {
 public:
  // Returns whether it is still down, or is to be. One that is `occupied` gets up for that.
  bool Advance(bool occupied, Walker& walker, const Substep& substep);

  RestingTrunk Trunk(const ScaledBody& body) const;

  float share() const;
  float fallen() const { return weights_[kFallen].value; }
  float limp_neck() const { return SmoothStep(limp_neck_.value); }

  void Visit(auto& field) {
    field("weights", weights_, kSprungShare);
    field("home_weights", home_weights_, kSprungShare);
    field("limp_neck", limp_neck_, kSprungShare);
    field("fall", fall_rad, Within{-4, 4});
    field("ground", ground);
  }

  float fall_rad = 0;  // The way that it falls, from its forward.
  RestingGround ground;
  bool busy = false;               // It is up, or getting up, because it moves.
  std::optional<Vec3> told_plane;  // A follower's, which is told the other three too.

 private:
  static constexpr int kFallen = 3;

  void Ease(Posture wanted, const Substep& substep);
  void ShiftHomes(const ScaledBody& body, Walker& walker) const;

  std::array<Spring<float>, 4> weights_;       // Of sitting, lying, sleeping and a collapse.
  std::array<Spring<float>, 3> home_weights_;  // These lead, since a step takes time.
  Spring<float> limp_neck_;
};

}  // namespace footfall
