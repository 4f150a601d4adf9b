// Each bone's tip has a mass on a spring, which is tied to where the tip would be without any.
// No spring hangs from another, so a long tail cannot whip itself into a frenzy, and the number of
// its bones does not change how it moves.
#include "core/math/lane_oscillator.h"
#include "core/pose/stages.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

// The air holds a mass back by this share of its goal's travel in one radian of phase.
constexpr float kAirDrag = 0.1f;

// Denormal numbers are slow, and a spring at rest would decay into them.
constexpr float kStillSquare = 1e-20f;

// How the root has moved since the springs were last stepped.
struct LaneRootDelta {
  explicit LaneRootDelta(const Posing& posing, const RootDeltaRows& rows)
      : moved(posing.Read(rows.moved)),
        sin(posing.Read(rows.turn_sin)),
        cos(posing.Read(rows.turn_cos)),
        beats(posing.Read(rows.beats)),
        no_place(posing.Read(rows.age) < 1),
        no_velocity(posing.Read(rows.age) < 2) {}

  // From the root's axes then to its axes now.
  Vec3 Turned(const Vec3& v) const { return {cos * v.x - sin * v.z, v.y, cos * v.z + sin * v.x}; }

  Vec3 moved;
  Float sin;
  Float cos;
  Float beats;
  Mask no_place;
  Mask no_velocity;
};

// Gives how far the mass is from `goal`.
Vec3 StepMass(const SpringLink& link, const Vec3& goal, const LaneRootDelta& root_delta,
              SpringRows& rows, int first) {
  const Vec3 zero = {0, 0, 0};
  const Float phase = root_delta.beats * link.rad_per_beat;
  const Vec3 travelled = goal - root_delta.Turned(Load(rows.goal, first)) + root_delta.moved;
  const Vec3 goal_velocity = Select(root_delta.no_place, zero, travelled * (1 / phase));
  const Vec3 trailing = goal_velocity * -kAirDrag;

  Vec3 offset = root_delta.Turned(Load(rows.offset, first)) - trailing;
  Vec3 velocity = root_delta.Turned(Load(rows.velocity, first)) - goal_velocity;
  Oscillator(phase, link.damping).Step(offset, velocity);
  const Mask still = Dot(offset, offset) + Dot(velocity, velocity) < kStillSquare;
  offset = Select(root_delta.no_velocity, zero, Select(still, zero, offset) + trailing);
  velocity = Select(root_delta.no_velocity, zero, Select(still, zero, velocity)) + goal_velocity;

  Store(goal, rows.goal, first);
  Store(offset, rows.offset, first);
  Store(velocity, rows.velocity, first);
  return offset;
}

// In the root's axes. It nears the link's limit without reaching it.
Vec3 ThrowOf(const SpringLink& link, const Vec3& bone, const Vec3& offset) {
  const Vec3 share = Cross(bone, offset) * link.give;
  return share * (link.limit_rad / Sqrt(1 + Dot(share, share)));
}

}  // namespace

void SwingSprings(Posing& posing) {
  const PoseRig& pose_rig = *posing.pose_rig;
  const Float secondary_motion = posing.SecondaryMotion();
  if (pose_rig.springs.empty() || !Any(0 < secondary_motion)) return;
  const LaneRootDelta root_delta(posing, posing.block->goals.root_delta);
  Quat* thrown = FOOTFALL_ON_STACK(Quat, pose_rig.springs.size());
  for (size_t i = 0; i < pose_rig.springs.size(); ++i) {
    const SpringLink& link = pose_rig.springs[i];
    const Frame& unsprung = posing.model[link.bone];
    const Vec3 bone = unsprung.rotation * Splat(link.tip);
    Vec3 offset = StepMass(link, unsprung.position + bone, root_delta, posing.block->springs[i],
                           posing.first);
    if (const Row3* rows = posing.block->goals.sag.get()) {
      const Vec3 sag = posing.Read(*rows) * (1 / (link.rad_per_beat * link.rad_per_beat));
      offset = Select(0 < Dot(sag, sag), offset + sag, offset);
    }
    const Float held = Max(posing.HoldOn(link.bone), posing.BaseOf(link.bone));
    thrown[i] = Turn(ThrowOf(link, bone, offset) * ((1 - held) * secondary_motion));
    posing.TurnBy(link.bone, link.above < 0 ? thrown[i] : Inverse(thrown[link.above]) * thrown[i]);
  }
  posing.Place(pose_rig.springs.front().bone, pose_rig.trunk_end);
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
