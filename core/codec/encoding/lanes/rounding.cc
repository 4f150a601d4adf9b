// Rounds poses to whole steps. Each joint is rounded against its parent as a decoder will have it,
// so that errors of rotation do not add up along a leg.
#include <span>

#include "core/codec/encoding/lanes/tracks.h"
#include "core/codec/limits.h"
#include "core/compiler.h"
#include "core/math/lane_matrix.h"
#include "core/prefetch.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

struct Axes {
  HWY_INLINE Vec3 operator*(const Vec3& a) const { return x * a.x + y * a.y + z * a.z; }

  Vec3 x, y, z;
  Vec3 origin;
};

// A joint as it is, and as it will be decoded, in the frame of the exact root.
struct Placed {
  Axes exact;
  Axes decoded;
  Quat mend;  // Turns the decoded axes of the joint's children onto the exact ones.
};

HWY_INLINE Axes AxesOf(const Quat& turn, const Vec3& origin, const Vec3& scale) {
  const Vec3 twice = turn.v + turn.v;
  const Vec3 spin = twice * turn.w;
  const Vec3 own = Scaled(twice, turn.v);
  const Float xy = twice.x * turn.v.y, xz = twice.x * turn.v.z, yz = twice.y * turn.v.z;
  return {Vec3{1 - own.y - own.z, xy + spin.z, xz - spin.y} * scale.x,
          Vec3{xy - spin.z, 1 - own.x - own.z, yz + spin.x} * scale.y,
          Vec3{xz + spin.y, yz - spin.x, 1 - own.x - own.y} * scale.z, origin};
}

HWY_INLINE Axes Under(const Axes& parent, const Axes& local) {
  return {parent * local.x, parent * local.y, parent * local.z,
          parent * local.origin + parent.origin};
}

// The axis times the tangent of a quarter of the angle. An error of e in it turns by at most 4e.
HWY_INLINE Vec3 QuarterTangent(const Quat& turn) {
  const Quat q = ShortWay(turn);
  return q.v * (1 / (q.w + Sqrt(Dot(q.v, q.v) + q.w * q.w)));
}

HWY_INLINE Mask Differs(const Quat& a, const Quat& b) {
  const Vec3 apart = a.v - b.v;
  return Float(0) < Abs(apart.x) + Abs(apart.y) + Abs(apart.z) + Abs(a.w - b.w);
}

// The error is an affine map of the skin, so it is largest at a corner of the skin's box.
HWY_INLINE Float WorstErrorSquared(const Placed& placed, const codec::JointPlan& plan) {
  const auto& [exact, decoded, mend] = placed;
  const Axes error = {decoded.x - exact.x, decoded.y - exact.y, decoded.z - exact.z};
  const Vec3 corner = error * Splat(plan.skin_corner) + (decoded.origin - exact.origin);
  const Vec3 along_y = error.y * plan.skin_size.y;
  const Vec3 along_z = error.z * plan.skin_size.z;
  const auto worst_of_edge = [&](const Vec3& end) HWY_ATTR {
    const Vec3 other_end = end + along_z;
    return Max(Dot(end, end), Dot(other_end, other_end));
  };
  const Vec3 across = corner + error.x * plan.skin_size.x;
  return Max(Max(worst_of_edge(corner), worst_of_edge(corner + along_y)),
             Max(worst_of_edge(across), worst_of_edge(across + along_y)));
}

// One try at the poses of some lanes, each at its own refinement.
class Rounding {
 public:
  HWY_INLINE Rounding(codec::EncoderRows& batch, int first, Float fineness)
      : fineness_(fineness), coarseness_(1 / fineness), batch_(batch), first_(first) {}

  // `placed` is room for each joint.
  Float WorstErrorSquaredOfPose(Placed* placed) const {
    const Placed root = RoundRoot();
    Float worst = 0;
    const std::span<const codec::JointPlan> plans = batch_.plan->joints;
    for (size_t i = 0; i < plans.size(); ++i) {
      if (i + kJointsAhead < plans.size()) Prefetch(plans[i + kJointsAhead]);
      const codec::JointPlan& plan = plans[i];
      RoundJoint(plan, plan.parent == codec::kNone ? root : placed[plan.parent],
                 placed[plan.joint]);
      worst = Max(worst, WorstErrorSquared(placed[plan.joint], plan));
    }
    return worst;
  }

 private:
  // A joint takes longer to fetch than to round. The next stages read the rest of its track.
  static constexpr size_t kJointsAhead = 3;
  HWY_INLINE void Prefetch(const codec::JointPlan& plan) const {
    PrefetchEach(batch_.joints[plan.joint].rotation);
    if (plan.rotation_track != codec::kNone) PrefetchEach(batch_.tracks[plan.rotation_track]);
  }

