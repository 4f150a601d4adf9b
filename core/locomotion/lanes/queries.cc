// This is compiled with the scalar build of lanes/, so that each query loads only what it reads.
#include "core/locomotion/queries.h"

#include "core/locomotion/lanes/gait.h"
#include "core/locomotion/lanes/trunk.h"

namespace footfall {
namespace {

namespace lane = HWY_NAMESPACE;
static_assert(lane::kLanes == 1);

float FromLane(lane::Float value) { return lane::Unpacked(value)[0]; }
Vec3 FromLane(const lane::Vec3& v) { return {FromLane(v.x), FromLane(v.y), FromLane(v.z)}; }
Quat FromLane(const lane::Quat& q) {
  return {FromLane(q.w), FromLane(q.v.x), FromLane(q.v.y), FromLane(q.v.z)};
}
Placement FromLane(const lane::Placement& placement) {
  return {FromLane(placement.point_m), FromLane(placement.normal), FromLane(placement.yaw_rad),
          FromLane(placement.roll_rad), FromLane(placement.freedom)};
}

// Only `AdvanceSwing` writes through it.
template <typename T>
lane::Each<T> Only(const T& item) {
  const std::array<T*, 1> items = {const_cast<T*>(&item)};
  return lane::Each<T>(items);
}

lane::LaneWalker InLane(const Walker& walker, const ScaledBody& body) {
  return {Only(walker), *body.unscaled, body.scale, body.beat_s};
}

BasicTravel<lane::Float> InLane(const Travel& travel) {
  return Only(travel).Gather<BasicTravel>(std::identity());
}

lane::LaneFoot WithHome(const lane::LaneWalker& walker, int leg) {
  lane::LaneFoot foot(walker, leg);
  foot.home_m = lane::HomeOf(walker, foot.limb, walker.motion());
  return foot;
}

Place InWorld(const Travel& travel, const Vec3& point_m, float yaw_rad) {
  return {Moved(travel.place.position_m, travel.heading.ToWorld(point_m)),
          travel.place.yaw_rad + yaw_rad};
}

}  // namespace

FOOTFALL_FLATTEN Motion MotionIn(const Travel& travel, float seconds) {
  const lane::Motion motion = lane::MotionIn(InLane(travel), seconds);
  return {FromLane(motion.velocity_mps), FromLane(motion.turn_radps)};
}

FOOTFALL_FLATTEN PredictedMove PredictMove(const Travel& travel, float seconds) {
  const lane::PredictedMove way = lane::PredictMove(InLane(travel), seconds);
  return {FromLane(way.moved_m), FromLane(way.turned_rad)};
}

Place PlaceIn(const Travel& travel, float seconds) {
  const PredictedMove way = PredictMove(travel, seconds);
  return InWorld(travel, way.moved_m, way.turned_rad);
}

FOOTFALL_FLATTEN Vec3 HomeOf(const Walker& walker, const ScaledBody& body, int leg,
                             const Motion& motion) {
  return FromLane(lane::HomeOf(InLane(walker, body), body.unscaled->legs[leg],
                               {lane::Splat(motion.velocity_mps), motion.turn_radps}));
}

FOOTFALL_FLATTEN StepTiming TimingOf(const Walker& walker, const ScaledBody& body, int leg) {
  const lane::LaneWalker one = InLane(walker, body);
  return std::bit_cast<StepTiming>(lane::TimingOf(one, {one, leg}));
}

FOOTFALL_FLATTEN bool LiftsSoon(const Walker& walker, const StepTiming& timing,
                                const Substep& substep) {
  return lane::Any(lane::LiftsSoon(lane::InAllLanes(walker.pace.stepping), timing.lifts_in_s,
                                   substep.prober.delay_s, substep.dt_s));
}

FOOTFALL_FLATTEN float ReactiveSwingS(const Walker& walker, const ScaledBody& body, int leg) {
  const lane::LaneWalker one = InLane(walker, body);
  return FromLane(lane::ReactiveSwingS(one, {one, leg}));
}

FOOTFALL_FLATTEN float PauseAfter(const Walker& walker, float swing_s) {
  return FromLane(lane::PauseAfter(Only(walker).Gather<BasicPace>(&Walker::pace), swing_s));
}

FOOTFALL_FLATTEN std::optional<float> AdvanceSwing(Walker& walker, const ScaledBody& body, int leg,
                                                   float seconds) {
  const lane::LaneWalker one = InLane(walker, body);
  lane::LaneFoot foot(one, leg);
  const float landed_ago_s = FromLane(lane::AdvanceSwing(one, foot, seconds));
  walker.feet[leg].phase = FromLane(foot.phase);
  return landed_ago_s < 0 ? std::nullopt : std::optional(landed_ago_s);
}

FOOTFALL_FLATTEN Place AimOf(const Walker& walker, const ScaledBody& body, int leg,
                             const StepTiming& timing) {
  const lane::StepAim aim = lane::AimOf(InLane(walker, body), leg,
                                        std::bit_cast<lane::StepTiming>(timing), lane::OtherFeet());
  const Place place = InWorld(walker.travel, FromLane(aim.point_m), FromLane(aim.yaw_rad));
  return {place.position_m, WrapAngle(place.yaw_rad)};
}

Vec3 PreferredPlace(const Walker& walker, const ScaledBody& body, int leg) {
  return HomeOf(walker, body, leg, MotionIn(walker.travel, walker.pace.swing_s.value)) +
         FromLane(lane::UphillShift(InLane(walker, body)));
}

FOOTFALL_FLATTEN float StepUrgency(const Walker& walker, const ScaledBody& body, int leg) {
  const lane::LaneWalker one = InLane(walker, body);
  return FromLane(lane::StepUrgency(one, {one, leg}, lane::OtherFeet()));
}

FOOTFALL_FLATTEN float LeashOf(const Walker& walker, const ScaledBody& body) {
  return FromLane(lane::LeashOf(InLane(walker, body)));
}

FOOTFALL_FLATTEN std::array<Placement, 2> Planned(const Walker& walker, const ScaledBody& body,
                                                  int leg, float ahead_s) {
  const lane::LaneWalker one = InLane(walker, body);
  const lane::LaneFoot foot(one, leg);
  const float more =
      walker.feet[leg].swinging() ? ahead_s / TimingOf(walker, body, leg).swing_s : 0;
  std::array<Placement, 2> placements;
  for (size_t i = 0; i < placements.size(); ++i) {
    placements[i] = FromLane(lane::Planned(one, foot, foot.swing.progress + (i == 0 ? 0 : more)));
  }
  return placements;
}

FOOTFALL_FLATTEN Placement SwingAt(const Walker& walker, const ScaledBody& body, int leg,
                                   float share) {
  const lane::LaneWalker one = InLane(walker, body);
  return FromLane(lane::SwingAt(one, {one, leg}, share));
}

Placement PlacementOf(const Walker& walker, const ScaledBody& body, int leg) {
  const lane::LaneWalker one = InLane(walker, body);
  return FromLane(lane::PlacementOf(one, WithHome(one, leg)));
}

FOOTFALL_FLATTEN void SwingTravels(float softness, std::span<float> shares) {
  for (float& share : shares) share = FromLane(lane::SwingTravel(share, softness));
}

FOOTFALL_FLATTEN float StanceRoll(const Walker& walker, const ScaledBody& body, int leg) {
  const lane::LaneWalker one = InLane(walker, body);
  return FromLane(lane::StanceRoll(one, WithHome(one, leg), 0));
}

FOOTFALL_FLATTEN float LandingRoll(const Walker& walker, const ScaledBody& body, int leg,
                                   float ahead_m) {
  const lane::LaneWalker one = InLane(walker, body);
  return FromLane(lane::LandingRoll(one, {one, leg}, ahead_m));
}

FootPose PoseFoot(const Sole& sole, const Placement& placement) {
  const lane::FlatFoot flat(Only(placement).Gather<BasicPlacement>(std::identity()));
  const lane::FootPose pose = flat.Rolled(sole, 1, placement.roll_rad);
  return {FromLane(pose.ankle_m), FromLane(pose.foot), FromLane(pose.toe)};
}

Quat LegFacing(const ScaledBody& body, int leg, float foot_yaw_rad, const Vec3& reach_m) {
  return FromLane(
      lane::LegFacing(*body.unscaled, body.scale, leg, foot_yaw_rad, lane::Splat(reach_m)));
}

FOOTFALL_FLATTEN float GroundUnder(const Walker& walker, const ScaledBody& body, int leg,
                                   const Vec3& home_m) {
  const lane::LaneWalker one = InLane(walker, body);
  lane::LaneFoot foot(one, leg);
  foot.home_m = lane::Splat(home_m);
  return FromLane(lane::GroundUnder(one, foot));
}

FOOTFALL_FLATTEN TrunkPose PoseTrunk(const Walker& walker, const ScaledBody& body) {
  const lane::LaneWalker one = InLane(walker, body);
  const lane::TrunkPose trunk =
      lane::PoseTrunk(one, one.each.Gather<BasicTrunkPosture>(&Walker::posture),
                      one.each.Gather<BasicTrunkMotion>(&Walker::trunk_motion));
  return {FromLane(trunk.hips_m), FromLane(trunk.rotation)};
}

}  // namespace footfall
