#include "core/rig/build/build_contact_rig.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "core/math/easing.h"
#include "core/math/plain.h"
#include "core/math/rotation.h"
#include "core/math/sort.h"

namespace footfall {
namespace {

constexpr float kThinnestLegs = 0.03f;
constexpr float kThinnestHipLegs = 0.07f;
constexpr float kThickestJoint = 0.08f;  // Of its leg. Higher has a heavy one do the splits.
constexpr float kNeckDroopSine = 0.75f;
constexpr float kHeadDroopSine = 0.35f;
constexpr float kTailDroopSine = 0.5f;
constexpr float kArmDroopSine = 0.6f;
constexpr float kLeastBendSine = 0.2f;
constexpr float kShortestShank = 0.15f;  // Of its leg. A shorter last bone is a pastern.
constexpr Float3 kMouthward = {0, -0.45f, 1};

class ContactBuilder {
 public:
  ContactBuilder(const Rest& rest, std::span<const Hitbox> hitboxes, const PoseRig& pose_rig,
                 const BodyMetrics& body)
      : rest_(rest), pose_rig_(pose_rig), body_(body), spheres_(pose_rig.size()) {
    for (int bone = 0; bone < pose_rig.size(); ++bone) {
      const int owner = OwnerOf(bone);
      const int joint = pose_rig.outputs[bone].joint;
      if (owner == kNoBone) continue;
      for (const Hitbox& box : std::ranges::equal_range(hitboxes, joint, {}, &Hitbox::joint)) {
        const float radius = box.radius * box.RadiusScale(rest.model[joint].linear());
        for (const Vec3& end : {box.start, box.end}) {
          const Vec3 offset = rest.model[joint] * end - PlaceOf(owner);
          spheres_[owner].push_back({owner, Plain(offset), radius});
        }
      }
    }
  }

  ContactRig Build() && {
    AddTrunk();
    AddNeck();
    for (const ArmRig& arm : pose_rig_.arms) AddArm(arm);
    for (const TrailingPoint& point : pose_rig_.trailing) {
      const bool is_tail = std::ranges::count(pose_rig_.tails, point.bone, &BendLink::bone) > 0;
      rig_.tails.push_back({{point.bone, point.offset,
                             std::max(point.radius, RadiusNear(point.bone, ToEigen(point.offset)))},
                            {0, 1, -1},
                            is_tail ? kTailDroopSine : 0});
    }
    for (size_t leg = 0; leg < pose_rig_.legs.size(); ++leg) AddLeg(leg);
    return std::move(rig_);
  }

 private:
  Vec3 PlaceOf(int bone) const { return ToEigen(pose_rig_.rest_positions[bone]); }

  // An extra, such as a jaw, is part of the bone that carries it.
  int OwnerOf(int bone) const {
    while (bone >= pose_rig_.legs_end) bone = pose_rig_.carriers[bone];
    return bone;
  }

  bool IsLoose(int bone) const {
    for (; bone != kNoBone; bone = pose_rig_.carriers[bone]) {
      if (std::ranges::count(pose_rig_.gaze, bone, &AimLink::joint) > 0 ||
          std::ranges::count(pose_rig_.tails, bone, &BendLink::bone) > 0 ||
          std::ranges::count(pose_rig_.arms, bone, &ArmRig::shoulder) > 0) {
        return true;
      }
    }
    return false;
  }

  // How thick a bone is at a place near its end.
  float RadiusNear(int bone, const Vec3& offset) const {
    float radius = kThinnestLegs * body_.leg_m;
    for (const BoneSphere& sphere : spheres_[bone]) {
      radius = std::max(radius, sphere.radius - 0.3f * (ToEigen(sphere.offset) - offset).norm());
    }
    return radius;
  }

  float RadiusAt(int bone) const { return RadiusNear(bone, Vec3::Zero()); }

  // A loose bone's joint, on the loose bone that places it.
  BoneSphere JointOf(int bone, int above) const {
    const Vec3 offset = PlaceOf(bone) - PlaceOf(above);
    return {above, Plain(offset), std::max(RadiusAt(bone), RadiusNear(above, offset))};
  }

  // A capsule round a person's wide chest stands well clear of their back.
  BoneSphere WithinSkin(BoneSphere sphere) const {
    const std::vector<Vec3> skin = rest_.Skin(pose_rig_.outputs[sphere.bone].joint);
    if (skin.empty()) return sphere;
    const float back = Farthest(skin, -Vec3::UnitZ()).z() - PlaceOf(sphere.bone).z();
    const float front = Farthest(skin, Vec3::UnitZ()).z() - PlaceOf(sphere.bone).z();
    sphere.radius = std::min(sphere.radius, (front - back) / 2);
    sphere.offset.z =
        std::min(std::max(sphere.offset.z, back + sphere.radius), front - sphere.radius);
    return sphere;
  }

