// A world's evolving state as bytes: "FOOTSNAP", the format's version, the simulation's version,
// the fields of archive.h, and a checksum of all that.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "core/simulation/state.h"
#include "core/world/world.h"

namespace footfall {

inline constexpr uint32_t kSnapshotFormat = 1;

// `slots` are those of the creatures to keep, ordered by id.
SnapshotDraft DraftSnapshot(const WorldState& world, std::span<const CreatureSlot> slots,
                            ParallelFor parallel_for = RunSerially);

// Of what a snapshot would keep of the creature.
uint64_t HashCreature(const CreatureSlot& slot);

// Fills an empty world, and returns the simulation version that wrote the snapshot.
absl::StatusOr<uint32_t> ReadSnapshot(std::string_view snapshot,
                                      std::span<const std::shared_ptr<const Rig>> rigs,
                                      std::span<const std::shared_ptr<const Clip>> clips,
                                      WorldState& world);

}  // namespace footfall
