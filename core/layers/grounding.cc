#include "core/layers/grounding.h"

#include <algorithm>
#include <cmath>

namespace footfall {
namespace {

// Unless the clip itself is straighter, the body starts to sink at one, and has sunk by the other.
constexpr float kEasyReach = 0.98f;
constexpr float kFullReach = 0.998f;
constexpr float kMaxSagLegs = 0.45f;
constexpr float kSinkingBeats = 0.12f;
constexpr float kRisingBeats = 0.5f;

// From the clip's floor to the plane under the body, in metres.
BoneFrame OntoGround(const Walker& walker, const Physique& body) {
  const Vec3& tilt = walker.posture.tilt.value;
  const Quat turn = Pitch(-Atan2(tilt.z(), 1)) * Bank(Atan2(tilt.x(), 1));
  return {turn, body.hips_m - turn * body.hips_m + Vec3(0, walker.posture.level_m.value, 0)};
}

float SagFor(const ClipLeg& clip, const Vec3& hip_m, const Vec3& ankle_m, float reach) {
  const float reach_m = std::max((clip.foot.offset - clip.hip_m).norm(), reach * clip.reach_m);
  const Vec3 span = hip_m - ankle_m;
  if (span.norm() <= reach_m || span.y() <= 0) return 0;
  const float out = std::min(Level(span).squaredNorm(), Square(0.85f * reach_m));
  return std::clamp(span.y() - std::sqrt(Square(reach_m) - out), 0.0f, span.y());
}

}  // namespace

void Grounding::Follow(const Animator& animator, const Rig& rig, float scale, const Walker& walker,
                       const Place& root_before, const Moment& moment) {
  legs.clear();
  if (animator.pose.empty()) {
    for (ClipFoot& foot : feet) foot.started = false;
    sag_m = {};
    return;
  }
  const Figure& figure = rig.anatomy->figure;
  const Physique& physique = moment.body;
  const auto local_of = [&](int bone) {
    const LayerBone& shown = animator.pose[bone].shown;
    return shown.weight > 0 ? shown.frame : BoneFrame{.offset = ToEigen(figure.offsets[bone])};
  };
  const BoneFrame onto_ground = OntoGround(walker, physique);
  feet.resize(figure.legs.size());
  legs.resize(figure.legs.size());
  float needed_m = 0;
  float needed_now_m = 0;
  for (int i = 0; i < std::ssize(legs); ++i) {
    GroundedLeg& leg = legs[i];
    leg.weight = animator.pose[figure.legs[i].segments[0]].shown.weight;
    leg.anchored = leg.weight * (1 - Saturate(animator.let_go.value));
    if (leg.weight == 0) {
      feet[i].started = false;
      continue;
    }
    const ClipLeg clip(*rig.anatomy, i, scale, local_of);
    leg.pose = feet[i].Follow({i, clip, walker.travel, root_before, GroundUnderBody(walker),
                               animator.base.locks_feet && leg.weight > 0.99f, walker.airborne},
                              moment);
    if (physique.legs[i].stretchy) continue;
    const Vec3 hip_m = onto_ground.offset + onto_ground.turn * clip.hip_m;
    const auto sag_for = [&](float reach) {
      return std::min(SagFor(clip, hip_m, leg.pose.ankle_m, reach), kMaxSagLegs * physique.leg_m) *
             leg.anchored;
    };
    needed_m = std::max(needed_m, sag_for(kEasyReach));
    feet[i].stretched = sag_for(kFullReach) > sag_m.value + 1e-4f * physique.leg_m;
    if (feet[i].down) needed_now_m = std::max(needed_now_m, sag_for(kFullReach));
  }
  if (moment.cut) sag_m = {needed_m};
  sag_m.Follow(needed_m, moment.Ease(needed_m > sag_m.value ? kSinkingBeats : kRisingBeats));
  sag_m.value = std::max(sag_m.value, needed_now_m);
  body = BoneFrame{onto_ground.turn, (onto_ground.offset - Vec3(0, sag_m.value, 0)) / scale} *
         local_of(0);
}

void Grounding::Hear(int leg, const Sample& sample, const Physique& physique, Prober& prober) {
  if (leg >= std::ssize(feet)) return;
  if (feet[leg].survey.Hear(sample, physique.leg_m, prober)) feet[leg].survey.Clear();
}

}  // namespace footfall
