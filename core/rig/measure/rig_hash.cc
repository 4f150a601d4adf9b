#include "core/rig/measure/rig_hash.h"

#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "core/math/hash.h"

namespace footfall {
namespace {

class RigHasher {
 public:
  template <typename... Values>
  void AddAll(const Values&... values) {
    (Add(values), ...);
  }

  uint64_t hash() const { return hash_; }

 private:
  template <typename T>
    requires std::is_scalar_v<T>
  void Add(T value) {
    hash_ = HashBytes({reinterpret_cast<const char*>(&value), sizeof value}, hash_);
  }
  template <typename T>
  void Add(const std::optional<T>& value) {
    Add(value.has_value());
    if (value) Add(*value);
  }
  template <typename T>
  void Add(const std::vector<T>& values) {
    Add(uint64_t{values.size()});
    for (const T& value : values) Add(value);
  }
  void Add(const std::string& text) {
    Add(uint64_t{text.size()});
    hash_ = HashBytes(text, hash_);
  }
  void Add(const Vec3& v) { AddAll(v.x(), v.y(), v.z()); }
  void Add(const Quat& q) { AddAll(q.x(), q.y(), q.z(), q.w()); }
  void Add(const Joint& joint) {
    const Transform& rest = joint.rest_local;
    AddAll(joint.name, joint.parent, rest.translation, rest.rotation, rest.scale, joint.skin_local,
           joint.skin_give);
  }
  void Add(const ChainSpec& chain) { Add(chain.joints); }
  void Add(const LegSpec& leg) {
    AddAll(leg.joints, leg.toe, leg.detached_foot, leg.twist_joints, leg.foot_kind,
           leg.knee_direction);
  }

  uint64_t hash_ = HashBytes("");
};

}  // namespace

uint64_t HashRig(const Skeleton& skeleton, const RigSpec& spec) {
  RigHasher hasher;
  hasher.AddAll(skeleton.joints, spec.up, spec.forward, spec.body, spec.spine, spec.neck, spec.head,
                spec.eyes, spec.legs, spec.arms, spec.ears, spec.tails, spec.omit);
  hasher.AddAll(spec.gait.stride, spec.gait.lift, spec.gait.bob, spec.gait.arm_swing,
                spec.gait.toe_break_deg);
  hasher.AddAll(spec.gaze.range_legs, spec.gaze.max_yaw_deg, spec.gaze.max_pitch_deg);
  return hasher.hash();
}

}  // namespace footfall
