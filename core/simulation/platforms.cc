#include "core/simulation/platforms.h"

#include <algorithm>

namespace footfall {
namespace {

// In doubles, so that rounding does not add up over the ticks of a long ride.
Eigen::Matrix3d AxesOf(const Platform& platform) {
  return platform.rotation.cast<double>().normalized().toRotationMatrix();
}

}  // namespace

Root WorldRoot(const Root& root, const Platform& platform) {
  const float twist_rad = TwistOf(platform.rotation);
  return {platform.position_m + AxesOf(platform) * root.position_m,
          WrapAngle(root.yaw_rad + twist_rad), kNoPlatform,
          Reframed(root.tilt, Vec3::UnitY(), twist_rad)};
}

std::span<const PlatformMove> Platforms::Update(std::span<const Platform> poses) {
  moves_.clear();
  if (poses.empty()) return {};
  before_ = platforms_;
  for (const Platform& pose : poses) {
    const auto place = std::ranges::lower_bound(platforms_, pose.id, {}, &Platform::id);
    if (place != platforms_.end() && place->id == pose.id) {
      *place = pose;
    } else {
      platforms_.insert(place, pose);
    }
  }
  for (const Platform& was : before_) {
    const Platform& now = *Find(was.id);
    if (now.position_m == was.position_m && now.rotation == was.rotation) continue;
    moves_.push_back({.id = now.id,
                      .from_m = was.position_m,
                      .to_m = now.position_m,
                      .turn = AxesOf(now) * AxesOf(was).transpose(),
                      .yaw_rad = TwistOf(now.rotation) - TwistOf(was.rotation)});
  }
  return moves_;
}

std::span<const PlatformMove> Platforms::Remove(std::span<const PlatformId> ids) {
  moves_.clear();
  for (const PlatformId id : ids) {
    if (std::erase_if(platforms_, [&](const Platform& platform) { return platform.id == id; }) >
        0) {
      moves_.push_back({.id = id, .removed = true});
    }
  }
  std::ranges::sort(moves_, {}, &PlatformMove::id);
  return moves_;
}

const Platform* Platforms::Find(PlatformId id) const {
  if (id == kNoPlatform) return nullptr;
  const auto found = std::ranges::lower_bound(platforms_, id, {}, &Platform::id);
  return found != platforms_.end() && found->id == id ? &*found : nullptr;
}

Root Platforms::ToWorld(const Root& root) const {
  const Platform* platform = Find(root.platform);
  if (platform == nullptr) return root;
  const Root world = WorldRoot(root, *platform);
  return {world.position_m, world.yaw_rad, root.platform, world.tilt};
}

Root Platforms::ToLocal(const Root& root) const {
  const Platform* platform = Find(root.platform);
  if (platform == nullptr) return root;
  const float twist_rad = TwistOf(platform->rotation);
  return {AxesOf(*platform).transpose() * (root.position_m - platform->position_m),
          WrapAngle(root.yaw_rad - twist_rad), root.platform,
          Reframed(root.tilt, Vec3::UnitY(), -twist_rad)};
}

Sample Platforms::ToWorld(Sample sample) const {
  if (const Platform* platform = Find(sample.platform)) {
    sample.point_m = platform->position_m + AxesOf(*platform) * sample.point_m;
    sample.normal = platform->rotation.normalized() * sample.normal;
  }
  return sample;
}

CommandedStep Platforms::ToWorld(CommandedStep step) const {
  if (const Platform* platform = Find(step.platform)) {
    step.position_m = platform->position_m + AxesOf(*platform) * step.position_m;
    step.rotation = platform->rotation.normalized() * step.rotation;
  }
  return step;
}

Event Platforms::ToLocal(Event event) const {
  if (const Platform* platform = Find(event.platform)) {
    const Root local = ToLocal(Root{event.position_m, event.yaw_rad, event.platform});
    event.position_m = local.position_m;
    event.yaw_rad = local.yaw_rad;
    event.normal = platform->rotation.normalized().conjugate() * event.normal;
  }
  return event;
}

}  // namespace footfall
