// Which of a world's records a watcher wants in its frames.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "core/math/types.h"
#include "core/world/outputs.h"

namespace footfall {

// A ball in the world. A creature enters when its root is inside, and leaves a tenth further out.
struct Region {
  Point centre_m = Point::Zero();  // While `around` is not in the world.
  double radius_m = 0;
  CreatureId around = 0;  // Carries the centre on its root.
};

// What frames say of each creature, beside its pose.
struct OverlayChoice {
  bool probes = false;
  bool footholds = false;
  bool gaze = false;
  bool contacts = false;
  bool effectors = false;
  bool controls = false;  // Those that are held, and the channels that are set.

  bool any() const { return probes || footholds || gaze || contacts || effectors || controls; }
};

// What a creature has in mind. Only the parts that the interest chose are filled in.
struct Overlay {
  CreatureId creature = 0;
  std::vector<Probe> probes;
  Inspection inspection;  // Footholds, gaze, effectors and controls.
  Gait gait = Gait::kAuto;
  uint32_t planted_legs = 0;
};

// With neither a region nor creatures, every creature is in view.
struct Interest {
  // Nothing if the creature is out of view. `creatures` must be in order, and those are at no
  // distance.
  std::optional<float> DistanceTo(CreatureId id, const Point& from_centre_m,
                                  bool was_in_view) const {
    constexpr double kLeavingReach = 1.1;  // So that one on the border does not flicker.
    if (std::ranges::binary_search(creatures, id) || (!region && creatures.empty())) return 0;
    const double square_m = from_centre_m.squaredNorm();
    const double reach_m = region ? region->radius_m * (was_in_view ? kLeavingReach : 1) : 0;
    if (!region || square_m > reach_m * reach_m) return std::nullopt;
    return static_cast<float>(std::sqrt(square_m));
  }

  // How many frames come due between two times. They lie on the world's clock, so all who have one
  // rate are sent the same ticks.
  uint64_t FramesBetween(double from_s, double to_s) const;

  std::optional<Region> region;
  std::vector<CreatureId> creatures;  // In view wherever they are.
  double max_rate_hz = 0;             // On the world's clock. Zero means every tick.
  OverlayChoice overlays;
};

absl::Status CheckInterest(const Interest& interest);

}  // namespace footfall
