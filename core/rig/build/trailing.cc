#include "core/rig/build/trailing.h"

#include <algorithm>

#include "core/math/plain.h"
#include "core/math/rotation.h"
#include "core/rig/build/posture.h"

namespace footfall {
namespace {

constexpr float kEaseLegs = 0.06f;
constexpr float kWingRoomLegs = 0.1f;
constexpr float kShortestTrailLegs = 0.02f;

struct EasyFrame {
  Quat turn = Quat::Identity();
  Vec3 position = Vec3::Zero();
};

std::vector<EasyFrame> AtEase(const PoseRig& pose_rig) {
  const std::vector<Quat> turns = EasyTurns(pose_rig);
  std::vector<EasyFrame> frames(turns.size());
  for (int bone = 0; bone < pose_rig.size(); ++bone) {
    const int carrier = pose_rig.carriers[bone];
    const EasyFrame above = carrier == kNoBone ? EasyFrame() : frames[carrier];
    frames[bone] = {above.turn * turns[bone],
                    above.position + above.turn * ToEigen(pose_rig.offsets[bone])};
  }
  return frames;
}

// A tail's bone ends at the next, or at the end of its skin, and is as thick as its skin hangs low.
TrailingPoint EndOfTailBone(const Rest& rest, const PoseRig& pose_rig, size_t link) {
  const int bone = pose_rig.tails[link].bone;
  const int joint = pose_rig.outputs[bone].joint;
  const bool last = link + 1 == pose_rig.tails.size() ||
                    pose_rig.tails[link + 1].along < pose_rig.tails[link + 1].share;
  const std::vector<Vec3> skin = last ? rest.SkinUnder(joint) : rest.Skin(joint);
  const Vec3 base = rest.position(joint);
  Vec3 end = last ? base : ToEigen(pose_rig.rest_positions[pose_rig.tails[link + 1].bone]);
  if (last && !skin.empty()) end = FarthestFrom(skin, base);
  const Vec3 along = (end - base).normalized();
  const Vec3 under = Across(Vec3(0, -1, 0.3f), along).normalized();
  float radius = 0;
  for (const Vec3& point : skin) radius = std::max(radius, (point - base).dot(under));
  // One that was modelled lying on the floor may stay there.
  return {bone, Plain(Vec3(end - base)), std::min(radius, end.y())};
}

// The skin that would first meet a floor, and a flight of stairs behind it.
void AddWingEdges(const Rest& rest, const std::vector<EasyFrame>& frames, int shoulder, float room,
                  PoseRig& pose_rig) {
  std::vector<Vec3> skin;
  for (int bone = shoulder; bone < pose_rig.size(); ++bone) {
    const int joint = pose_rig.outputs[bone].joint;
    if (!IsUnder(*rest.skeleton, joint, pose_rig.outputs[shoulder].joint)) continue;
    for (const Vec3& point : rest.Skin(joint)) {
      skin.emplace_back(frames[bone].position + frames[bone].turn * (point - rest.position(joint)));
    }
  }
  if (skin.empty()) return;
  const EasyFrame& frame = frames[shoulder];
  for (const float slope : {1.0f, 0.3f}) {
    const Vec3 edge = Farthest(skin, {0, -1, -slope}) - frame.position;
    pose_rig.trailing.push_back({shoulder, Plain(Vec3(frame.turn.conjugate() * edge)), room});
  }
}

}  // namespace

void FindTrailingPoints(const Rest& rest, PoseRig& pose_rig, BodyMetrics& body) {
  body.trailing_m = body.leg_m;
  if (body.legs.empty()) return;
  const std::vector<EasyFrame> frames = AtEase(pose_rig);
  for (size_t link = 0; link < pose_rig.tails.size(); ++link) {
    pose_rig.trailing.push_back(EndOfTailBone(rest, pose_rig, link));
  }
  for (const ArmRig& arm : pose_rig.arms) {
    if (arm.folded) AddWingEdges(rest, frames, arm.shoulder, kWingRoomLegs * body.leg_m, pose_rig);
  }
  std::erase_if(pose_rig.trailing, [&](const TrailingPoint& point) {
    return ToEigen(point.offset).norm() < kShortestTrailLegs * body.leg_m;
  });
  pose_rig.hind_z = body.hips_m.z() - body.wheelbase_m / 2;
  pose_rig.clearance_ease = kEaseLegs * body.leg_m;
  for (const TrailingPoint& point : pose_rig.trailing) {
    const EasyFrame& frame = frames[point.bone];
    const Vec3 end = frame.position + frame.turn * ToEigen(point.offset);
    body.trailing_m = std::max(body.trailing_m, pose_rig.hind_z - end.z());
  }
}

}  // namespace footfall
