#include "core/controls/control_target.h"

#include "core/math/easing.h"

namespace footfall {
namespace {

constexpr float kTakingHoldS = 0.25f;

// Where each part is in a Remnant. A turn is its axis times the tangent of a quarter of its angle.
constexpr int kShiftPart = 0;
constexpr int kTurnPart = 3;
constexpr int kPositionWeightPart = 6;
constexpr int kRotationWeightPart = 7;

// A part that had no weight has nowhere to come from.
Displacement WayBack(const Hold& from, const Hold& to) {
  Displacement way = Displacement::Zero();
  if (to.position_weight > 0) way.segment<3>(kShiftPart) = to.position_m - from.position_m;
  if (to.rotation_weight > 0) {
    way.segment<3>(kTurnPart) = QuarterTangent(to.rotation * from.rotation.conjugate());
  }
  way[kPositionWeightPart] = to.position_weight - from.position_weight;
  way[kRotationWeightPart] = to.rotation_weight - from.rotation_weight;
  return way;
}

}  // namespace

void ControlTarget::Change(const TargetChange& change, const BodyFrame& root) {
  const Hold before = Now(root);
  const ControlTarget old = *this;
  if (change.position_m) {
    position_m = *change.position_m, position_space = change.space, has_position = true;
  }
  if (change.rotation) {
    rotation = change.rotation->normalized(), rotation_space = change.space, has_rotation = true;
  }
  weight = change.weight;
  matched = false;

  const bool takes_or_lets_go = (weight > 0) != (old.weight > 0) ||
                                has_position != old.has_position ||
                                has_rotation != old.has_rotation;
  const float ease_s = change.ease_s.value_or(takes_or_lets_go || old.matched ? kTakingHoldS : 0);
  if (change.ease_s == 0) easing = {};
  const bool changed = takes_or_lets_go || weight != old.weight || position_m != old.position_m ||
                       rotation.coeffs() != old.rotation.coeffs() ||
                       position_space != old.position_space || rotation_space != old.rotation_space;
  if (ease_s == 0 || !changed) return;
  easing.offset.setZero();
  easing.Add(WayBack(Now(root), before), Displacement::Zero(), ease_s);
}

void ControlTarget::Match(TargetChange change, const BodyFrame& root) {
  change.ease_s = 0;
  Change(change, root);
  matched = true;
  missed_by_m.reset();
}

Hold ControlTarget::Now(const BodyFrame& root) const {
  const Vec3 target_m =
      position_space == Space::kModel ? position_m.cast<float>().eval() : root.ToLocal(position_m);
  const Quat in_model =
      rotation_space == Space::kModel ? rotation : Quat(root.rotation().conjugate() * rotation);
  const auto eased = [&](bool held, int part) {
    return Saturate((held ? weight : 0) + easing.offset[part]);
  };
  return {target_m + easing.offset.segment<3>(kShiftPart),
          FromQuarterTangent(easing.offset.segment<3>(kTurnPart)) * in_model,
          eased(has_position, kPositionWeightPart), eased(has_rotation, kRotationWeightPart)};
}

}  // namespace footfall