  // Gives the vector as it will be decoded.
  HWY_INLINE Vec3 RoundTrack(const Vec3& vector, int track) const {
    const Vec3 step = Load(batch_.tracks[track].step, first_) * coarseness_;
    const Float limit = fineness_ * codec::kMaxCentre;
    const Vec3 ticks = {Whole(Clamp(vector.x / step.x, -limit, limit)),
                        Whole(Clamp(vector.y / step.y, -limit, limit)),
                        Whole(Clamp(vector.z / step.z, -limit, limit))};
    Store(ticks, batch_.ticks[track], first_);
    return Scaled(ticks, step);
  }

  HWY_INLINE Placed RoundRoot() const {
    const codec::CreatureRows& rows = batch_.creatures;
    const Vec3 offset_m = Load(rows.offset_m, first_);
    const Vec3 miss_m = RoundTrack(offset_m, 0) - offset_m;
    const Float sin = Load(rows.yaw_sin, first_);
    const Float cos = Load(rows.yaw_cos, first_);
    const Vec3 miss = {miss_m.x * cos - miss_m.z * sin, miss_m.y * Sqrt(sin * sin + cos * cos),
                       miss_m.x * sin + miss_m.z * cos};
    const Quat turn = {UnitY() * (Load(rows.yaw_miss_rad, first_) * 0.5f), 1};
    return {AxesOf(NoTurn(), {0, 0, 0}, {1, 1, 1}), AxesOf(turn, miss, {1, 1, 1}), Inverse(turn)};
  }

  HWY_INLINE void RoundJoint(const codec::JointPlan& plan, const Placed& parent,
                             Placed& own) const {
    const FrameRows& pose = batch_.joints[plan.joint];
    const Mask awake = IsAwake(batch_, plan.idler, first_);
    const Quat exact_rotation = Load(pose.rotation, first_);
    const Quat wanted = parent.mend * exact_rotation;
    Quat rotation = Splat(plan.rest_rotation);
    Vec3 translation = Splat(plan.rest_translation);
    Vec3 scale = Splat(plan.rest_scale);
    const bool translates = plan.translation_track != codec::kNone;
    const bool scales = plan.scale_track != codec::kNone;
    const Vec3 exact_scale = scales ? Load(batch_.joints[plan.scale_rows].position, first_) : scale;
    own.exact = Under(parent.exact,
                      AxesOf(exact_rotation, translates ? Load(pose.position, first_) : translation,
                             exact_scale));

    const Vec3 none = {0, 0, 0};
    if (plan.rotation_track != codec::kNone) {  // One that is at rest stays so.
      const Vec3 turn = Select(Differs(exact_rotation, rotation),
                               QuarterTangent(Inverse(rotation) * wanted), none);
      rotation =
          rotation * FromQuarterTangent(RoundTrack(Select(awake, turn, none), plan.rotation_track));
    }
    if (translates) {
      const auto& [x, y, z, origin] = parent.decoded;
      const Vec3 place = Solve(Transposed({x, y, z}), own.exact.origin - origin);
      translation = translation +
                    RoundTrack(Select(awake, place - translation, none), plan.translation_track);
    }
    if (scales) scale = scale + RoundTrack(exact_scale - scale, plan.scale_track);
    const Quat mend = Inverse(rotation) * wanted;
    own.decoded = Under(parent.decoded, AxesOf(rotation, translation, scale));
    own.mend = {Scaled(mend.v, Splat(plan.mirror)), mend.w};
  }

  const Float fineness_;
  const Float coarseness_;
  codec::EncoderRows& batch_;
  const int first_;
};

}  // namespace

void RoundPoses(codec::EncoderRows& batch) {
  Placed* const placed = FOOTFALL_ON_STACK(Placed, batch.plan->joints.size());
  for (int first = 0; first < kRowWidth; first += kLanes) {
    const Float tolerance_squared = Load(batch.creatures.tolerance_squared, first);
    Float fineness = 1;
    for (int refinement = 0;; ++refinement) {
      const Mask too_coarse =
          tolerance_squared < Rounding(batch, first, fineness).WorstErrorSquaredOfPose(placed);
      if (refinement == codec::kMaxRefinement || !Any(too_coarse)) break;
      fineness = Select(too_coarse, fineness + fineness, fineness);
    }
    Store(fineness, batch.creatures.fineness, first);
  }
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
