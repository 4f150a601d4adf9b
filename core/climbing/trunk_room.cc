#include "core/climbing/trunk_room.h"

#include <cmath>

#include "core/rig/posture_shapes.h"

namespace footfall {
namespace {

constexpr int kEnds = 2;
constexpr uint32_t kIdleTurns = 6;  // A body at rest asks in one of so many.

// In legs.
struct TrunkRoomTuning {
  float sight = 0.8f;  // Past the nose, and the tail.
  float radius = 0.2f;
  float gap = 0.06f;
};
constexpr TrunkRoomTuning kRoom;

float HalfLength(const ScaledBody& body) { return body.wheelbase_m / 2 + 0.2f * body.leg_m; }

float EndOfTrunk(const ScaledBody& body, int end) {
  const PostureShapes& shapes = *body.unscaled->postures;
  return (end == 0 ? shapes.front_m : shapes.back_m) * body.scale;
}

}  // namespace

void TrunkRoom::Look(const Anchor& body, bool moves, const Substep& substep) {
  const ScaledBody& sizes = substep.body;
  if (asked_++ % kIdleTurns != 0 && !moves && asked_ > kIdleTurns * kProbes) return;
  const auto index = static_cast<int>(asked_ % kProbes);
  const Vec3 forward = body.turn * Vec3::UnitZ();
  Probe probe = {.origin_m = body.world_m, .direction = index == 0 ? forward : Vec3(-forward)};
  if (index < kEnds) {
    const float end_m = index == 0 ? sizes.head_m.z() : sizes.unscaled->trailing_m * sizes.scale;
    probe.length_m =
        Max(end_m + HalfLength(sizes), EndOfTrunk(sizes, index)) + kRoom.sight * sizes.leg_m;
  } else {
    probe.radius_m = kRoom.radius * sizes.leg_m;
    probe.direction = -body.up();
    probe.length_m = sizes.hips_m.y() + probe.radius_m;
    const auto along = static_cast<float>(index - kEnds - 1);
    probe.origin_m = Moved(body.world_m, forward * (along * (HalfLength(sizes) - probe.radius_m)) +
                                             body.up() * (2 * probe.radius_m));
  }
  const uint64_t id = substep.Ask(Prober::kFirstTrunkRoom + index, probe);
  if (first_probe_ == 0) first_probe_ = id;
}

void TrunkRoom::ApplySample(const Sample& sample) {
  const int index = Prober::AskerOf(sample.probe) - Prober::kFirstTrunkRoom;
  if (!Prober::IsSince(first_probe_, sample.probe) || index >= kProbes) return;
  if (sample.contact == Contact::kHit) {
    seen_[index] = {true, sample.point_m, sample.normal, sample.platform};
  } else if (sample.contact == Contact::kMiss) {
    seen_[index].known = false;
  }
}

void TrunkRoom::Ride(std::span<const PlatformMove> moves) {
  for (Obstacle& obstacle : seen_) footfall::Ride(moves, obstacle);
}

Vec3 TrunkRoom::WayOut(const Anchor& body, const ScaledBody& sizes) const {
  const float thickness_m = sizes.hips_m.y() - sizes.unscaled->postures->belly_m * sizes.scale;
  const float room_m = Min(thickness_m + kRoom.gap * sizes.leg_m, sizes.hips_m.y());
  const Vec3 forward = body.turn * Vec3::UnitZ();
  const float longest_m = Max(EndOfTrunk(sizes, 0), EndOfTrunk(sizes, 1));
  Vec3 way_m = Vec3::Zero();
  float rise_m = 0;
  for (int index = 0; index < kProbes; ++index) {
    const Obstacle& seen = seen_[index];
    const Vec3 offset_m = Offset(body.world_m, seen.point_m);
    if (!seen.known || offset_m.norm() > 2 * (longest_m + sizes.hips_m.y())) continue;
    if (index < kEnds) {
      const float axis_m = Max(EndOfTrunk(sizes, index) - 0.5f * thickness_m, 0);
      const float gap_m = -offset_m.dot(seen.normal) - axis_m * std::abs(forward.dot(seen.normal));
      way_m += seen.normal * Max(room_m - gap_m, 0);
    } else {
      rise_m = Max(rise_m, room_m + offset_m.dot(body.up()));
    }
  }
  return way_m + body.up() * rise_m;
}

}  // namespace footfall
