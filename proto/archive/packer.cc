#include "proto/archive/packer.h"

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

#include "core/status_macros.h"
#include "proto/archive/archived_rig.h"
#include "proto/wire/clip.h"
#include "proto/wire/ground.h"

namespace footfall {

absl::Status Packer::Open(const v1::ArchiveHeader& header, const CapturedState& captured) {
  v1::ArchivePiece piece;
  *piece.mutable_header() = header;
  piece.mutable_header()->set_format_version(kArchiveFormat);
  piece.mutable_header()->set_simulation_version(kSimulationVersion);
  FOOTFALL_RETURN_IF_ERROR(sink_(piece));
  FOOTFALL_RETURN_IF_ERROR(PackDependencies(captured.uses));
  return PackState(captured.state);
}

void Packer::Resume(std::set<uint64_t> rigs, std::set<uint64_t> clips) {
  rigs_ = std::move(rigs);
  clips_ = std::move(clips);
  ground_.reset();
}

absl::Status Packer::Add(const CapturedTick& captured) {
  FOOTFALL_RETURN_IF_ERROR(PackDependencies(captured.uses));
  v1::ArchivePiece piece;
  v1::RecordedTick& tick = *piece.mutable_tick();
  tick.mutable_inputs()->ParseFromString(captured.request);
  tick.mutable_inputs()->set_tick(captured.tick);
  for (const Sample& answer : captured.hosted_answers) ToProto(answer, *tick.add_hosted_answers());
  const TickHashes& hashes = captured.hashes;
  tick.mutable_creatures()->Assign(hashes.creatures.begin(), hashes.creatures.end());
  tick.mutable_creature_hashes()->Assign(hashes.of_creatures.begin(), hashes.of_creatures.end());
  tick.set_world_hash(hashes.of_world);
  return PutPiece(piece, sink_);
}

absl::Status Packer::PackDependencies(const Dependencies& uses) {
  for (const uint64_t id : uses.rigs) FOOTFALL_RETURN_IF_ERROR(PackRig(id));
  for (const uint64_t id : uses.clips) FOOTFALL_RETURN_IF_ERROR(PackClip(id));
  return PackGround(uses.ground);
}

absl::Status Packer::PackRig(uint64_t id) {
  if (!rigs_.insert(id).second) return absl::OkStatus();
  FOOTFALL_ASSIGN_OR_RETURN(const std::shared_ptr<const Rig> rig, find_rig_(id));
  v1::ArchivePiece piece;
  ToProto(*rig, *piece.mutable_rig());
  return PutPiece(piece, sink_);
}

absl::Status Packer::PackClip(uint64_t id) {
  if (!clips_.insert(id).second) return absl::OkStatus();
  FOOTFALL_ASSIGN_OR_RETURN(const SourcedClip found, find_clip_(id));
  FOOTFALL_RETURN_IF_ERROR(PackRig(found.clip->rig));
  v1::ArchivePiece piece;
  v1::ArchivedClip& clip = *piece.mutable_clip();
  clip.set_id(id);
  clip.set_rig(found.clip->rig);
  std::vector<v1::ClipSource> parts = SplitClip(*found.source);
  for (v1::ClipSource& part : parts) {
    clip.set_last(&part == &parts.back());
    *clip.mutable_source() = std::move(part);
    FOOTFALL_RETURN_IF_ERROR(PutPiece(piece, sink_));
  }
  return absl::OkStatus();
}

absl::Status Packer::PackGround(const std::shared_ptr<const HostedGround>& ground) {
  if (std::exchange(ground_, ground) == ground) return absl::OkStatus();
  v1::ArchivePiece piece;
  if (ground) {
    for (v1::GroundChunk& chunk : SplitGround(ground->source)) {
      *piece.mutable_ground()->mutable_chunk() = std::move(chunk);
      FOOTFALL_RETURN_IF_ERROR(PutPiece(piece, sink_));
    }
  }
  piece.mutable_ground()->clear_chunk();
  piece.mutable_ground()->set_last(true);
  return sink_(piece);
}

absl::Status Packer::PackState(const SessionState& state) {
  constexpr size_t kSnapshotBytesPerPiece = 1 << 20;
  constexpr size_t kAnswersPerPiece = 8192;
  std::string_view snapshot = state.snapshot;
  std::span<const Sample> answers = state.hosted_answers;
  while (!snapshot.empty() || !answers.empty()) {
    v1::ArchivePiece piece;
    v1::ArchivedState& part = *piece.mutable_state();
    part.mutable_snapshot()->assign(snapshot.substr(0, kSnapshotBytesPerPiece));
    snapshot.remove_prefix(part.snapshot().size());
    for (const Sample& answer : answers.first(std::min(answers.size(), kAnswersPerPiece))) {
      ToProto(answer, *part.add_hosted_answers());
    }
    answers = answers.subspan(part.hosted_answers_size());
    part.set_epoch(state.epoch);
    part.set_last(snapshot.empty() && answers.empty());
    FOOTFALL_RETURN_IF_ERROR(sink_(piece));
  }
  return absl::OkStatus();
}

}  // namespace footfall
