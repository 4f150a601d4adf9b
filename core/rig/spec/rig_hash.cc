#include "core/rig/spec/rig_hash.h"

#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "core/math/hash.h"
#include "core/rig/spec/spec_fields.h"

namespace footfall {
namespace {

class RigHasher {
 public:
  template <typename... Values>
  void AddAll(const Values&... values) {
    (Add(values), ...);
  }

  void operator()(const char* /*name*/, const auto& value, auto... /*most*/) { Add(value); }

  // Stored snapshots name rigs by the hash that they have without this list.
  void operator()(const char* /*name*/, const std::vector<HitboxSpec>& hitboxes, int /*most*/) {
    if (!hitboxes.empty()) Add(hitboxes);
  }

  // Likewise without all but the first five fields of this.
  void operator()(const char* /*name*/, const GaitSpec& gait) {
    AddAll(gait.stride, gait.lift, gait.bob, gait.arm_swing, gait.toe_break_deg);
    RigHasher whole;
    RigHasher first_five;
    whole.Add(gait);
    first_five.Add(GaitSpec{gait.stride, gait.lift, gait.bob, gait.arm_swing, gait.toe_break_deg});
    if (whole.hash() != first_five.hash()) Add(whole.hash());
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
  void Add(const Quat& q) { AddAll(q.x(), q.y(), q.z(), q.w()); }
  void Add(const Joint& joint) {
    const Transform& rest = joint.rest_local;
    AddAll(joint.name, joint.parent, rest.translation, rest.rotation, rest.scale, joint.skin_local,
           joint.skin_give);
  }
  template <typename Spec>
    requires requires(const Spec& spec, RigHasher& hasher) { ForEachField(spec, hasher); }
  void Add(const Spec& spec) {
    ForEachField(spec, *this);
  }

  uint64_t hash_ = HashBytes("");
};

}  // namespace

uint64_t HashRig(const Skeleton& skeleton, const RigSpec& spec) {
  RigHasher hasher;
  hasher.AddAll(skeleton.joints, spec);
  return hasher.hash();
}

}  // namespace footfall
