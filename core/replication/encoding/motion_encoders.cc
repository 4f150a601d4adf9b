#include "core/replication/encoding/motion_encoders.h"

#include "core/math/easing.h"

namespace footfall::replication {
namespace {

// Lower values cost more records, and higher ones more error.
struct MotionTolerances {
  float root_units = 4;
  float loose_height_legs = 0.04f;  // The trunk of a placed body goes by its feet, not its root.
  float speed_units_per_beat = 7;
  float platform_m = 1e-3f;
  float platform_rad = 1e-4f;
  float gaze_rad = 0.02f;
};
constexpr MotionTolerances kMotion;

// The lesser of two that agree in sign, so that a jolt is not taken for a trend.
Rates MinMod(const Rates& a, const Rates& b) {
  return a.cwiseMin(b).cwiseMax(0) + a.cwiseMax(b).cwiseMin(0);
}

Rates FeltRates(const Travel& travel) {
  const Vec3& level_mps = travel.felt.velocity_mps;
  return {level_mps.x(), travel.climb_mps, level_mps.z(), travel.felt.turn_radps};
}

float SpeedTolerance(const Encoding& encoding) {
  return kMotion.speed_units_per_beat * encoding.unit_m / encoding.creature.body.beat_s;
}

Vec3 VelocityOfSeen(const Encoding& encoding, const Focus& focus) {
  const Creature* seen =
      focus.reason == GazeReason::kCreature ? encoding.world.store.Find(focus.target) : nullptr;
  return seen != nullptr ? seen->walker.travel.WorldVelocity() : Vec3::Zero();
}

}  // namespace

void RootEncoder::Measure(const Encoding& encoding, const Root& root) {
  const Travel& travel = encoding.creature.walker.travel;
  Rates rates = FeltRates(travel);
  const bool continues = !encoding.first && !encoding.cut;
  if (continues && root.platform != root_.platform) rates = rates_;
  if (continues && root.platform == root_.platform) {
    const float turned_rad = WrapAngle(root.yaw_rad - root_.yaw_rad);
    rates << Heading(root.yaw_rad - turned_rad / 2)
                 .ToLocal(Offset(root_.position_m, root.position_m)),
        turned_rad;
    rates /= encoding.dt_s;
  }
  if (encoding.cut) rates.y() = 0;
  const Rates changes = continues ? Rates((rates - rates_) / encoding.dt_s) : Rates::Zero();
  const Vec3& smooth_mps2 = travel.velocity_mps.velocity;
  steady_ = MinMod(
      MinMod(changes, changes_),
      1.5f * Rates(smooth_mps2.x(), changes.y(), smooth_mps2.z(), travel.turn_radps.velocity));
  root_ = root;
  rates_ = rates;
  changes_ = changes;
}

bool RootEncoder::HasStrayed(const Encoding& encoding, const Root& root) {
  const Creature& creature = encoding.creature;
  const float since_s = encoding.Since(stamp_);
  const Root guess = sent_.At(since_s);
  const Vec3 off_m = Offset(guess.position_m, root.position_m);
  const float radius_m = BodyRadius(creature.body);
  const float most_m = kMotion.root_units * encoding.unit_m;
  const bool height_shows = creature.held_inputs.mode == BodyMode::kSteered ||
                            creature.walker.airborne || creature.walker.feet.empty() ||
                            creature.controller || sent_.posed;

  const Rates felt = creature.climber ? rates_ : FeltRates(creature.walker.travel);
  Rates error = sent_.RatesAt(since_s - encoding.dt_s / 2) - felt;
  error.head<3>() += sent_.slip_mps;
  felt_error_ = Mix(felt_error_, error, Min(encoding.dt_s / SpringLag(kRootSmoothingS), 1));
  return Horizontal(off_m).norm() > most_m ||
         std::abs(off_m.y()) >
             (height_shows ? most_m : kMotion.loose_height_legs * creature.body.leg_m) ||
         std::abs(WrapAngle(root.yaw_rad - guess.yaw_rad)) * radius_m > 2 * most_m ||
         Horizontal(felt_error_.head<3>()).norm() + std::abs(felt_error_.w()) * radius_m / 2 >
             SpeedTolerance(encoding) ||
         (since_s > 0.7f * kLongestGuessS && !(sent_.rates.isZero(0) && sent_.changes.isZero(0)));
}

void RootEncoder::Encode(const Encoding& encoding, bool posed) {
  const Travel& travel = encoding.creature.walker.travel;
  const Place place = posed ? travel.root() : travel.place;
  const Root root = encoding.creature.climber
                        ? encoding.creature.root
                        : encoding.world.platforms.ToLocal(
                              Root{place.position_m, place.yaw_rad, travel.platform});
  Measure(encoding, root);
  if (!encoding.first && !encoding.cut && posed == sent_.posed &&
      root.platform == sent_.root.platform && !HasStrayed(encoding, root)) {
    return;
  }
  const Vec3 slip_mps = Horizontal((FeltRates(travel) - rates_).head<3>());
  const bool slips = !posed && root.platform == sent_.root.platform &&
                     slip_mps.norm() > SpeedTolerance(encoding) / 2;
  const float height_jump_mps = std::abs(changes_.y() - steady_.y()) * encoding.dt_s;
  sent_ = {.cuts = static_cast<uint8_t>(sent_.cuts + (encoding.cut ? 1 : 0)),
           .posed = posed,
           .root = root,
           .rates = rates_ + steady_ * (encoding.dt_s / 2),
           .changes = steady_,
           .slip_mps = slips ? slip_mps : Vec3::Zero()};
  // A root that has jumped up a stair does not go on.
  if (!encoding.creature.walker.airborne && !encoding.creature.climber &&
      height_jump_mps > std::abs(rates_.y()) * 0.9f &&
      encoding.creature.held_inputs.mode == BodyMode::kPlaced) {
    sent_.rates.y() = 0;
  }
  sent_.root = sent_.At(-encoding.Since(encoding.now));
  stamp_ = encoding.now;
  felt_error_.setZero();
  encoding.Set({Kind::kRoot}, kEveryone, sent_, root.platform);
}

void PlatformEncoder::Encode(const Platform& platform, double time_s, float dt_s, RecordLog& log) {
  const Platform now = {platform.id, platform.position_m, platform.rotation.normalized()};
  const std::optional<Platform> before = std::exchange(before_, now);
  const auto since_s = static_cast<float>(time_s - TimeOf(stamp_));
  const Platform guess = sent_.At(since_s);
  const bool moves = !sent_.velocity_mps.isZero(0) || !sent_.spin_radps.isZero(0);
  if (before && Offset(guess.position_m, now.position_m).norm() < kMotion.platform_m &&
      SpinBetween(guess.rotation, now.rotation, 1).norm() < kMotion.platform_rad &&
      !(moves && since_s > 0.7f * kLongestGuessS)) {
    return;
  }
  sent_ = {now};
  if (before) {
    sent_.velocity_mps = Offset(before->position_m, now.position_m) / dt_s;
    sent_.spin_radps = SpinBetween(before->rotation, now.rotation, dt_s);
  }
  stamp_ = StampOf(time_s);
  sent_.platform = sent_.At(static_cast<float>(TimeOf(stamp_) - time_s));
  log.Set({Kind::kPlatform}, kEveryone, sent_, 1);
}

void GazeEncoder::Encode(const Encoding& encoding) {
  const Creature& creature = encoding.creature;
  if (!creature.detail.secondary_motion.on()) return;
  const Travel& travel = creature.walker.travel;
  const BodyFrame frame = creature.Frame(travel.heading);
  const GazePlan plan = creature.gaze.Plan(frame);
  const Point head_m = frame.ToWorld(creature.gaze.head_m);
  const float since_s = encoding.Since(stamp_);
  const bool shifts = stamp_ < 0 || plan.focus != focus_;
  const auto tolerance = [&](const Point& target_m) {
    return kMotion.gaze_rad * Max(Offset(head_m, target_m).norm(), creature.body.leg_m);
  };
  const auto strayed = [&](const std::optional<Point>& target_m,
                           const std::optional<GazeRecord::Target>& sent) {
    if (!target_m || !sent) return target_m.has_value() != sent.has_value();
    return Offset(sent->At(since_s), *target_m).norm() > tolerance(*target_m);
  };
  if (!shifts && (plan.seen_m || plan.idle_point == idle_point_) &&
      !strayed(plan.seen_m, sent_.seen) && !strayed(plan.glance_m, sent_.glance)) {
    return;
  }

  // What has no known velocity is taken to go on as it has since the last record.
  const auto describe = [&](const std::optional<Point>& target_m, Vec3 velocity_mps,
                            std::optional<GazeRecord::Target>& sent) {
    if (!target_m) return sent.reset();
    if (sent && !shifts && since_s > 0 &&
        (velocity_mps.isZero(0) || travel.platform != kNoPlatform)) {
      velocity_mps = Offset(sent->point_m, *target_m) / since_s;
      if (since_s < 1.5f * encoding.dt_s && !sent->velocity_mps.isZero(0) &&
          Offset(sent->point_m, *target_m).norm() < tolerance(*target_m)) {
        velocity_mps.setZero();
      }
    }
    const float steps = Min(tolerance(*target_m) / (4 * encoding.unit_m), 1e9f);
    sent = {static_cast<int>(std::bit_width(static_cast<uint32_t>(steps))), *target_m,
            velocity_mps};
  };
  describe(plan.seen_m, VelocityOfSeen(encoding, plan.focus), sent_.seen);
  describe(plan.glance_m, Vec3::Zero(), sent_.glance);
  sent_.reason = plan.focus.reason;
  sent_.shifts += shifts ? 1 : 0;
  sent_.idle_point = idle_point_ = plan.idle_point;
  focus_ = plan.focus;
  stamp_ = encoding.now;
  encoding.Set({Kind::kGaze}, kByPlans, sent_);
}

}  // namespace footfall::replication
