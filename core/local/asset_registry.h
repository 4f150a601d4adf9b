// The rigs and clips that a caller has registered in its own process, by id.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "core/creature_file/creature_assets.h"
#include "core/local/tick_result.h"
#include "core/math/convention.h"
#include "core/skeleton/clip_source.h"

namespace footfall {

// All that goes in and comes out is in its convention.
class AssetRegistry {
 public:
  explicit AssetRegistry(Convention convention) : convention_(convention) {}

  absl::StatusOr<std::shared_ptr<const Rig>> RegisterRig(const Skeleton& skeleton,
                                                         const RigSpec& spec);
  absl::StatusOr<std::shared_ptr<const Clip>> RegisterClip(const Rig& rig,
                                                           const ClipSource& source);

  // Takes them as `LoadCreatureFile` gives them, and gives them as those two calls would.
  CreatureAssets Register(const CreatureAssets& built);

  // As a world takes them.
  absl::StatusOr<std::shared_ptr<const Rig>> FindRig(uint64_t id) const;
  absl::StatusOr<std::shared_ptr<const Clip>> FindClip(uint64_t id) const;
  std::vector<std::shared_ptr<const Rig>> rigs() const;
  std::vector<std::shared_ptr<const Clip>> clips() const;

  // Each puts those in the place of the caller's, which need only have their ids.
  absl::Status FindRig(Spawn& spawn) const;
  absl::Status FindClips(CreatureInput& input) const;

  // Copies a world's outputs for the caller, without their probes, and reuses the memory.
  void Read(const TickOutputs& outputs, std::span<const Platform> platforms,
            TickResult& result) const;

 private:
  std::shared_ptr<const Rig> Keep(std::shared_ptr<const Rig> rig);
  std::shared_ptr<const Clip> Keep(const std::shared_ptr<const Clip>& clip);

  Convention convention_;
  std::map<uint64_t, std::shared_ptr<const Rig>> rigs_;    // As the caller knows them.
  std::map<uint64_t, std::shared_ptr<const Clip>> clips_;  // As the world plays them.
};

}  // namespace footfall
