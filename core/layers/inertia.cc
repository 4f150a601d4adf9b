#include "core/layers/inertia.h"

#include "core/compiler.h"
#include "core/math/easing.h"
#include "core/math/rotation.h"

namespace footfall {
namespace {

// A shift, a turn as a quarter tangent, and a weight.
Displacement Difference(const LayerBone& to, const LayerBone& from) {
  Displacement difference = Displacement::Zero();
  difference.head<3>() = to.frame.offset - from.frame.offset;
  difference.segment<3>(3) = QuarterTangent(to.frame.turn * from.frame.turn.conjugate());
  difference[6] = to.weight - from.weight;
  return difference;
}

LayerBone Displaced(const LayerBone& bone, const Displacement& by) {
  return {
      {FromQuarterTangent(by.segment<3>(3)) * bone.frame.turn, bone.frame.offset + by.head<3>()},
      Saturate(bone.weight + by[6])};
}

}  // namespace

void InertialBone::Absorb(const LayerBone& start, const LayerBone& end, float dt_s) {
  const LayerBone from = start.weight > 0 ? start : LayerBone{source_frame};
  const LayerBone to = end.weight > 0 ? end : from;
  blend = {Difference(shown, from), rate - Difference(to, from) / dt_s, jump_s.value_or(0)};
  jump_s.reset();
  if (shown.weight > 0) return;
  blend.offset.head<6>()
      .setZero();  // It was not seen, so only its weight has anywhere to come from.
  blend.rate.setZero();
}

FOOTFALL_FLATTEN void InertialBone::Follow(const LayerBone& source, float dt_s) {
  if (source.weight > 0) source_frame = source.frame;
  const LayerBone before = shown;
  if (blend.left_s > 0) blend.Advance(dt_s);
  shown = {source_frame, source.weight};
  if (blend.left_s > 0) shown = Displaced(shown, blend.offset);
  rate = Difference(shown, before) * (1 / dt_s);
  if (before.weight == 0) rate.head<6>().setZero();
}

}  // namespace footfall
