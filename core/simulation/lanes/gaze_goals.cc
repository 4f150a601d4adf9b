#include "core/gaze/lanes/gaze.h"
#include "core/rig/anatomy.h"
#include "core/simulation/lanes/goals.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

constexpr float kGazeTargetLegs = 40;  // So far off that the head's own motion does not count.

void WriteRootDelta(const Each<Creature>& creatures, Float per_scale, int first,
                    RootDeltaRows& rows) {
  const auto [x, y, z, turned_rad, beats, age] = creatures.Collect([](const Creature& one) {
    const RootDelta& delta = one.root_delta;
    return std::array{delta.moved_m.x(), delta.moved_m.y(), delta.moved_m.z(),
                      delta.turned_rad,  delta.beats,       static_cast<float>(delta.age)};
  });
  const SineCosine turn = SinCos(turned_rad);
  Store(Vec3{x, y, z} * per_scale, rows.moved, first);
  Store(turn.sin, rows.turn_sin, first);
  Store(turn.cos, rows.turn_cos, first);
  Store(beats, rows.beats, first);
  Store(age, rows.age, first);
}

// How far a clip keeps the head from the gaze, and how much of the body it has.
std::array<float, 2> ClipsHoldOn(const Creature& creature) {
  if (!creature.animator) return {};
  const Animator& animator = *creature.animator;
  return {animator.gaze_hold.value, animator.pose.empty() ? 0 : animator.pose[0].shown.weight};
}

void WriteGazeGoals(const Each<Creature>& creatures, float dt_s, int first, Goals& goals) {
  const Rig& rig = *creatures[0].rig;
  const BodyMetrics& body = rig.anatomy->metrics;
  const auto [scale, beat_s, most_lean_m, cut, detail, climb, hold, clip_body] =
      creatures.Collect([](const Creature& one) {
        const auto [held, of_body] = ClipsHoldOn(one);
        return std::array{one.scale,
                          one.body.beat_s,
                          one.gaze_settings.lean_m,
                          static_cast<float>(one.cut),
                          one.detail.secondary_motion.share(),
                          one.walker.posture.tilt.value.z(),
                          held,
                          of_body};
      });
  const Mask look = InAllLanes(!rig.anatomy->pose_rig.gaze.empty()) & (detail > 0);
  const BasicGaze<Float> gaze =
      TurnGaze(creatures.Part(&Creature::gaze), look,
               {body, creatures[0].gaze_settings, scale, beat_s, most_lean_m, dt_s, cut > 0});

  const Float per_scale = 1 / scale;
  const Float gaze_hold = Saturate(hold);
  const TrunkLean lean =
      LeanTrunk(gaze.lean_m.value * (per_scale * detail * (1 - gaze_hold * clip_body)),
                rig.spec.gaze.shoulder_share.value_or(0), climb, body);
  Store(gaze_hold, goals.gaze_hold, first);
  Store(Load(goals.spine_bend, first) + lean.spine_rad, goals.spine_bend, first);
  Store(Load(goals.neck_bend, first) + lean.neck_rad, goals.neck_bend, first);
  Store(lean.shoulder_shift, goals.shoulder_shift, first);
  Store(lean.head_shift, goals.head_shift, first);
  Store(gaze.head_m * per_scale +
            DirectionOf(gaze.head.angles_rad.value) * (kGazeTargetLegs * body.leg_m),
        goals.gaze_target, first);
  Store(InSkeletonUnits(gaze.head_m + Fixation(gaze.eyes, body.leg_m * scale), per_scale, body),
        goals.eye_target, first);
  WriteRootDelta(creatures, per_scale, first, goals.root_delta);
}

}  // namespace

void TurnGazes(std::span<Creature> creatures, float dt_s, Goals& goals) {
  std::array<Creature*, kRowWidth> pointers;
  for (size_t i = 0; i < creatures.size(); ++i) pointers[i] = &creatures[i];
  for (int first = 0; first < std::ssize(creatures); first += kLanes) {
    WriteGazeGoals(Each<Creature>(std::span(pointers).first(creatures.size()).subspan(first)), dt_s,
                   first, goals);
  }
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
