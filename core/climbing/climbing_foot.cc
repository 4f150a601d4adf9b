#include "core/climbing/climbing_foot.h"

#include <utility>

#include "core/locomotion/queries.h"

namespace footfall {
namespace {

struct ClimbingFootTuning {
  float steepest_floor = 0.7f;  // The cosine of its angle to the root's up.
  float last_search = 0.55f;    // Of a swing. A later change of grip is a jolt.
  float swerve = 3;             // Higher takes a change of grip sooner, and more sharply.
  float corner_lift_legs = 0.07f;
  float loose_beats = 0.25f;
};
constexpr ClimbingFootTuning kClimbingFoot;

Anchor OnGrip(const Obstacle& face, const Foothold& hold, const Anchor& body) {
  const Quat turn = ShortestArc(body.turn * hold.normal, face.normal) * body.turn;
  return {hold.point_m, face.point_m, turn.normalized(), face.platform};
}

}  // namespace

bool ClimbingFoot::NeedsGrip(const ClimbingContext& context, const Foot& foot) const {
  const Obstacle& face = search.grip.face;
  if (context.wraps || !face.known) return context.wraps;
  if (search.arc == GripSearch::Arc::kUnder) return foot.next.footing == Footing::kNone;
  return face.normal.dot(context.root.up()) < kClimbingFoot.steepest_floor;
}

Anchor ClimbingFoot::Goal(const ClimbingContext& context, const Foot& foot) const {
  if (!to_gripped_) return context.root;
  const Foothold& hold = foot.has_next ? foot.next : foot.hold;
  if (search.grip.face.known) return OnGrip(search.grip.face, hold, context.body);
  return search.answered ? context.root : context.body;
}

void ClimbingFoot::Land(const ClimbingContext& context, const Foot& foot) {
  if (foot.planted() && to_gripped_ && search.grip.face.known) {
    to_ = OnGrip(search.grip.face, foot.hold, to_);
  } else if (foot.planted() && !to_gripped_) {
    to_ = context.root;
  }
  from_ = to_ = to_.At(foot.hold.point_m);
  from_gripped_ = std::exchange(to_gripped_, false);
  surface_ = search.grip.surface;
  search = {};
}

bool ClimbingFoot::Follow(int leg, const ClimbingContext& context, Walker& walker) {
  const Substep& substep = context.substep;
  Foot& foot = walker.feet[leg];
  if (progress_ >= 0 && (!foot.swinging() || foot.swing.progress < progress_)) Land(context, foot);
  progress_ = foot.swinging() ? foot.swing.progress : -1;
  from_gripped_ |= context.wraps && foot.hold.footing != Footing::kGuessed;
  if (walker.airborne && !context.substep.held_inputs.clings) from_gripped_ = to_gripped_ = false;
  if (foot.loose() || foot.skid || walker.airborne) {
    progress_ = Max(progress_, 0);  // However it comes down, that is a landing.
    from_ = from_.At(walker.travel.place.position_m);
    from_.MoveTowards(context.body, 1 - substep.Ease(kClimbingFoot.loose_beats).decay);
    to_ = from_;
  }
  if (!foot.has_next) {
    to_gripped_ = false;
    search = {};
    return false;
  }

  if (context.searches && (progress_ < kClimbingFoot.last_search || !search.grip.face.known)) {
    const GroundPlane ground = GroundUnderBody(walker);
    Point aim_m = foot.next.point_m;
    aim_m.y() = ground.point_m.y() + ground.gradient.dot(Offset(ground.point_m, aim_m));
    search.Look(leg, aim_m, context.body, substep);
  }
  const bool gripped = NeedsGrip(context, foot) || (to_gripped_ && !foot.loose());
  const bool lacks_ground = foot.next.footing == Footing::kNone;
  const bool changed = std::exchange(to_gripped_, gripped) != gripped ||
                       (gripped && search.answered && search.grip.face.known == lacks_ground);
  if (changed) {
    foot.ground_cache.Clear();
    foot.next.footing = Footing::kGuessed;
  }
  if (gripped && search.grip.face.known) {
    foot.next.surface = search.grip.surface;
    foot.next.platform = search.grip.face.platform;
  }
  if (foot.loose()) return changed;
  const float left_s = foot.swinging() ? TimingOf(walker, substep.body, leg).lands_in_s : 0;
  to_ = to_.At(foot.next.point_m);
  to_.MoveTowards(Goal(context, foot),
                  Saturate(kClimbingFoot.swerve * substep.dt_s / Max(left_s, 1e-6f)));
  return changed;
}

bool ClimbingFoot::IsGripped(const Point& near_m, const Foot& foot) const {
  const auto distance = [&](const Foothold& hold) {
    return Horizontal(Offset(hold.point_m, near_m)).squaredNorm();
  };
  const bool for_next =
      foot.has_next && (foot.loose() || distance(foot.next) < distance(foot.hold));
  return for_next ? to_gripped_ : from_gripped_;
}

std::optional<Sample> ClimbingFoot::AnswerOwn(const Probe& probe, const Foot& foot,
                                              const Travel& travel) const {
  Sample sample = {.creature = probe.creature, .probe = probe.id};
  const bool sweeps = probe.direction.y() > -0.999f;
  if (sweeps) return from_gripped_ || to_gripped_ ? std::optional(sample) : std::nullopt;
  if (!IsGripped(probe.origin_m, foot)) return std::nullopt;
  const bool stands = foot.planted() && !foot.has_next;
  if (!stands && search.answered && !search.grip.face.known) return sample;
  sample.contact = Contact::kHit;
  sample.point_m = probe.origin_m;
  sample.point_m.y() = travel.place.position_m.y();
  sample.surface = stands ? surface_ : search.grip.surface;
  sample.platform = stands ? from_.platform : search.grip.face.platform;
  if (stands) {
    const Foothold& hold = foot.hold;
    sample.point_m.y() =
        hold.point_m.y() + hold.gradient().dot(Offset(hold.point_m, probe.origin_m));
    sample.normal = hold.normal;
  }
  return sample;
}

// Each foothold's surface has the foot's way as if it went on, and a blend of the two rounds the
// corner between them. Over an edge it is also kept out of what both surfaces enclose.
Anchor ClimbingFoot::At(const Point& point_m, const Foot& foot, float leg_m) const {
  Anchor anchor = from_.At(point_m);
  if (!foot.swinging()) return anchor;
  const float share = SmoothStep(foot.swing.progress);
  anchor.MoveTowards(to_, share);
  if (!from_gripped_ && !to_gripped_) return anchor;

  const Anchor start = from_.At(foot.hold.point_m);
  const Anchor end = to_.At(foot.next.point_m);
  const Vec3 bend = end.up() - start.up();
  const Vec3 step_m = Offset(start.world_m, end.world_m);
  const float flying = 4 * share * (1 - share);
  const auto height = [&](const Anchor& on) {
    return Offset(on.world_m, anchor.world_m).dot(on.up());
  };
  const float convex = Saturate(4 * bend.dot(step_m) / leg_m);
  const float concave = Saturate(-4 * bend.dot(step_m) / leg_m);
  const float own_m =
      Mix(Offset(foot.hold.point_m, point_m).y(), Offset(foot.next.point_m, point_m).y(), share);
  const float short_m = convex * (own_m - Max(height(start), height(end))) +
                        concave * (own_m - Min(height(start), height(end)));
  const float lift_m = Max(short_m, 0) * Saturate(3 * flying) +
                       kClimbingFoot.corner_lift_legs * leg_m * bend.norm() * flying;
  anchor.world_m = Moved(anchor.world_m, Unit(start.up() + end.up()) * (1.4f * lift_m));
  return anchor;
}

Anchor ClimbingFoot::Between(const Foot& foot) const {
  const Anchor start = from_.At(foot.hold.point_m);
  if (!foot.swinging()) return start;
  const Anchor end = to_.At(foot.next.point_m);
  const float share = SmoothStep(foot.swing.progress);
  return {start.unrolled_m + (end.unrolled_m - start.unrolled_m) * share,
          start.world_m + (end.world_m - start.world_m) * share, Mix(start.turn, end.turn, share)};
}

bool ClimbingFoot::IsUnder(const Anchor& root, float leg_m) const {
  const auto same = [&](const Anchor& anchor) {
    return Offset(anchor.world_m, root.ToWorld(anchor.unrolled_m)).norm() < 1e-3f * leg_m &&
           (anchor.up() - root.up()).norm() < 1e-3f;
  };
  return same(from_) && same(to_);
}

}  // namespace footfall
