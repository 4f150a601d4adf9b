#include "client/godot/native/ground.h"

#include "client/godot/native/direct_calls.h"

namespace footfall::godot {
namespace {

constexpr size_t kMaxPlatforms = 4096;  // The library's limit. Any more count as still ground.
constexpr uint32_t kTagsPerCleaning = 1024;
// Godot Physics sinks a sphere that is swept farther, and then gives it any normal. It is a ray.
constexpr float kLongestSweepRadii = 50;

Variant CastRay(const Physics& physics, const Vec3& from, const Vec3& to, uint32_t mask) {
  physics.ray.Call("set_from"_name, from);
  physics.ray.Call("set_to"_name, to);
  physics.ray.Call("set_collision_mask"_name, mask);
  return physics.space.Call("intersect_ray"_name, physics.ray);
}

bool CanMove(const Variant& collider) {
  return collider.Call("is_class"_name, "PhysicsBody3D") &&
         collider.Call("get_class"_name).Text() != "StaticBody3D";
}

// Where a hit's body is to the physics server, which can be a tick away from where its node is.
Affine BodyTransform(const Variant& hit) {
  constexpr int kBodyStateTransform = 0;
  const Variant server = api.get_singleton(&"PhysicsServer3D"_name);
  return WithoutScale(
      server.Call("body_get_state"_name, hit.Get("rid"_name), kBodyStateTransform).Transform());
}

}  // namespace

FootfallSample Ground::Answer(const Physics& physics, const FootfallProbe& probe, uint32_t mask,
                              bool as_sphere) {
  const Vec3 from = FromC(probe.origin_m);
  const Vec3 direction = FromC(probe.direction);
  const Variant hit =
      as_sphere && probe.length_m < kLongestSweepRadii * probe.radius_m
          ? physics.world.Call("_sweep"_name, physics.space, from, Vec3(probe.length_m * direction),
                               probe.radius_m, mask)
          : CastRay(physics, from, from + (probe.length_m + probe.radius_m) * direction, mask);
  FootfallSample sample = footfall_sample_for(&probe);
  if (!hit) return sample;
  Vec3 point = hit.Get("position"_name).Vector();
  Vec3 normal = hit.Get("normal"_name).Vector();
  if (normal.dot(direction) > 0) normal = -normal;  // The back of a triangle.
  sample.contact = normal.isZero() ? FOOTFALL_CONTACT_STARTED_INSIDE : FOOTFALL_CONTACT_HIT;
  sample.surface = TagOf(hit);
  if (platforms_.contains(sample.surface)) {
    const Affine to_body = BodyTransform(hit).inverse(Eigen::Isometry);
    point = to_body * point;
    normal = to_body.linear() * normal;
    sample.platform = sample.surface;
  }
  sample.point_m = ToPoint(point);
  sample.normal = ToC(normal);
  return sample;
}

std::optional<Ground::Floor> Ground::FindFloor(const Physics& physics, const Vec3& point,
                                               const Vec3& up, float reach, uint32_t mask) {
  const Variant hit = CastRay(physics, point + reach * up, point - reach * up, mask);
  if (!hit) return std::nullopt;
  const uint32_t tag = TagOf(hit);
  return Floor{up.dot(point - hit.Get("position"_name).Vector()),
               platforms_.contains(tag) ? tag : 0};
}

uint32_t Ground::TagOf(const Variant& hit) {
  const ObjectId id = hit.Get("collider_id"_name).Int();
  if (const auto known = tags_.find(id); known != tags_.end()) return known->second;
  Object collider = api.find_object(id);
  if (!collider) return 0;
  const uint32_t tag = ++last_tag_;
  if (tag % kTagsPerCleaning == 0) ForgetFreedColliders();
  tags_[id] = tag;
  colliders_[tag] = id;
  if (platforms_.size() < kMaxPlatforms && CanMove(collider) && IsInsideTree(collider)) {
    Platform& platform = platforms_[tag];
    platform.shown = platform.smooth = WithoutScale(ShownTransform(collider));
    platform.motion.Reset(platform.shown);
    SendPlatform(tag, platform);
  }
  return tag;
}

void Ground::ForgetFreedColliders() {
  std::erase_if(tags_, [](const auto& entry) { return !api.find_object(entry.first); });
  std::erase_if(colliders_, [](const auto& entry) { return !api.find_object(entry.second); });
}

void Ground::SendPlatform(uint32_t tag, const Platform& platform) {
  const FootfallPlatform placed = {sizeof placed, tag, ToPoint(platform.shown.translation()),
                                   ToC(platform.shown).rotation};
  footfall_world_set_platform(world_, &placed);
}

void Ground::EndTick() {
  for (auto& [tag, platform] : platforms_) {
    Object body = NodeInTree(colliders_[tag]);
    if (body && !IsInterpolated(body)) platform.motion.EndTick(WithoutScale(ShownTransform(body)));
  }
}

void Ground::MovePlatforms(float tick_fraction) {
  for (auto entry = platforms_.begin(); entry != platforms_.end();) {
    auto& [tag, platform] = *entry;
    Object body = NodeInTree(colliders_[tag]);
    if (!body) {
      footfall_world_remove_platform(world_, tag);
      tags_.erase(colliders_[tag]);
      colliders_.erase(tag);
      entry = platforms_.erase(entry);
      continue;
    }
    platform.shown = WithoutScale(ShownTransform(body));
    platform.smooth = platform.motion.Smooth(platform.shown, tick_fraction);
    SendPlatform(tag, platform);
    ++entry;
  }
}

const Ground::Platform* Ground::FindPlatform(uint32_t tag) const {
  const auto found = platforms_.find(tag);
  return found == platforms_.end() ? nullptr : &found->second;
}

Variant Ground::Collider(uint32_t tag) const {
  const auto found = colliders_.find(tag);
  return found == colliders_.end() ? Variant() : Variant::FromId(found->second);
}

}  // namespace footfall::godot
