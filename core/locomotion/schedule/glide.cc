#include "core/locomotion/schedule/glide.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/locomotion/feet/footwork.h"
#include "core/locomotion/plan/footing.h"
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
Vec3 GlidingStance(const Physique& body, const LegPhysique& leg, Glide glide) {
  const float upright_m = (1 - body.sprawl) * leg.length_m;
  Vec3 stance = leg.standing_home_m;
  if (glide == Glide::kSliding) {
    const float ahead = body.ranks > 1 ? Mix(-0.08f, 0.22f, leg.frontness) : 0.2f * leg.side;
    return stance + Vec3(0.09f * leg.side, 0, ahead) * upright_m;
  }
  const float together_m = leg.side * (leg.sole.half_width_m + 0.04f * leg.length_m);
  stance.x() = Mix(together_m, leg.moving_home_m.x(), body.sprawl);
  return stance + Vec3(0, 0, body.ranks > 1 ? 0.12f : 0.3f) * upright_m;
}

// Blends the planes that the probes found, the nearest most, so that none takes over with a jolt.
// `hold` is where the foot would be if its own plane went on. Nothing if the ground has ended.
std::optional<Foothold> GroundAlong(const Survey& survey, Foothold hold, float leg_m) {
  const Sounding* nearest = nullptr;
  float most = 0;
  float sum = 0;
  float rise_m = 0;
  Vec3 normal = Vec3::Zero();
  for (const Sounding& sounding : survey.soundings()) {
    const bool floor = sounding.state == Sounding::State::kHit && sounding.normal.y() > 0.6f;
    if (!floor && sounding.state != Sounding::State::kMiss) continue;
    const Vec3 offset = Offset(hold.point_m, sounding.point_m);
    const float weight = 1 / Square(Square(Level(offset / leg_m).squaredNorm() + 0.01f));
    if (weight > most) most = weight, nearest = &sounding;
    if (!floor) continue;
    sum += weight;
    rise_m += weight * offset.dot(sounding.normal) / sounding.normal.y();
    normal += weight * sounding.normal;
  }
  if (nearest == nullptr) return hold;
  if (nearest->state == Sounding::State::kMiss || rise_m / sum < -kGlideDropLegs * leg_m) {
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
  const Vec3 point_m = Level(travel.ToLocal(hold.point_m));
  const Vec3 velocity = -travel.motion().At(point_m);
  const float turn = -travel.turn_radps.value;
  return {.point_m = {point_m - velocity * dt_s, velocity},
          .yaw_rad = {WrapAngle(hold.yaw_rad - travel.place.yaw_rad) - turn * dt_s, turn}};
}

// Where the foot will be when the answer comes.
void ScoutGlide(Walker& walker, int leg, const Vec3& local_m, const Moment& moment) {
  const Place root = walker.travel.PlaceIn(moment.prober.patience_s() + moment.dt_s);
  const Heading heading(root.yaw_rad);
  walker.feet[leg].survey.Cover(
      {Moved(root.position_m, heading.ToWorld(local_m)), heading.forward()}, 0, 0,
      moment.body.leg_m, ScoutFor(walker, leg, moment));
}

void Slide(Walker& walker, int leg, const Moment& moment) {
  const Physique& body = moment.body;
  const Travel& travel = walker.travel;
  Foot& foot = walker.feet[leg];
  Skid skid = foot.skid ? *foot.skid : SkidFrom(foot.hold, travel, moment.dt_s);
  const Damping damping = moment.Ease(kTakeStanceBeats);
  skid.point_m.Follow(GlidingStance(body, body.legs[leg], moment.orders.glide), damping);
  skid.yaw_rad.Follow(0, damping);
  foot.skid = skid;
  foot.has_next = false;
  ScoutGlide(walker, leg, skid.point_m.value, moment);

  Point place_m = Moved(travel.place.position_m, travel.heading.ToWorld(skid.point_m.value));
  if (moment.prober.silence_s < kSilentS) {  // Or else it stays at the root's height.
    place_m.y() =
        foot.hold.point_m.y() + foot.hold.gradient().dot(Level(Offset(foot.hold.point_m, place_m)));
  }
  const Foothold carried = {.point_m = place_m,
                            .normal = foot.hold.normal,
                            .yaw_rad = WrapAngle(travel.place.yaw_rad + skid.yaw_rad.value),
                            .surface = foot.hold.surface,
                            .platform = foot.hold.platform,
                            .toe_overhangs = foot.hold.toe_overhangs};
  const std::optional<Foothold> ground = GroundAlong(foot.survey, carried, body.leg_m);
  foot.hold = ground.value_or(carried);
  if (!ground) return LetGo(walker, leg, moment);
  if (std::abs(ground->point_m.y() - place_m.y()) < kBumpLegs * body.leg_m || moment.cut) return;
  foot.blend.Add(Placement{place_m, carried.normal} - Placement{ground->point_m, ground->normal},
                 Displacement::Zero(), kBumpBeats * body.beat_s);
}

// The foothold is put where the foot will stop, and the blend takes it there.
void SkidToRest(Foot& foot, const Skid& skid, const Travel& travel, const Moment& moment) {
  const float within_s = kSkidToRestBeats * moment.body.beat_s;
  Vec3 velocity =
      travel.heading.ToWorld(travel.motion().At(skid.point_m.value) + skid.point_m.velocity);
  velocity.y() = foot.hold.gradient().dot(velocity);
  Displacement rate = Displacement::Zero();
  rate.head<3>() = velocity;
  foot.hold.point_m = Moved(foot.hold.point_m, velocity * (within_s / 3));
  foot.blend.Add(rate * (-within_s / 3), rate, within_s);
  foot.blend.Advance(moment.dt_s);
}

}  // namespace

void GlideFeet(Walker& walker, const Moment& moment) {
  for (int leg = 0; leg < std::ssize(walker.feet); ++leg) {
    Foot& foot = walker.feet[leg];
    foot.DropCommand();
    if (foot.swinging()) AdvanceSwing(walker, leg, moment.dt_s, moment);
    if (foot.planted()) Slide(walker, leg, moment);
  }
  walker.pace.stepping &= std::ranges::any_of(walker.feet, &Foot::swinging);
}

void StopGliding(Walker& walker, const Moment& moment) {
  for (Foot& foot : walker.feet) {
    if (!foot.skid) continue;
    SkidToRest(foot, *foot.skid, walker.travel, moment);
    foot.skid.reset();
  }
}

float GlidingHeight(Glide glide) {
  if (glide == Glide::kNone) return 1;
  return glide == Glide::kSliding ? 0.86f : 0.6f;
}

}  // namespace footfall
