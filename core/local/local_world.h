// A world in the caller's process, which knows rigs and clips by id as a server does.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string_view>

#include "core/creature_file/creature_assets.h"
#include "core/local/grounded_world.h"
#include "core/math/convention.h"
#include "core/skeleton/clip_source.h"

namespace footfall {

// One thread at a time may use it. All that goes in and comes out is in its convention.
class LocalWorld {
 public:
  explicit LocalWorld(Convention convention) : convention_(convention) {}

  absl::StatusOr<std::shared_ptr<const Rig>> RegisterRig(const Skeleton& skeleton,
                                                         const RigSpec& spec);
  absl::StatusOr<std::shared_ptr<const Clip>> RegisterClip(const Rig& rig,
                                                           const ClipSource& source);

  // Takes them as `LoadCreatureFile` gives them, and gives them as those two calls would.
  CreatureAssets Register(const CreatureAssets& built);

  absl::Status UploadGround(std::span<const GroundPart> parts);

  // Overwrites all of `result` but `state_hash` and `lost_s`, and reuses its memory.
  absl::Status Tick(TickInputs inputs, TickResult& result,
                    std::span<const CreatureId> wanted_states = {},
                    ParallelFor parallel_for = RunSerially);

  // The snapshot's rigs and clips must have been registered.
  absl::Status Restore(std::string_view snapshot);

  // Whether that would take the state's snapshot, and then have its creature.
  absl::Status Check(const CreatureState& state) const;

  const World& world() const { return grounded_.world; }

 private:
  std::shared_ptr<const Rig> Keep(std::shared_ptr<const Rig> rig);
  std::shared_ptr<const Clip> Keep(const std::shared_ptr<const Clip>& clip);
  absl::Status FindClips(CreatureInput& input) const;
  void ReadPose(const CreaturePose& solved, Pose& pose) const;

  Convention convention_;
  std::map<uint64_t, std::shared_ptr<const Rig>> rigs_;    // As the caller knows them.
  std::map<uint64_t, std::shared_ptr<const Clip>> clips_;  // As the world plays them.
  GroundedWorld grounded_;
};

}  // namespace footfall