  void AddTrunk() {
    for (int bone = 0; bone < pose_rig_.trunk_end; ++bone) {
      if (IsLoose(bone)) continue;
      for (const BoneSphere& sphere : spheres_[bone]) {
        rig_.trunk.push_back(body_.upright ? WithinSkin(sphere) : sphere);
      }
    }
    if (rig_.trunk.empty()) rig_.trunk.push_back({0, {}, kThinnestHipLegs * body_.leg_m});
  }

  void AddNeck() {
    if (pose_rig_.gaze.empty()) return;
    const Float3 away = {0, 1, body_.upright ? -1.0f : 1.0f};
    for (size_t i = pose_rig_.gaze.size() - 1; i > 0; --i) {
      rig_.neck.push_back(
          {JointOf(pose_rig_.gaze[i - 1].joint, pose_rig_.gaze[i].joint), away, kNeckDroopSine});
    }
    const int head = pose_rig_.gaze.front().joint;
    rig_.mouth = Plain(Vec3(MouthOf(pose_rig_.outputs[head].joint) - PlaceOf(head)));
    std::vector<BoneSphere> spheres = spheres_[head];
    StableSort(spheres, std::greater(),
               [](const BoneSphere& sphere) { return ToEigen(sphere.offset).norm(); });
    float droop_sine = kHeadDroopSine;
    for (const BoneSphere& sphere : spheres) {
      if (ToEigen(sphere.offset).norm() < sphere.radius / 2) continue;
      rig_.neck.push_back({sphere, away, std::exchange(droop_sine, 0)});
    }
  }

  // The front of the face, low down.
  Vec3 MouthOf(int head) const {
    std::vector<Vec3> points = rest_.SkinUnder(head);
    if (points.empty()) points = rest_.JointsUnder(head);
    const Vec3 mouth = Farthest(points, ToEigen(kMouthward));
    return {rest_.position(head).x(), mouth.y(), mouth.z()};
  }

  // A folded wing trails instead.
  void AddArm(const ArmRig& arm) {
    if (arm.folded) return;
    rig_.trunk.push_back({pose_rig_.carriers[arm.shoulder], pose_rig_.offsets[arm.shoulder],
                          RadiusAt(arm.shoulder)});
    const Float3 away = {PlaceOf(arm.shoulder).x() > 0 ? 1.0f : -1.0f, 0, 1};
    rig_.arms.push_back({JointOf(arm.elbow, arm.shoulder), away, kArmDroopSine});
    if (arm.wrist == arm.elbow) return;
    rig_.arms.push_back({JointOf(arm.wrist, arm.elbow), away, kArmDroopSine});
    const auto tip = std::ranges::max_element(
        spheres_[arm.wrist], {}, [](const BoneSphere& one) { return ToEigen(one.offset).norm(); });
    if (tip != spheres_[arm.wrist].end()) rig_.arms.push_back({*tip, away, kArmDroopSine});
  }

  void AddLeg(size_t index) {
    const LegRig& leg = pose_rig_.legs[index];
    const float hip_radius = std::max(RadiusAt(leg.segments[0]), kThinnestHipLegs * body_.leg_m);
    rig_.trunk.push_back({leg.carrier, leg.hip, std::min(hip_radius, body_.legs[index].hip_m.y())});
    FoldingLeg& folding = rig_.legs.emplace_back();
    if (leg.limb.segment_count < 2) return;
    const int backward = body_.extent > 0.5f ? 0 : BackwardJoint(leg.limb);
    folding.hock = backward > 1 ? backward : 0;
    const auto radius = [&](int segment) {
      return std::min(RadiusAt(leg.segments[segment]), kThickestJoint * leg.limb.length);
    };
    folding.knee_radius = radius(folding.hock > 0 ? backward - 1 : leg.limb.knee);
    folding.hock_radius = radius(folding.hock);
  }

  const Rest& rest_;
  const PoseRig& pose_rig_;
  const BodyMetrics& body_;
  std::vector<std::vector<BoneSphere>> spheres_;  // For each bone.
  ContactRig rig_;
};

}  // namespace

int BackwardJoint(const Limb& limb) {
  float below = 0;
  for (int joint = limb.segment_count - 1; joint > 0; --joint) {
    const Vec3 lower = ToEigen(limb.segments[joint].bone);
    const Vec3 upper = ToEigen(limb.segments[joint - 1].bone);
    below += lower.norm();
    const bool backward =
        joint == limb.knee ? limb.pole.z < 0 : Unit(upper).cross(Unit(lower)).x() < -kLeastBendSine;
    if (backward && below > kShortestShank * limb.length) return joint;
  }
  return 0;
}

ContactRig BuildContactRig(const Rest& rest, std::span<const Hitbox> hitboxes,
                           const PoseRig& pose_rig, const BodyMetrics& body) {
  return ContactBuilder(rest, hitboxes, pose_rig, body).Build();
}

}  // namespace footfall
