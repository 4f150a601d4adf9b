#include "core/layers/procedural/balance.h"

#include <algorithm>
#include <span>

#include "core/math/easing.h"

namespace footfall {
namespace {

constexpr float kBalanceBeats = 0.6f;
constexpr float kWidestLeanRad = Radians(120);  // A pose without a neighbour fades out over this.
constexpr float kWholeTurnRad = 2 * kPi;

// Of the ground that a foot is on, or is crossing to, above the root.
float FootingHeight(const Foot& foot, const Travel& travel) {
  const auto height = [&](const Foothold& hold) {
    return static_cast<float>(hold.point_m.y() - travel.place.position_m.y());
  };
  if (foot.planted() || foot.next.footing == Footing::kNone) return height(foot.hold);
  return Mix(height(foot.hold), height(foot.next), SmoothStep(foot.swing.progress));
}

// The feet on one side of level. Several lean the body no farther than the farthest would alone.
class Imbalance {
 public:
  void Add(const Vec3& bearing, float by) {
    if (by <= 0) return;
    sum_ += bearing * by;
    farthest_ = std::max(farthest_, by);
  }

  Vec3 Towards() const { return sum_.normalized() * std::min({sum_.norm(), farthest_, 1.0f}); }

 private:
  Vec3 sum_ = Vec3::Zero();
  float farthest_ = 0;
};

}  // namespace

void Balance::Follow(const Walker& walker, const Procedures& procedures, const Substep& substep) {
  std::array<float, kMaxLegs> heights_m;
  Eigen::AlignedBox1f range_m;
  for (size_t leg = 0; leg < walker.feet.size(); ++leg) {
    if (walker.feet[leg].loose()) continue;
    heights_m[leg] = FootingHeight(walker.feet[leg], walker.travel);
    range_m.extend(Eigen::Matrix<float, 1, 1>(heights_m[leg]));
  }
  // Level is the root's height. A root that is above or below all the feet says nothing of them.
  const float level_m =
      range_m.isEmpty() ? 0 : std::clamp(0.0f, range_m.min()[0], range_m.max()[0]);
  const float full_m = procedures.full_lean_legs * substep.body.leg_m;
  Imbalance below;
  Imbalance above;
  for (size_t leg = 0; leg < walker.feet.size(); ++leg) {
    if (walker.feet[leg].loose()) continue;
    below.Add(procedures.bearings[leg], (level_m - heights_m[leg]) / full_m);
    above.Add(procedures.bearings[leg], (heights_m[leg] - level_m) / full_m);
  }
  if (substep.cut) *this = {{below.Towards()}, {above.Towards()}};
  const Damping damping = substep.Ease(kBalanceBeats);
  low.Follow(below.Towards(), damping);
  high.Follow(above.Towards(), damping);
}

std::array<LeanShare, 2> BlendLeans(std::span<const Lean> space, const Vec3& towards) {
  float direction_rad = Atan2(towards.x(), towards.z());
  if (direction_rad < 0) direction_rad += kWholeTurnRad;
  const auto next = std::ranges::upper_bound(space, direction_rad, {}, &Lean::direction_rad);
  const bool first = next == space.begin();
  const bool last = next == space.end();
  const Lean& before = first ? space.back() : next[-1];
  const Lean& after = last ? space.front() : *next;
  const float past_rad = direction_rad - before.direction_rad + (first ? kWholeTurnRad : 0);
  const float short_rad = after.direction_rad - direction_rad + (last ? kWholeTurnRad : 0);
  const float width_rad = std::clamp(past_rad + short_rad, 1e-6f, kWidestLeanRad);
  const float amount = std::min(towards.norm(), 1.0f);
  return {{{&before, amount * Saturate(1 - past_rad / width_rad)},
           {&after, amount * Saturate(1 - short_rad / width_rad)}}};
}

}  // namespace footfall
