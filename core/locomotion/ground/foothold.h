// A place for a sole, and the search for one.
#pragma once

#include <cstdint>
#include <optional>

#include "core/locomotion/ground/ground_cache.h"
#include "core/math/extremes.h"

namespace footfall {

enum class Footing : uint8_t { kGuessed, kConfirmed, kNone };

struct Foothold {
  bool operator==(const Foothold&) const = default;

  // A platform may have tipped it on its side.
  Vec3 gradient() const { return Horizontal(normal) / -Max(normal.y(), 0.1f); }

  void Visit(auto& field) {
    field("point", point_m);
    field("normal", normal, kUnitLength);
    field("yaw", yaw_rad);
    field("shift", shift_m);
    field("tread", tread_m);
    field("creep", creep_m);
    field("unsure_side", unsure_side);
    field("surface", surface);
    field("platform", platform);
    field("footing", footing, Footing::kNone);
    field("among_steps", among_steps);
    field("heel_overhangs", heel_overhangs);
    field("toe_overhangs", toe_overhangs);
  }

  Point point_m = Point::Zero();  // Under the sole's middle.
  Vec3 normal = Vec3::UnitY();
  float yaw_rad = 0;
  float shift_m = 0;  // How far forward of the wish it was moved, to keep off an edge.
  float tread_m = 0;  // From edge to edge of its stair, along the foot. Zero if it is on none.
  // If only skin that partly follows the shin is borne, the foot must move this far for each radian
  // that the shin leans, to hold that skin still.
  float creep_m = 0;
  // 1 or -1 if it tilts to the left or right, and no probe has shown ground there.
  float unsure_side = 0;
  uint32_t surface = 0;
  PlatformId platform = kNoPlatform;
  Footing footing = Footing::kGuessed;
  bool among_steps = false;
  bool heel_overhangs = false;
  bool toe_overhangs = false;
};

struct FootholdWish {
  Line line;  // Through the place that the gait wants, the way that the foot points.
  float yaw_rad = 0;
  float max_shift_m = 0;
  float earlier_shift_m = 0;  // What a foot in the air is already heading for,
  float commitment = 0;       // and from 0 to 1, how late it is to change that.
  // For two legs on steps: the other foot's height above the line, and which steps from it to shun.
  float partner_m = 0;
  bool shuns_same_stair = false;
  bool shuns_two_stairs = false;
};

// The best place near the wish for the whole sole. Nothing if the ground cache does not reach
// there.
std::optional<Foothold> FindFoothold(const GroundCache& ground_cache, const FootholdWish& wish,
                                     const Sole& sole, float leg_m);

}  // namespace footfall
