#include "core/locomotion/schedule/glide.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/locomotion/feet/foot_state.h"
#include "core/locomotion/plan/foot_planner.h"
#include "core/locomotion/queries.h"
#include "core/math/easing.h"

namespace footfall {
namespace {

constexpr float kTakeStanceBeats = 0.35f;  // A half-life.
constexpr float kSkidToRestBeats = 0.5f;
constexpr float kBumpLegs = 0.01f;  // A foot follows less than this at once, and eases over more.
constexpr float kBumpBeats = 0.3f;
constexpr float kGlideDropLegs = 0.6f;

// A slider braces its feet apart, one ahead of the other if it has only two. A sledder has them
// together and drawn up in front.
Vec3 GlidingStance(const ScaledBody& body, const LegMetrics& leg, Glide glide) {
  const float upright_m = (1 - body.unscaled->extent) * leg.length_m;
  Vec3 stance = leg.standing_home_m;
  if (glide == Glide::kSliding) {
    const float ahead =
        body.unscaled->ranks > 1 ? Mix(-0.08f, 0.22f, leg.frontness) : 0.2f * leg.side;
    return stance + Vec3(0.09f * leg.side, 0, ahead) * upright_m;
  }
  const float together_m = leg.side * (leg.sole.half_width_m + 0.04f * leg.length_m);
  stance.x() = Mix(together_m, leg.moving_home_m.x(), body.unscaled->extent);
  return stance + Vec3(0, 0, body.unscaled->ranks > 1 ? 0.12f : 0.3f) * upright_m;
}

// Blends the planes that the probes found, the nearest most, so that none takes over with a jolt.
// `hold` is where the foot would be if its own plane went on. Nothing if the ground has ended.
std::optional<Foothold> GroundAlong(const GroundCache& ground_cache, Foothold hold, float leg_m) {
  const GroundSample* nearest = nullptr;
  float most = 0;
  float sum = 0;
  float rise_m = 0;
  Vec3 normal = Vec3::Zero();
  for (const GroundSample& ground_sample : ground_cache.ground_samples()) {
    const bool floor =
        ground_sample.state == GroundSample::State::kHit && ground_sample.normal.y() > 0.6f;
    if (!floor && ground_sample.state != GroundSample::State::kMiss) continue;
    const Vec3 offset = Offset(hold.point_m, ground_sample.point_m);
    const float weight = 1 / Square(Square(Horizontal(offset / leg_m).squaredNorm() + 0.01f));
    if (weight > most) most = weight, nearest = &ground_sample;
    if (!floor) continue;
    sum += weight;
    rise_m += weight * offset.dot(ground_sample.normal) / ground_sample.normal.y();
    normal += weight * ground_sample.normal;
  }
  if (nearest == nullptr) return hold;
  if (nearest->state == GroundSample::State::kMiss || rise_m / sum < -kGlideDropLegs * leg_m) {
    return std::nullopt;
  }
  hold.point_m.y() += rise_m / sum;
  hold.normal = (normal / sum).normalized();
  hold.surface = nearest->surface;
  hold.platform = nearest->platform;
  return hold;
}

// It starts as still on the ground as it was.
Skid SkidFrom(const Foothold& hold, const Travel& travel, float dt_s) {
  const Vec3 point_m = Horizontal(travel.ToLocal(hold.point_m));
  const Vec3 velocity = -travel.motion().At(point_m);
  const float turn = -travel.turn_radps.value;
  return {.point_m = {point_m - velocity * dt_s, velocity},
          .yaw_rad = {WrapAngle(hold.yaw_rad - travel.place.yaw_rad) - turn * dt_s, turn}};
}

// Where the foot will be when the answer comes.
void ProbeGlide(Walker& walker, int leg, const Vec3& local_m, const Substep& substep) {
  const Place root = PlaceIn(walker.travel, substep.prober.patience_s() + substep.dt_s);
  const Heading heading(root.yaw_rad);
  walker.feet[leg].ground_cache.Cover(
      {Moved(root.position_m, heading.ToWorld(local_m)), heading.forward()}, 0, 0,
      substep.body.leg_m, ProbeContextFor(walker, leg, substep));
}

void Slide(Walker& walker, int leg, const Substep& substep) {
  const ScaledBody& body = substep.body;
  const Travel& travel = walker.travel;
  Foot& foot = walker.feet[leg];
  Skid skid = foot.skid ? *foot.skid : SkidFrom(foot.hold, travel, substep.dt_s);
  const Damping damping = substep.Ease(kTakeStanceBeats);
  skid.point_m.Follow(GlidingStance(body, body.leg(leg), substep.held_inputs.glide), damping);
  skid.yaw_rad.Follow(0, damping);
  foot.skid = skid;
  foot.has_next = false;
  ProbeGlide(walker, leg, skid.point_m.value, substep);

  Point place_m = Moved(travel.place.position_m, travel.heading.ToWorld(skid.point_m.value));
  if (substep.prober.silence_s < kSilentS) {  // Or else it stays at the root's height.
    place_m.y() = foot.hold.point_m.y() +
                  foot.hold.gradient().dot(Horizontal(Offset(foot.hold.point_m, place_m)));
  }
  const Foothold carried = {.point_m = place_m,
                            .normal = foot.hold.normal,
                            .yaw_rad = WrapAngle(travel.place.yaw_rad + skid.yaw_rad.value),
                            .surface = foot.hold.surface,
                            .platform = foot.hold.platform,
                            .toe_overhangs = foot.hold.toe_overhangs};
  const std::optional<Foothold> ground = GroundAlong(foot.ground_cache, carried, body.leg_m);
  foot.hold = ground.value_or(carried);
  if (!ground) return LetGo(walker, leg, substep);
  if (std::abs(ground->point_m.y() - place_m.y()) < kBumpLegs * body.leg_m || substep.cut) return;
  Displacement bump = Displacement::Zero();
  bump.head<3>() = Offset(ground->point_m, place_m);
  bump.segment<3>(3) = carried.normal - ground->normal;
  foot.blend.Add(bump, Displacement::Zero(), kBumpBeats * body.beat_s);
}

// The foothold is put where the foot will stop, and the blend takes it there.
void SkidToRest(Foot& foot, const Skid& skid, const Travel& travel, const Substep& substep) {
  const float within_s = kSkidToRestBeats * substep.body.beat_s;
  Vec3 velocity =
      travel.heading.ToWorld(travel.motion().At(skid.point_m.value) + skid.point_m.velocity);
  velocity.y() = foot.hold.gradient().dot(velocity);
  Displacement rate = Displacement::Zero();
  rate.head<3>() = velocity;
  foot.hold.point_m = Moved(foot.hold.point_m, velocity * (within_s / 3));
  foot.blend.Add(rate * (-within_s / 3), rate, within_s);
  foot.blend.Advance(substep.dt_s);
}

}  // namespace

void GlideFeet(Walker& walker, const Substep& substep) {
  for (int leg = 0; leg < std::ssize(walker.feet); ++leg) {
    Foot& foot = walker.feet[leg];
    foot.DropCommand();
    if (foot.planted()) Slide(walker, leg, substep);
  }
  walker.pace.stepping &= std::ranges::any_of(walker.feet, &Foot::swinging);
}

void StopGliding(Foot& foot, const Travel& travel, const Substep& substep) {
  if (!foot.skid) return;
  SkidToRest(foot, *foot.skid, travel, substep);
  foot.skid.reset();
}

}  // namespace footfall
