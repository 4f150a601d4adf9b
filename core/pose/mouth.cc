// The neck bends until the mouth is at its target, by damped least squares (Buss, 2004).
#include <cstddef>
#include <span>

#include "core/math/lane_easing.h"
#include "core/math/lane_matrix.h"
#include "core/pose/stages.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

// Lengths are shares of the neck's, with the head.
struct MouthTuning {
  int iterations = 12;
  float longest_step = 0.4f;  // Higher overshoots, and flickers between two answers.
  float damping = 0.12f;      // Lower snaps a neck that is nearly straight.
};
constexpr MouthTuning kMouth;

// From the neck's first joint outwards.
struct NeckLink {
  Vec3 bone;  // To the next joint, or to the mouth.
  Quat turn;  // So far, in the root's axes.
};

Vec3 SpanOf(std::span<const NeckLink> links) {
  Vec3 span = {0, 0, 0};
  for (const NeckLink& link : links) span = span + link.bone;
  return span;
}

Vec3 NoLongerThan(const Vec3& vector, Float most) { return vector * Min(most / Length(vector), 1); }

void StepTowards(const Vec3& target, Float length, std::span<NeckLink> links) {
  const Vec3 span = SpanOf(links);
  Mat3 mobility = Diagonal(Square(kMouth.damping * length) + kTinySquare).full();
  Vec3 lever = span;
  for (const NeckLink& link : links) {
    mobility = mobility + Diagonal(Dot(lever, lever)).full() - Outer(lever, lever);
    lever = lever - link.bone;
  }
  const Float unit = 1 / Square(length);
  const Vec3 force = Solve({mobility.x * unit, mobility.y * unit, mobility.z * unit},
                           NoLongerThan(target - span, kMouth.longest_step * length) * unit);
  Quat above = NoTurn();
  lever = span;
  for (NeckLink& link : links) {
    above = above * Turn(Cross(lever, force));
    lever = lever - link.bone;
    link = {above * link.bone, above * link.turn};
  }
}

}  // namespace

void ReachWithMouth(Posing& posing) {
  const MouthRows* rows = posing.block->goals.mouth.get();
  if (rows == nullptr || !Any(0 < posing.Read(rows->weight))) return;
  const PoseRig& pose_rig = *posing.pose_rig;
  const Float weight = posing.Read(rows->weight);
  const size_t count = pose_rig.gaze.size();
  const auto bone_of = [&](size_t link) { return pose_rig.gaze[count - 1 - link].joint; };
  const std::span links(FOOTFALL_ON_STACK(NeckLink, count), count);
  Vec3 end = posing.model[bone_of(count - 1)] * Splat(pose_rig.contact.mouth);
  Float length = pose_rig.clearance_ease * 0.01f + 1e-12f;
  for (size_t i = count; i-- > 0;) {
    const Vec3& joint = posing.model[bone_of(i)].position;
    links[i] = {end - joint, NoTurn()};
    length = length + Length(links[i].bone);
    end = joint;
  }

  const Vec3 target = posing.Read(rows->target) - end;
  const Vec3 in_reach = NoLongerThan(target, 0.995f * length);
  for (int i = 0; i < kMouth.iterations; ++i) StepTowards(in_reach, length, links);
  Quat above = NoTurn();
  for (size_t i = 0; i < count; ++i) {
    const Quat own = PartOf(ShortWay(Normalized(Inverse(above) * links[i].turn)), weight);
    posing.TurnBy(bone_of(i), Select(0 < weight, own, NoTurn()));
    above = links[i].turn;
  }
  const Vec3 shift = NoLongerThan(target - SpanOf(links), posing.Read(rows->most_shift));
  Vec3& body = posing.local[0].position;
  body = Select(0 < weight, body + shift * Square(Square(weight)), body);
  posing.Place(0, pose_rig.trunk_end);
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
