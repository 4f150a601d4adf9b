// Builds again what an archive's pieces describe. It touches nothing but itself and the session
// that it is given.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "proto/archive/pieces.h"
#include "proto/archive/sourced_clip.h"
#include "proto/session/session.h"
#include "proto/wire/clip.h"
#include "proto/wire/ground.h"

namespace footfall {

inline constexpr size_t kMaxArchivedRigs = 4096;
inline constexpr size_t kMaxArchivedClips = 65'536;
inline constexpr size_t kMaxArchivedBytes = size_t{2} << 30;  // Of rigs, clips and state together.

// After an error it is of no further use.
class Unpacker {
 public:
  Unpacker(v1::ArchiveKind kind, PieceSource source) : kind_(kind), source_(std::move(source)) {}

  // Reads as far as the state, and gives the session that was saved.
  absl::StatusOr<Session> Open();

  // Reads as far as the next tick, or the end. New ground on the way goes to `session`.
  absl::StatusOr<std::optional<v1::RecordedTick>> NextTick(Session& session);

  // The rest is of what has been read so far.
  const v1::ArchiveHeader& header() const { return header_; }
  bool same_bits() const { return header_.simulation_version() == kSimulationVersion; }

  // They have the ids that they had when they were saved.
  absl::StatusOr<std::shared_ptr<const Rig>> RigOf(uint64_t id) const;
  absl::StatusOr<std::shared_ptr<const Clip>> ClipOf(uint64_t id) const;
  std::vector<std::shared_ptr<const Rig>> rigs() const;
  std::vector<SourcedClip> clips() const;

  // Appends them to `samples`.
  absl::Status ReadAnswers(const google::protobuf::RepeatedPtrField<v1::Sample>& answers,
                           std::vector<Sample>& samples) const;

  // Any fault but a limit or a newer format means that the archive is damaged.
  absl::Status Blame(absl::string_view part, const absl::Status& fault) const;

 private:
  // Takes in rigs, clips and ground, and gives the first piece that is none of those.
  absl::StatusOr<v1::ArchivePiece> ReadDependencies(Session& session);
  absl::Status AddRig(const v1::ArchivedRig& archived);
  absl::Status AddClip(const v1::ArchivedClip& archived);
  absl::Status AddGround(const v1::ArchivedGround& archived, Session& session);
  absl::StatusOr<SessionState> ReadState(Session& session);
  absl::Status Spend(size_t bytes);

  v1::ArchiveKind kind_;
  PieceSource source_;
  v1::ArchiveHeader header_;
  std::map<uint64_t, std::shared_ptr<const Rig>> rigs_;
  std::map<uint64_t, SourcedClip> clips_;
  ClipAssembler next_clip_;
  GroundAssembler next_ground_;
  size_t bytes_ = 0;
};

}  // namespace footfall
