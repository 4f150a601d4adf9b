// The bytes of each kind of record: a message of store.proto, in a Zstandard frame with a checksum.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "server/worlds/initial_state.h"
#include "server/worlds/library.h"

namespace footfall {

std::string RecordOf(const Rig& rig);
std::string RecordOf(const SourcedClip& clip);
std::string RecordOf(const HostedGround& ground);
std::string RecordOf(const store::v1::UnloadedWorld& mark);

// OUT_OF_RANGE if it is too large, and INTERNAL if it would not load.
absl::StatusOr<std::string> RecordOf(WorldCheckpoint checkpoint, const Assets& uses,
                                     uint64_t ground_number);

// Each gives DATA_LOSS if the bytes are not those that were written.
absl::StatusOr<SharedRig> ReadRigRecord(const std::string& bytes);
absl::StatusOr<SourcedClip> ReadClipRecord(const std::string& bytes, uint64_t id, Library& library);
absl::StatusOr<std::shared_ptr<const HostedGround>> ReadGroundRecord(const std::string& bytes);
absl::StatusOr<store::v1::Checkpoint> ReadCheckpointRecord(const std::string& bytes);
absl::StatusOr<store::v1::UnloadedWorld> ReadUnloadedRecord(const std::string& bytes);

// It has no ground yet.
absl::StatusOr<InitialState> InitialStateFrom(store::v1::Checkpoint checkpoint, Library& library,
                                              ParallelFor threads);

}  // namespace footfall
