// A tick as a history reads it, however it is stored.
#pragma once

#include <cstddef>
#include <span>

#include "core/history/capsule_extent.h"
#include "core/history/pose.h"

namespace footfall {

// Enough of a pose to rule a creature out without reading its joints.
struct PoseSummary {
  CreatureId id = 0;
  const Rig* rig = nullptr;
  Root root;
  CapsuleExtent extent;
  float scale = 1;
  bool cut = false;
};

class PastTick {
 public:
  virtual ~PastTick() = default;

  virtual double time_s() const = 0;
  virtual std::span<const Platform> platforms() const = 0;     // Ordered by id.
  virtual std::span<const PoseSummary> creatures() const = 0;  // Likewise.

  // Of that entry of `creatures`. It may be written into `scratch`.
  virtual const Pose& PoseOf(size_t index, Pose& scratch) const = 0;
};

}  // namespace footfall
