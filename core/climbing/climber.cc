#include "core/climbing/climber.h"

#include <algorithm>
#include <cmath>

#include "core/math/lengths.h"
#include "core/rig/posture_shapes.h"

namespace footfall {
namespace {

struct ClimberTuning {
  float fitting_beats = 0.4f;    // Lower jolts at each step. Higher leaves the feet behind.
  float righting_beats = 0.75f;  // In the air. Lower swings the head into the wall that it left.
  float normal_weight = 0.1f;    // Of the feet's normals against their places, in square legs.
  float straightest = 0.88f;     // Of a leg. The body takes time to come to its goal.
  float backing_legs = 0.45f;
  float lifting_rad = 0.5f;
  float bent_beats = 0.7f;
  float bending_rad = 2e-4f;  // In a substep.
  float wrapped_rad = 0.05f;  // Of the body from the root.
  float settled_rad = 0.01f;  // A steered body that fits its feet so well is left as it is.
  float settled_legs = 0.01f;
  float steepest_stand = 0.75f;  // The cosine of a slope that a body need not cling to.
  float push_off = 0.2f;         // As it lets go of a wall, in its own reach for each beat.
  float untwisting_beats = 0.7f;
};
constexpr ClimberTuning kClimber;

Point MiddleOfTrunk(const Walker& walker, const ScaledBody& body) {
  const float height_m = walker.posture.level_m.value - walker.posture.crouch_m.value +
                         Max(body.hips_m.y(), 0.25f * body.leg_m);
  return Moved(walker.travel.place.position_m, Vec3(0, height_m, 0));
}

// The same with +Z as the creature's forward.
Anchor Faced(Anchor anchor, const Travel& travel) {
  anchor.turn = anchor.turn * Yaw(travel.place.yaw_rad);
  return anchor;
}

// A trunk that overhangs its feet cannot back away from a wall far, and lifts that end instead.
Anchor MovedClear(Anchor trunk, const TrunkRoom& room, const Travel& travel,
                  const ScaledBody& body) {
  const Anchor faced = Faced(trunk, travel);
  const Vec3 forward = faced.turn * Vec3::UnitZ();
  const Vec3 way_m = room.WayOut(faced, body);
  const float most_m = kClimber.backing_legs * body.leg_m;
  const float over_m = way_m.dot(forward) - Clamped(way_m.dot(forward), -most_m, most_m);
  const float pitch_rad = Clamped(over_m / most_m, -1, 1) * kClimber.lifting_rad;
  trunk.world_m = Moved(trunk.world_m, way_m - forward * over_m);
  trunk.turn = About(faced.turn * Vec3::UnitX(), pitch_rad) * trunk.turn;
  return trunk;
}

bool IsInTheWorld(int asker) {
  return asker >= Prober::kFirstGrip && asker < Prober::kFirstTrunkRoom + TrunkRoom::kProbes;
}

}  // namespace

void Climber::Start(const Quat& tilt, const Walker& walker, const ScaledBody& body) {
  const Point root_m = walker.travel.root().position_m;
  *this = {};
  root_ = {root_m, root_m, tilt, walker.travel.platform};
  body_ = root_.At(MiddleOfTrunk(walker, body));
  feet_.assign(walker.feet.size(), ClimbingFoot(root_));
}

// The part of the root's turn that is about its own up is the walker's, and the rest bends the
// space. On a bend the root keeps to the unrolled floor, however its path and its tilt disagree.
Place Climber::Unroll(const Root& root, float share, bool airborne, const Walker& walker,
                      const Substep& substep) {
  const Place from = walker.travel.root();
  root_ = root_.At(from.position_m);
  const Quat before = root_.turn * Yaw(from.yaw_rad);
  const Quat after = Mix(before, root.tilt * Yaw(root.yaw_rad), share);
  const float yaw_rad = WrapAngle(from.yaw_rad + TwistOf(before.conjugate() * after));
  const Quat turn = after * Yaw(-yaw_rad);
  if ((turn * Vec3::UnitY() - root_.up()).norm() > kClimber.bending_rad) {
    bent_for_s_ = kClimber.bent_beats * substep.body.beat_s;
  }

  const Point world_m = root_.world_m + (root.position_m - root_.world_m) * share;
  Vec3 moved_m = Mix(root_.turn, turn, 0.5f).conjugate() * Offset(root_.world_m, world_m);
  if (bent_for_s_ > 0 && !airborne) {
    const float level_m = Horizontal(moved_m).norm();
    moved_m = Horizontal(moved_m) * Min(moved_m.norm() / (level_m + 1e-12f), 1.5f);
  }
  root_ = {Moved(from.position_m, moved_m), world_m, turn, root.platform};
  return {root_.unrolled_m, yaw_rad};
}

std::optional<Vec3> Climber::LetGo(const Vec3& velocity_mps, const Walker& walker,
                                   const ScaledBody& body) {
  const Place& place = walker.travel.place;
  const Vec3 up = body_.up();
  const Vec3 forward = Faced(body_, walker.travel).turn * Vec3::UnitZ();
  const Vec3 heading =
      Horizontal(forward) - Horizontal(up) * (forward.y() * (up.y() < -0.7f ? -1.0f : 1.0f));
  const bool drops = up.y() < kClimber.steepest_stand;
  root_ = drops ? body_ : body_.At(place.position_m);
  root_.turn = Yaw(Atan2(heading.x(), heading.z()) - place.yaw_rad);
  bent_for_s_ = 0;
  if (!drops) return std::nullopt;
  // It makes room for its head as it turns.
  const float length_m = Max(body.head_m.z() + kClimber.backing_legs * body.leg_m,
                             body.unscaled->postures->front_m * body.scale);
  root_.world_m = Moved(root_.world_m, Horizontal(up) * Max(length_m - body.hips_m.y(), 0));
  const float push_mps = kClimber.push_off * body.hull.reach_m() / body.beat_s;
  return root_.turn.conjugate() * (body_.turn * velocity_mps + Horizontal(up) * push_mps);
}

bool Climber::IsWrapping() const {
  return bent_for_s_ > 0 || (body_.up() - root_.up()).norm() > kClimber.wrapped_rad;
}

void Climber::Follow(bool holds, WalkJob& job) {
  Walker& walker = job.walker;
  const Substep& substep = job.substep;
  body_ = body_.At(MiddleOfTrunk(walker, substep.body));
  const bool grips = (holds || substep.held_inputs.mode == BodyMode::kPlaced) && !walker.airborne;
  const bool wraps = grips && IsWrapping();
  const ClimbingContext context = {root_, body_, wraps || (grips && substep.held_inputs.clings),
                                   wraps, substep};
  for (int leg = 0; leg < std::ssize(feet_); ++leg) {
    if (feet_[leg].Follow(leg, context, walker)) job.due.changed |= 1u << leg;
  }
  if (context.searches) {
    room_.Look(Faced(body_, walker.travel), wraps || walker.pace.stepping, substep);
  } else {
    room_ = {};
  }
  bent_for_s_ = Max(bent_for_s_ - substep.dt_s, 0);

  Anchor goal = FitToFeet(holds, walker, substep.body);
  if (wraps) KeepInReach(walker, substep.body, goal);
  if (context.searches) goal = MovedClear(goal, room_, walker.travel, substep.body);
  EaseBody(goal, holds, walker.airborne ? kClimber.righting_beats : kClimber.fitting_beats,
           substep);
  body_.platform = walker.travel.platform;
  if (holds) root_ = body_;
  if (substep.held_inputs.mode == BodyMode::kPlaced) root_.platform = body_.platform;

  // Upside down, no tilt has less twist than another.
  const float untwists = SmoothStep(-0.9f, -0.5f, body_.up().y()) *
                         (1 - substep.Ease(kClimber.untwisting_beats).decay);
  twist_rad_ = WrapAngle(twist_rad_ - untwists * TwistOf(body_.turn * Yaw(twist_rad_)));
}

// By least squares: the plane through how far each foot is above or below where the body has it.
Anchor Climber::FitToFeet(bool holds, const Walker& walker, const ScaledBody& body) const {
  const auto is_level = [&](const ClimbingFoot& foot) { return foot.IsUnder(root_, body.leg_m); };
  if (!holds && std::ranges::all_of(feet_, is_level)) return root_.At(body_.unrolled_m);
  const Mat3 into_body = body_.turn.conjugate().toRotationMatrix();
  Vec3 middle = Vec3::Zero();
  Vec3 miss = Vec3::Zero();
  Vec3 normal = Vec3::Zero();
  Mat3 spread = Mat3::Zero();
  Vec3 rises = Vec3::Zero();
  float count = 0;
  for (size_t leg = 0; leg < feet_.size(); ++leg) {
    if (walker.feet[leg].loose() || walker.feet[leg].skid) continue;
    const Anchor foot = feet_[leg].Between(walker.feet[leg]);
    const Vec3 place = AtMost(into_body * Offset(body_.world_m, foot.world_m) / body.leg_m, 100);
    const Vec3 off = AtMost(place - Offset(body_.unrolled_m, foot.unrolled_m) / body.leg_m, 100);
    middle += Horizontal(place);
    miss += off;
    normal += into_body * foot.up();
    spread += Horizontal(place) * Horizontal(place).transpose();
    rises += Horizontal(place) * off.y();
    ++count;
  }
  const Point ground_m =
      Moved(walker.travel.place.position_m, Vec3(0, walker.posture.level_m.value, 0));
  if (count == 0) return holds ? body_ : root_.At(body_.unrolled_m);
  middle /= count;
  miss /= count;
  const Mat3 weights =
      spread / count - middle * middle.transpose() + Mat3::Identity() * kClimber.normal_weight;
  const Vec3 rise = weights.inverse() * (rises / count - middle * miss.y() -
                                         Horizontal(Unit(normal)) * kClimber.normal_weight);
  const Vec3 up = body_.turn * Unit(Vec3::UnitY() - Horizontal(rise));
  miss.y() -= rise.dot(middle);

  Anchor goal = body_.At(ground_m);
  goal.world_m = Moved(goal.world_m, body_.turn * miss * body.leg_m);
  goal.turn = (ShortestArc(body_.up(), up) * body_.turn).normalized();
  if (holds) return goal.At(body_.unrolled_m);
  // A placed body is over its root, and faces as that does.
  const Point root_m = root_.ToWorld(ground_m);
  goal.world_m =
      Moved(root_m, up * Clamped(Offset(root_m, goal.world_m).dot(up), -body.leg_m, body.leg_m));
  goal.turn = (ShortestArc(root_.up(), up) * root_.turn).normalized();
  return goal.At(body_.unrolled_m);
}

// A plane does not fit an inside corner, and a leg that it leaves short draws the body in.
void Climber::KeepInReach(const Walker& walker, const ScaledBody& body, Anchor& goal) const {
  const float sunk_m = walker.posture.level_m.value - walker.posture.crouch_m.value;
  for (int leg = 0; leg < body.leg_count(); ++leg) {
    if (walker.feet[leg].loose() || walker.feet[leg].skid) continue;
    const LegMetrics limb = body.leg(leg);
    const Point hip_m = walker.travel.ToWorld(limb.hip_m + Vec3(0, sunk_m, 0));
    const Anchor foot = feet_[leg].Between(walker.feet[leg]);
    const Vec3 ankle_m = Vec3::UnitY() * limb.sole.ankle_m.y();
    const Vec3 span_m = Offset(goal.ToWorld(hip_m), foot.world_m) + foot.turn * ankle_m;
    const float reach_m = Max(kClimber.straightest * limb.length_m,
                              (Offset(hip_m, foot.unrolled_m) + ankle_m).norm());
    const float short_m = Clamped(span_m.norm() - reach_m, 0, body.leg_m);
    const Vec3 inwards = Unit(Horizontal(Offset(foot.unrolled_m, goal.unrolled_m)));
    const float hollow = Saturate(4 * foot.up().dot(goal.turn * inwards));
    goal.world_m = Moved(goal.world_m, Unit(span_m) * (short_m * hollow));
  }
}

void Climber::EaseBody(const Anchor& goal, bool holds, float beats, const Substep& substep) {
  const Vec3 shift_m = Offset(body_.world_m, goal.world_m);
  const Vec3 turn_rad = SpinBetween(body_.turn, goal.turn, 1);
  const float leg_m = substep.body.leg_m;
  const float beat_s = substep.body.beat_s;
  const float unsettled =
      (turn_rad.norm() + spin_radps_.norm() * beat_s) / kClimber.settled_rad +
      (shift_m.norm() + shift_mps_.norm() * beat_s) / (kClimber.settled_legs * leg_m);
  if (substep.cut || unsettled < (holds ? 1 : 0.01f)) {
    shift_mps_ = spin_radps_ = Vec3::Zero();
    if (!holds) body_ = goal;
    return;
  }
  if (holds) bent_for_s_ = kClimber.bent_beats * beat_s;
  const Damping damping = substep.Ease(beats);
  Spring<Vec3> shift = {Vec3::Zero(), shift_mps_};
  Spring<Vec3> turn = {Vec3::Zero(), spin_radps_};
  shift.Follow(shift_m, damping);
  turn.Follow(turn_rad, damping);
  body_.world_m = Moved(body_.world_m, shift.value);
  body_.turn = Spun(body_.turn, turn.value).normalized();
  shift_mps_ = shift.velocity;
  spin_radps_ = turn.velocity;
}

void Climber::SendProbes(size_t first, Walker& walker, const Substep& substep) const {
  std::vector<Probe>& probes = substep.probes;
  const auto is_answered = [&](Probe& probe) {
    const int asker = Prober::AskerOf(probe.id);
    if (IsInTheWorld(asker)) return false;
    const std::optional<Sample> own =
        asker < std::ssize(feet_) ? feet_[asker].AnswerOwn(probe, walker.feet[asker], walker.travel)
                                  : std::nullopt;
    if (own) {
      const float delay_s = substep.prober.delay_s;  // This says nothing of the caller's.
      footfall::ApplySample(walker, *own, substep.body, substep.prober);
      substep.prober.delay_s = delay_s;
      return true;
    }
    probe.origin_m = root_.ToWorld(probe.origin_m);
    probe.direction = Unit(root_.turn * probe.direction);
    return false;
  };
  size_t kept = first;
  for (size_t i = first; i < probes.size(); ++i) {
    if (!is_answered(probes[i])) probes[kept++] = probes[i];
  }
  probes.resize(kept);
}

bool Climber::TakeSample(Sample& sample, const Walker& walker, Prober& prober) {
  const int asker = Prober::AskerOf(sample.probe);
  if (asker >= Prober::kFirstTrunkRoom && IsInTheWorld(asker)) {
    room_.ApplySample(sample);
  } else if (IsInTheWorld(asker)) {
    const int leg = (asker - Prober::kFirstGrip) / GripSearch::kArcs;
    const int arc = (asker - Prober::kFirstGrip) % GripSearch::kArcs;
    if (leg >= std::ssize(feet_)) return false;
    feet_[leg].search.ApplySample(static_cast<GripSearch::Arc>(arc), sample, prober);
  }
  if (IsInTheWorld(asker)) return false;
  sample.point_m = root_.ToUnrolled(sample.point_m);
  sample.normal = Unit(root_.turn.conjugate() * sample.normal);
  sample.object_velocity_mps = root_.turn.conjugate() * sample.object_velocity_mps;
  // It was asked for under another anchor.
  const bool of_foot = asker < std::ssize(feet_);
  return !of_foot ||
         (bent_for_s_ == 0 && (sample.contact != Contact::kHit ||
                               !feet_[asker].IsGripped(sample.point_m, walker.feet[asker])));
}

Event Climber::ToWorld(Event event, const Walker& walker) const {
  const bool of_foot = event.leg >= 0 && !walker.feet[event.leg].loose();
  const Anchor& anchor = !of_foot                          ? body_
                         : event.type == EventType::kPlant ? feet_[event.leg].last()
                                                           : feet_[event.leg].next();
  event.position_m = anchor.ToWorld(event.position_m);
  event.normal = anchor.turn * event.normal;
  event.impulse_ns = anchor.turn * event.impulse_ns;
  const Quat untilt = ShortestArc(anchor.up(), Vec3::UnitY());
  event.yaw_rad = WrapAngle(event.yaw_rad + TwistOf(untilt * anchor.turn));
  return event;
}

Intent Climber::ToUnrolled(const Intent& intent) const {
  Intent unrolled = {Heading(twist_rad_).ToWorld(intent.velocity_mps)};
  if (intent.yaw_rad) unrolled.yaw_rad = *intent.yaw_rad + twist_rad_;
  return unrolled;
}

void Climber::Ride(std::span<const PlatformMove> moves) {
  root_.Ride(moves);
  body_.Ride(moves);
  room_.Ride(moves);
  for (ClimbingFoot& foot : feet_) {
    foot.search.Ride(moves);
    foot.ForEachAnchor([&](Anchor& anchor) { anchor.Ride(moves); });
  }
}

BodyFrame Climber::Frame(const Travel& travel) const {
  return {.origin_m = body_.ToWorld(travel.place.position_m),
          .yaw_rad = travel.place.yaw_rad,
          .tilt = body_.turn};
}

Root Climber::SteeredRoot(const Travel& travel) const {
  return {body_.ToWorld(travel.place.position_m), WrapAngle(travel.place.yaw_rad - twist_rad_),
          travel.platform, body_.turn * Yaw(twist_rad_)};
}

std::optional<PlatformMove> Climber::WayBack(const Walker& walker, const ScaledBody& body) const {
  const bool settled =
      upright() && bent_for_s_ == 0 && shift_mps_.isZero(0) && spin_radps_.isZero(0) &&
      std::ranges::all_of(
          feet_, [&](const ClimbingFoot& foot) { return foot.IsUnder(root_, body.leg_m); });
  if (!settled) return std::nullopt;
  const Anchor here = root_.At(walker.travel.place.position_m);
  const float yaw_rad = TwistOf(here.turn);
  return PlatformMove{.carries_all = true,
                      .from_m = here.unrolled_m,
                      .to_m = here.world_m,
                      .turn = Yaw(yaw_rad).cast<double>().normalized().toRotationMatrix(),
                      .yaw_rad = yaw_rad};
}

}  // namespace footfall
