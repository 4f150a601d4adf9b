#include "core/replication/format/walk_records.h"

#include "core/math/easing.h"
#include "core/replication/format/motion_records.h"

namespace footfall::replication {
namespace {

constexpr float kMillisecond = 1e-3f;
constexpr float kLongestS = 60;
constexpr int kNormalBits = 9;

// Of a creature's own lengths.
float Longest(const Coder& coder) {
  return coder.unit_m < UnitOf(1) ? 4096 * coder.unit_m : kMaxLegM;
}

void CodeDuration(Coder& coder, float& seconds, int order) {
  coder.Real(seconds, kMillisecond, order, kLongestS);
  seconds = Max(seconds, kMillisecond);
}

void CodeFoothold(Coder& coder, Foothold& hold) {
  coder.Position(hold.point_m, coder.unit_m);
  coder.Angle(hold.yaw_rad, 9);
  coder.Direction(hold.normal, kNormalBits);
  const bool plain = hold.footing == Footing::kConfirmed && hold.platform == kNoPlatform &&
                     hold.shift_m == 0 && hold.creep_m == 0 && !hold.among_steps &&
                     !hold.heel_overhangs && !hold.toe_overhangs;
  coder.Count(hold.surface, 0, UINT32_MAX);
  if (coder.If(plain)) {
    hold.footing = Footing::kConfirmed;
    return;
  }
  coder.Enum(hold.footing, Footing::kNone);
  CodePlatformId(coder, hold.platform);
  coder.Real(hold.shift_m, 2 * coder.unit_m, 5, Longest(coder));
  coder.Real(hold.creep_m, coder.unit_m / 2, 5, Longest(coder));
  for (bool* flag : {&hold.among_steps, &hold.heel_overhangs, &hold.toe_overhangs})
    coder.Flag(*flag);
}

void CodeSwingGround(Coder& coder, SwingGround& ground) {
  coder.Flag(ground.rough);
  if (!coder.If(ground.arch.has_value())) return;
  BasicArch<float>& arch = ground.arch ? *ground.arch : ground.arch.emplace();
  coder.Real(arch.height_m, coder.unit_m, 8, Longest(coder));
  for (float* share : {&arch.rising, &arch.falling}) coder.Range(*share, 0.1f, 0.73f, 7);
  for (float* share : {&arch.wait_before, &arch.wait_after}) coder.Range(*share, 0, 0.28f, 4);
}

void CodeTempo(Coder& coder, StepPlan& plan) {
  coder.Range(plan.cycles, 0, 1, 7);
  coder.Cycles(plan.clock, 8);
  coder.Enum(plan.gait, Gait::kTripod);
  coder.Flag(plan.rotary);
  if (!coder.If(plan.tread_m > 0)) return;
  coder.Real(plan.tread_m, coder.unit_m, 8, Longest(coder));
  CodeDuration(coder, plan.cycle_s, 11);
}

Foothold HoldOf(const Obstacle& obstacle) {
  return {.point_m = obstacle.point_m, .normal = obstacle.normal, .platform = obstacle.platform};
}

}  // namespace

void CodeIndex(Coder& coder, int& index) { coder.Count(index, 2, UINT16_MAX); }

void CreatureRecord::Code(Coder& coder) {
  coder.Id(id);
  coder.Bits(rig, 64);
  coder.Exact(scale, 0, std::numeric_limits<float>::max());
}

void StepRecord::Code(Coder& coder) {
  CodeIndex(coder, plan.leg);
  coder.Count(age, 0, kLatestStamp);
  coder.Enum(plan.mode, Foot::Mode::kLoose);
  if (plan.mode == Foot::Mode::kLoose) return coder.Range(plan.leap, -1, 1, 5);
  if (plan.mode == Foot::Mode::kSwinging) {
    CodeDuration(coder, plan.swing_s, 10);
    coder.Range(plan.progress, 0, 1, 9);
    if (coder.If(tells_lift && tells_plant && !plan.catches && !plan.commanded)) {
      tells_lift = tells_plant = true;
    } else {
      for (bool* flag : {&tells_lift, &tells_plant, &plan.catches, &plan.commanded})
        coder.Flag(*flag);
    }
    CodeTempo(coder, plan);
    CodeSwingGround(coder, plan.ground);
  }
  CodeFoothold(coder, plan.foothold);
}

void BodyRecord::Code(Coder& coder) {
  for (bool* flag : {&steered, &airborne, &stepping}) coder.Flag(*flag);
  coder.Real(landing_mps, 8 * coder.unit_m, 8, kMaxSpeedMps);
  coder.Cycles(life_clock, 14);
  coder.Range(exertion, 0, 1, 5);
  coder.Cycles(panting, 6);
  coder.Cycles(clock, 8);
  size_t count = phases.size();
  coder.Count(count, 0, kMaxLegs);
  phases.resize(count);
  for (float& phase : phases) coder.Range(phase, -1, 1, 8);
}

void ObstacleRecord::Code(Coder& coder) {
  CodeIndex(coder, index);
  coder.Flag(obstacle.known);
  if (!obstacle.known) return;
  CodePlatformId(coder, obstacle.platform);
  coder.Position(obstacle.point_m, coder.unit_m);
  coder.Direction(obstacle.normal, 12);
}

void TumbleRecord::Code(Coder& coder) {
  coder.Real(tip_rad.value, 1.0f / 512, 5, kPi);
  coder.Real(tip_rad.velocity, 1.0f / 32, 5, 100);
  coder.Real(crouch_m.value, coder.unit_m, 6, Longest(coder));
  coder.Real(crouch_m.velocity, 8 * coder.unit_m, 6, 16 * Longest(coder));
}

void ClipFootRecord::Code(Coder& coder) {
  CodeIndex(coder, leg);
  coder.Flag(plan.down);
  coder.Real(since_s, kMillisecond, 8, kLongestS);
  CodeFoothold(coder, plan.hold);
  if (plan.down) return;
  CodeDuration(coder, plan.swing_s, 10);
  coder.Real(plan.clearance_m, 2 * coder.unit_m, 5, Longest(coder));
}

void EventRecord::Code(Coder& coder) {
  const auto index = [&](int& value, int count) {
    ++value;
    coder.Count(value, 0, count);
    --value;
  };
  coder.Bits(serial, 8);
  coder.Enum(event.type, EventType::kActionEnd);
  index(event.leg, kMaxLegs);
  coder.Real(ago_s, kMillisecond, 4, kMaxTickS);
  CodePlatformId(coder, event.platform);
  coder.Position(event.position_m, coder.unit_m);
  coder.Direction(event.normal, kNormalBits);
  coder.Angle(event.yaw_rad, 8);
  coder.Count(event.surface, 0, UINT32_MAX);
  coder.Flag(event.guessed);
  coder.Real(event.impact_speed_mps, 16 * coder.unit_m, 6, kMaxSpeedMps);
  coder.Real(event.lands_in_s, kMillisecond, 10, kLongestS);
  if (event.leg >= 0) return;
  index(event.arm, kMaxChains);
  index(event.slot, kActionSlots);
  index(event.marker, UINT16_MAX);
  coder.Id(event.target);
  if (!coder.If(!event.impulse_ns.isZero(0))) return;
  constexpr float kMost = std::numeric_limits<float>::max();
  for (float& part : event.impulse_ns) coder.Exact(part, -kMost, kMost);
}

Foothold ToLocal(const Platforms& platforms, Foothold hold) {
  const Platform* platform = platforms.Find(hold.platform);
  if (platform == nullptr) return hold;
  const Root local = platforms.ToLocal(Root{hold.point_m, hold.yaw_rad, hold.platform});
  hold.point_m = local.position_m;
  hold.yaw_rad = local.yaw_rad;
  hold.normal = platform->rotation.normalized().conjugate() * hold.normal;
  return hold;
}

Foothold ToWorld(const Platforms& platforms, Foothold hold) {
  const Platform* platform = platforms.Find(hold.platform);
  if (platform == nullptr) return hold;
  const Root world = WorldRoot({hold.point_m, hold.yaw_rad}, *platform);
  hold.point_m = world.position_m;
  hold.yaw_rad = world.yaw_rad;
  hold.normal = platform->rotation.normalized() * hold.normal;
  return hold;
}

Obstacle ToLocal(const Platforms& platforms, const Obstacle& obstacle) {
  const Foothold local = ToLocal(platforms, HoldOf(obstacle));
  return {obstacle.known, local.point_m, local.normal, obstacle.platform};
}

Obstacle ToWorld(const Platforms& platforms, const Obstacle& obstacle) {
  const Foothold world = ToWorld(platforms, HoldOf(obstacle));
  return {obstacle.known, world.point_m, world.normal, obstacle.platform};
}

}  // namespace footfall::replication
