#include "proto/archive/unpacker.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "core/status_macros.h"
#include "proto/archive/archived_rig.h"
#include "proto/wire/fields.h"

namespace footfall {
namespace {

absl::Status CheckRoomFor(absl::string_view things, size_t held, size_t most) {
  if (held < most) return absl::OkStatus();
  return absl::ResourceExhaustedError(
      absl::StrCat("an archive may hold at most ", most, " ", things));
}

}  // namespace

absl::StatusOr<Session> Unpacker::Open() {
  FOOTFALL_ASSIGN_OR_RETURN(const v1::ArchivePiece first, source_());
  FOOTFALL_RETURN_IF_ERROR(CheckFirstPiece(kind_, first));
  header_ = first.header();

  Session session;
  FOOTFALL_ASSIGN_OR_RETURN(SessionState state, ReadState(session));
  std::vector<std::shared_ptr<const Clip>> built;
  built.reserve(clips_.size());
  for (const auto& [id, sourced] : clips_) built.push_back(sourced.clip);
  FOOTFALL_RETURN_IF_ERROR(Blame("its state", session.Load(std::move(state), rigs(), built)));
  return session;
}

absl::StatusOr<std::optional<v1::RecordedTick>> Unpacker::NextTick(Session& session) {
  FOOTFALL_ASSIGN_OR_RETURN(v1::ArchivePiece piece, ReadDependencies(session));
  if (piece.has_end()) return std::nullopt;
  if (piece.has_tick() && kind_ == v1::ARCHIVE_KIND_RECORDING) {
    return std::move(*piece.mutable_tick());
  }
  return DamagedArchive(kind_, "a piece after its state is out of place");
}

absl::StatusOr<std::shared_ptr<const Rig>> Unpacker::RigOf(uint64_t id) const {
  const auto found = rigs_.find(id);
  if (found != rigs_.end()) return found->second;
  return absl::NotFoundError(absl::StrCat("no rig ", id));
}

absl::StatusOr<std::shared_ptr<const Clip>> Unpacker::ClipOf(uint64_t id) const {
  const auto found = clips_.find(id);
  if (found != clips_.end()) return found->second.clip;
  return absl::NotFoundError(absl::StrCat("no clip ", id));
}

std::vector<std::shared_ptr<const Rig>> Unpacker::rigs() const {
  std::vector<std::shared_ptr<const Rig>> all;
  all.reserve(rigs_.size());
  for (const auto& [id, rig] : rigs_) all.push_back(rig);
  return all;
}

std::vector<SourcedClip> Unpacker::clips() const {
  std::vector<SourcedClip> all;
  all.reserve(clips_.size());
  for (const auto& [id, clip] : clips_) all.push_back(clip);
  return all;
}

absl::Status Unpacker::ReadAnswers(const Repeated<v1::Sample>& answers,
                                   std::vector<Sample>& samples) const {
  return Blame("its ground",
               ReadList("hosted_answers", answers, kMaxSamplesPerTick, FromProto, samples));
}

absl::Status Unpacker::Blame(absl::string_view part, const absl::Status& fault) const {
  if (fault.ok() || absl::IsResourceExhausted(fault) || absl::IsFailedPrecondition(fault)) {
    return fault;
  }
  const absl::string_view how = absl::StripPrefix(fault.message(), "the snapshot is damaged: ");
  return DamagedArchive(kind_, absl::StrCat(part, ": ", how));
}

absl::StatusOr<v1::ArchivePiece> Unpacker::ReadDependencies(Session& session) {
  while (true) {
    FOOTFALL_ASSIGN_OR_RETURN(v1::ArchivePiece piece, TakePiece(kind_, source_));
    if (piece.has_rig()) {
      FOOTFALL_RETURN_IF_ERROR(Blame(absl::StrCat("rig ", piece.rig().id()), AddRig(piece.rig())));
    } else if (piece.has_clip()) {
      FOOTFALL_RETURN_IF_ERROR(
          Blame(absl::StrCat("clip ", piece.clip().id()), AddClip(piece.clip())));
    } else if (piece.has_ground()) {
      FOOTFALL_RETURN_IF_ERROR(Blame("its ground", AddGround(piece.ground(), session)));
    } else {
      return piece;
    }
  }
}

absl::Status Unpacker::AddRig(const v1::ArchivedRig& archived) {
  if (rigs_.contains(archived.id())) return FieldError("id", "given twice");
  FOOTFALL_RETURN_IF_ERROR(CheckRoomFor("rigs", rigs_.size(), kMaxArchivedRigs));
  FOOTFALL_RETURN_IF_ERROR(Spend(archived.ByteSizeLong()));
  FOOTFALL_ASSIGN_OR_RETURN(rigs_[archived.id()], BuildArchivedRig(archived));
  return absl::OkStatus();
}

absl::Status Unpacker::AddClip(const v1::ArchivedClip& archived) {
  if (archived.id() == 0 || clips_.contains(archived.id())) {
    return FieldError("id", "zero, or given twice");
  }
  FOOTFALL_RETURN_IF_ERROR(CheckRoomFor("clips", clips_.size(), kMaxArchivedClips));
  FOOTFALL_RETURN_IF_ERROR(next_clip_.Add(archived.source()));
  if (!archived.last()) return absl::OkStatus();
  FOOTFALL_ASSIGN_OR_RETURN(const std::shared_ptr<const Rig> rig, RigOf(archived.rig()));
  FOOTFALL_ASSIGN_OR_RETURN(const SourcedClip clip,
                            BuildSourcedClip(*rig, next_clip_.source(), archived.id()));
  next_clip_ = {};
  clips_[archived.id()] = clip;
  return Spend(clip.bytes());
}

absl::Status Unpacker::AddGround(const v1::ArchivedGround& archived, Session& session) {
  if (archived.has_chunk()) FOOTFALL_RETURN_IF_ERROR(next_ground_.Add(archived.chunk()));
  if (!archived.last()) return absl::OkStatus();
  FOOTFALL_ASSIGN_OR_RETURN(auto ground,
                            BuildHostedGround(std::exchange(next_ground_, {}).Finish()));
  session.SetGround(std::move(ground));
  return absl::OkStatus();
}

absl::StatusOr<SessionState> Unpacker::ReadState(Session& session) {
  SessionState state;
  while (true) {
    FOOTFALL_ASSIGN_OR_RETURN(const v1::ArchivePiece piece, ReadDependencies(session));
    if (!piece.has_state()) return DamagedArchive(kind_, "its state is missing");
    const v1::ArchivedState& part = piece.state();
    FOOTFALL_RETURN_IF_ERROR(
        Spend(part.snapshot().size() + part.hosted_answers_size() * sizeof(Sample)));
    state.snapshot += part.snapshot();
    FOOTFALL_RETURN_IF_ERROR(ReadAnswers(part.hosted_answers(), state.hosted_answers));
    state.epoch = part.epoch();
    if (part.last()) return state;
  }
}

absl::Status Unpacker::Spend(size_t bytes) {
  bytes_ += bytes;
  return CheckRoomFor("MiB of rigs, clips and state", bytes_ >> 20, kMaxArchivedBytes >> 20);
}

}  // namespace footfall
