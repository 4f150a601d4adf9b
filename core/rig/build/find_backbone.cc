#include "core/rig/build/find_backbone.h"

#include <algorithm>
#include <set>

#include "core/math/plain.h"
#include "core/math/rotation.h"

namespace footfall {
namespace {

constexpr size_t kFewestLinks = 5;
constexpr float kLongHeights = 3;
constexpr int kFewestRanks = 5;
constexpr float kLongWheelbaseLegs = 2.5f;
constexpr size_t kFewestLegLinks = 4;
constexpr float kSteepestLink = 0.3f;  // The cosine of its slope. A steeper one faces no way.

// The body comes last.
std::vector<int> UpToTheBody(int bone, const PoseRig& pose_rig) {
  std::vector<int> path;
  for (; bone != kNoBone; bone = pose_rig.carriers[bone]) path.push_back(bone);
  return path;
}

// The trunk's bone that carries the foremost or the hindmost leg.
int CarrierAt(float end, const PoseRig& pose_rig, const BodyMetrics& body) {
  if (body.legs.empty()) return 0;
  const auto leg = std::ranges::max_element(
      body.legs, {}, [&](const LegMetrics& one) { return end * one.hip_m.z(); });
  return pose_rig.legs[leg - body.legs.begin()].carrier;
}

// The tip of the longest tail, unless the hind legs hang from somewhere else.
int HindEnd(const PoseRig& pose_rig, const BodyMetrics& body) {
  const int hips = CarrierAt(-1, pose_rig, body);
  std::vector<int> longest = UpToTheBody(hips, pose_rig);
  for (const BendLink& link : pose_rig.tails) {
    std::vector<int> path = UpToTheBody(link.bone, pose_rig);
    if (path.size() > longest.size() && std::ranges::count(path, hips) > 0) longest.swap(path);
  }
  return longest.front();
}

void Measure(const PoseRig& pose_rig, Backbone& backbone) {
  std::vector<Backbone::Link>& links = backbone.links;
  Quat straighten = Quat::Identity();
  for (size_t i = 0; i + 1 < links.size(); ++i) {
    const Vec3 forwards = ToEigen(pose_rig.rest_positions[links[i].bone]) -
                          ToEigen(pose_rig.rest_positions[links[i + 1].bone]);
    const float level_m = Horizontal(forwards).norm();
    if (level_m > kSteepestLink * forwards.norm()) {
      straighten = Yaw(-Atan2(forwards.x(), forwards.z()));
    }
    links[i].straighten = straighten;
    links[i + 1].along_m = links[i].along_m + level_m;
  }
}

int LinkAbove(int bone, const PoseRig& pose_rig, const Backbone& backbone) {
  for (const int above : UpToTheBody(bone, pose_rig)) {
    const auto link = std::ranges::find(backbone.links, above, &Backbone::Link::bone);
    if (link != backbone.links.end()) return static_cast<int>(link - backbone.links.begin());
  }
  return backbone.pivot;
}

bool IsLong(const Backbone& backbone, size_t leg_links, const BodyMetrics& body) {
  if (backbone.links.size() < kFewestLinks || backbone.length_m() < body.leg_m) return false;
  if (body.legs.empty()) return backbone.length_m() > kLongHeights * body.top_m;
  return body.ranks >= kFewestRanks && body.wheelbase_m > kLongWheelbaseLegs * body.leg_m &&
         !body.steps.reactive && leg_links >= kFewestLegLinks;
}

}  // namespace

Backbone FindBackbone(const PoseRig& pose_rig, const BodyMetrics& body) {
  const int head = pose_rig.gaze.empty() ? CarrierAt(1, pose_rig, body) : pose_rig.gaze[0].joint;
  std::vector<int> front = UpToTheBody(head, pose_rig);
  std::vector<int> hind = UpToTheBody(HindEnd(pose_rig, body), pose_rig);
  while (front.size() > 1 && hind.size() > 1 && front.end()[-2] == hind.end()[-2]) {
    front.pop_back();
    hind.pop_back();
  }
  Backbone backbone = {.head_z_m = pose_rig.rest_positions[head].z,
                       .pivot = static_cast<int>(front.size()) - 1};
  front.insert(front.end(), hind.rbegin() + 1, hind.rend());
  for (const int bone : front) backbone.links.push_back({bone});
  Measure(pose_rig, backbone);
  std::set<int> leg_links;
  for (size_t leg = 0; leg < body.legs.size(); ++leg) {
    const int index = LinkAbove(pose_rig.legs[leg].carrier, pose_rig, backbone);
    const Backbone::Link& link = backbone.links[index];
    leg_links.insert(index);
    backbone.leg_alongs_m.push_back(link.along_m + pose_rig.rest_positions[link.bone].z -
                                    body.legs[leg].hip_m.z());
  }
  return IsLong(backbone, leg_links.size(), body) ? backbone : Backbone();
}

}  // namespace footfall
