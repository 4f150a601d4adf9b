// Converts the core's structs between a caller's axes and units and the core's, which are glTF's.
#pragma once

#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "core/codec/interest.h"
#include "core/convention/convention_change.h"
#include "core/convention/spec.h"
#include "core/history/hit.h"
#include "core/history/pose.h"
#include "core/layers/clip.h"
#include "core/terrain/ground.h"

namespace footfall {

// Each says what its struct's fields measure. What is malformed stays so, for its reader to refuse.
void Convert(const ConventionChange& change, Root& root);
void Convert(const ConventionChange& change, Spawn& spawn);
void Convert(const ConventionChange& change, CreatureInput& input);
void Convert(const ConventionChange& change, Platform& platform);
void Convert(const ConventionChange& change, Sample& sample);
void Convert(const ConventionChange& change, Stimulus& stimulus);
void Convert(const ConventionChange& change, TickInputs& inputs);

void Convert(const ConventionChange& change, Pose& pose);  // Its rig stays.
void Convert(const ConventionChange& change, Event& event);
void Convert(const ConventionChange& change, Probe& probe);
void Convert(const ConventionChange& change, ControlResult& result);
void Convert(const ConventionChange& change, RootMotion& motion);

void Convert(const ConventionChange& change, Interest& interest);
void Convert(const ConventionChange& change, Overlay& overlay);
void Convert(const ConventionChange& change, HitCast& cast);
void Convert(const ConventionChange& change, HitOverlap& overlap);
void Convert(const ConventionChange& change, Hit& hit);

void Convert(const ConventionChange& change, Skeleton& skeleton);
void Convert(const ConventionChange& change, Control& control);
void Convert(const ConventionChange& change, Rig& rig);  // Its anatomy stays.
void Convert(const ConventionChange& change, ClipSource& source);
void Convert(const ConventionChange& change, Clip& summary);
void Convert(const ConventionChange& change, GroundPart& part);

inline void Convert(const ConventionChange& change, Transform& transform) {
  change.Position(transform.translation.data());
  change.Rotation(transform.rotation);
  change.Scale(transform.scale.data());
}

template <typename Item>
void Convert(const ConventionChange& change, std::vector<Item>& items) {
  for (Item& item : items) Convert(change, item);
}

// For any of those. In glTF's convention no bit changes.
template <typename Value>
[[nodiscard]] Value ToCore(Convention from, Value value) {
  if (from != Convention::kGltf) Convert({from, ConventionChange::kToCore}, value);
  return value;
}

template <typename Value>
[[nodiscard]] Value FromCore(Convention to, Value value) {
  if (to != Convention::kGltf) Convert({to, ConventionChange::kFromCore}, value);
  return value;
}

// For poses that are read from where they were solved. The first fills `kFloatsPerJoint` a joint.
void CopyJoints(const PoseView& pose, Convention to, std::span<float> packed);
Vec3 ScaleFromCore(Convention to, Vec3 scale);

// The rig as a caller in that convention knows it. A world runs `core_rig` in its place.
std::shared_ptr<const Rig> RigForCaller(std::shared_ptr<const Rig> core_rig, Convention convention);

}  // namespace footfall
