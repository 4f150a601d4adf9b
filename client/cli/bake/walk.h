// Walks one creature along a course through the service, as a game would.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "client/assets/glb_writer.h"
#include "client/cli/bake/course.h"
#include "client/cli/bake/cues.h"
#include "client/sdk/client.h"

namespace footfall {

inline constexpr size_t kMaxClipBytes = size_t{1} << 30;

struct WalkSettings {
  std::shared_ptr<const Rig> rig;
  float scale = 1;
  double rate_hz = 60;
  std::optional<Point> look_at_m;
  BodyMode mode = BodyMode::kPlaced;  // A steered body chases the course's roots.
  std::optional<BaseLayer> base;
  // If set, the ground stays here, and a probe is answered this many ticks later than it could be.
  std::optional<int> probe_delay;
  // Each is applied in the first tick that ends at or after its time.
  std::vector<ControlCue> cues;
};

struct Walk {
  BakedClip clip;
  std::vector<Event> events;            // On the clip's clock.
  std::map<int, float> least_misses_m;  // Of each control that held a position.
};

// The creature stands at the first root for a while before time 0, so that the clip starts settled.
absl::StatusOr<Walk> WalkCourse(const Client& client, const Course& course,
                                const WalkSettings& settings);

}  // namespace footfall
