// A creature whose root is tilted, or that clings. Its walker stays in the unrolled space, and this
// is all that stands between that and the world. The root's anchor says how the root's moves
// unroll. The body's is fitted to the feet, so the trunk wraps a corner as they cross it.
#pragma once

#include <optional>
#include <vector>

#include "core/climbing/climbing_foot.h"
#include "core/climbing/trunk_room.h"
#include "core/locomotion/root/body_frame.h"

namespace footfall {

class Climber {
 public:
  // For a walker that is in the world's own space, and is then tilted about its root.
  void Start(const Quat& tilt, const Walker& walker, const ScaledBody& body);

  // Where a placed root is in the unrolled space, a share of the way to `root` in the world.
  Place Unroll(const Root& root, float share, bool airborne, const Walker& walker,
               const Substep& substep);

  // A steered body takes the nearest upright frame. Returns the speed that this leaves it, in the
  // new axes, if it was too steep to stand on.
  std::optional<Vec3> LetGo(const Vec3& velocity_mps, const Walker& walker, const ScaledBody& body);
  bool upright() const {
    return root_.up().y() > 1 - 1e-7f && Horizontal(root_.up()).isZero(1e-6f);
  }

  // Comes after step 2. A body that `holds` on has its root wherever its feet take it.
  void Follow(bool holds, WalkJob& job);

  // Takes the probes from `first` on to the world, or answers them itself.
  void SendProbes(size_t first, Walker& walker, const Substep& substep) const;
  // Returns whether the sample is for the walker, in whose space it then is.
  bool TakeSample(Sample& sample, const Walker& walker, Prober& prober);
  Event ToWorld(Event event, const Walker& walker) const;
  Intent ToUnrolled(const Intent& intent) const;
  void Ride(std::span<const PlatformMove> moves);

  BodyFrame Frame(const Travel& travel) const;
  Root SteeredRoot(const Travel& travel) const;

  // If it is upright and all of it is under one anchor: the move that takes its walker back to the
  // world's space, after which it needs no climber.
  std::optional<PlatformMove> WayBack(const Walker& walker, const ScaledBody& body) const;

  const Anchor& root() const { return root_; }
  const Anchor& body() const { return body_; }
  const TrunkRoom& room() const { return room_; }
  const std::vector<ClimbingFoot>& feet() const { return feet_; }

  void Visit(auto& field) {
    field("root", root_);
    field("body", body_);
    field("shift", shift_mps_);
    field("spin", spin_radps_);
    field("bent_for", bent_for_s_);
    field("twist", twist_rad_, Within{-4, 4});
    field("feet", feet_, kMaxLegs);
    field("room", room_);
  }

 private:
  bool IsWrapping() const;
  Anchor FitToFeet(bool holds, const Walker& walker, const ScaledBody& body) const;
  void KeepInReach(const Walker& walker, const ScaledBody& body, Anchor& goal) const;
  void EaseBody(const Anchor& goal, bool holds, float beats, const Substep& substep);

  Anchor root_;
  Anchor body_;  // Measured at the middle of the trunk.
  Vec3 shift_mps_ = Vec3::Zero();
  Vec3 spin_radps_ = Vec3::Zero();
  float bent_for_s_ = 0;  // For which the root's anchor still counts as turning.
  // From the yaw that a steered body reports to its walker's, which keeps its tilt free of twist.
  float twist_rad_ = 0;
  std::vector<ClimbingFoot> feet_;
  TrunkRoom room_;
};

}  // namespace footfall
