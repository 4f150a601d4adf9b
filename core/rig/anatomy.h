#pragma once

#include <functional>
#include <memory>

#include "core/rig/backbone.h"
#include "core/rig/body_metrics.h"
#include "core/rig/handles.h"
#include "core/rig/joint_map.h"
#include "core/rig/pose_rig.h"
#include "core/rig/procedures.h"
#include "core/rig/rig.h"
#include "core/rig/tread.h"
#include "core/skeleton/clip_source.h"

namespace footfall {

// What each half of the tick needs of a rig.
struct Anatomy {
  BodyMetrics metrics;  // At a scale of 1.
  Handles handles;
  JointMap joints;
  std::vector<Tread> treads;
  PoseRig pose_rig;
  Procedures procedures;
  Backbone backbone;

  // A rig in an engine's convention has only these: the same rig in the core's convention, which is
  // simulated in its place, and the way to bring a clip into that.
  std::shared_ptr<const Rig> core_rig;
  std::function<ClipSource(ClipSource)> clip_to_core;
};

// The rig that a world runs for this one.
inline const std::shared_ptr<const Rig>& SimulatedRig(const std::shared_ptr<const Rig>& rig) {
  return rig && rig->anatomy && rig->anatomy->core_rig ? rig->anatomy->core_rig : rig;
}

inline absl::Status CheckBuilt(const Rig& rig) {
  if (rig.anatomy) return absl::OkStatus();
  return absl::FailedPreconditionError(
      "rig: it was never built, or comes from a server that is newer than this library");
}

}  // namespace footfall
