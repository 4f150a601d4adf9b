// A world's moving frames, and the way into and out of each.
#pragma once

#include <span>
#include <vector>

#include "core/locomotion/root/riding.h"
#include "core/world/inputs.h"
#include "core/world/outputs.h"

namespace footfall {

class Platforms {
 public:
  // Returns how those that were already here have moved, ordered by id.
  std::span<const PlatformMove> Update(std::span<const Platform> poses);
  std::span<const PlatformMove> Remove(std::span<const PlatformId> ids);

  std::span<const Platform> all() const { return platforms_; }  // Ordered by id.
  const Platform* Find(PlatformId id) const;
  bool Knows(PlatformId id) const { return id == kNoPlatform || Find(id) != nullptr; }

  // Each keeps the platform's id, and changes the frame of the rest.
  Root ToWorld(const Root& root) const;
  Root ToLocal(const Root& root) const;
  Sample ToWorld(Sample sample) const;
  CommandedStep ToWorld(CommandedStep step) const;
  Event ToLocal(Event event) const;

 private:
  std::vector<Platform> platforms_;
  std::vector<Platform> before_;
  std::vector<PlatformMove> moves_;
};

}  // namespace footfall
