#include "server/store/records.h"

#include <zstd.h>

#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/simulation/snapshot/check_snapshot.h"
#include "core/status_macros.h"
#include "proto/archive/archived_rig.h"
#include "proto/wire/clip.h"
#include "proto/wire/fields.h"

namespace footfall {
namespace {

constexpr size_t kMaxRecordBytes = 999'000'000;  // Within the limits of SQLite and of Protobuf.
constexpr int kCompressionLevel = -1;

std::string Sealed(const google::protobuf::MessageLite& message) {
  const std::string plain = message.SerializeAsString();
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> packer(ZSTD_createCCtx(),
                                                                    ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(packer.get(), ZSTD_c_compressionLevel, kCompressionLevel);
  ZSTD_CCtx_setParameter(packer.get(), ZSTD_c_checksumFlag, 1);
  const size_t room = ZSTD_compressBound(plain.size());
  const auto packed = std::make_unique_for_overwrite<char[]>(room);
  return {packed.get(),
          ZSTD_compress2(packer.get(), packed.get(), room, plain.data(), plain.size())};
}

template <typename Message>
absl::StatusOr<Message> Unsealed(std::string_view bytes) {
  const size_t size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
  if (size <= kMaxRecordBytes) {
    const auto plain = std::make_unique_for_overwrite<char[]>(size);
    Message message;
    if (ZSTD_decompress(plain.get(), size, bytes.data(), bytes.size()) == size &&
        message.ParseFromArray(plain.get(), static_cast<int>(size)))
      return message;
  }
  return absl::DataLossError("its checksum does not match");
}

absl::Status CheckWouldLoad(std::string_view snapshot, const Assets& uses) {
  std::vector<SharedClip> clips;
  clips.reserve(uses.clips.size());
  for (const SourcedClip& sourced : uses.clips) clips.push_back(sourced.clip);
  const absl::Status status = CheckSnapshot(snapshot, uses.rigs, clips);
  if (status.ok()) return absl::OkStatus();
  return absl::InternalError(absl::StrCat("the checkpoint would not load: ", status.message()));
}

absl::Status RestoreReply(const store::v1::Reply& stored, Session& session) {
  v1::TickOutputs reply;
  if (!reply.ParseFromString(stored.outputs()))
    return absl::DataLossError("a reply cannot be read");
  *session.replies().Keep(reply.tick(), stored.inputs_digest()) = reply;
  return absl::OkStatus();
}

void WriteKeptEvents(const EventBatch& batch, store::v1::KeptEvents& stored) {
  for (const EventBatch::Entry& entry : batch.entries) {
    store::v1::KeptEvent& event = *stored.add_events();
    event.set_number(entry.number);
    event.set_creature(entry.creature);
    ToProto(entry.world_m, *event.mutable_world_m());
    event.set_event(entry.bytes);
  }
}

EventHistory EventHistoryIn(const store::v1::Checkpoint& checkpoint) {
  EventHistory history = {checkpoint.event_history(), checkpoint.last_event()};
  for (const store::v1::KeptEvents& stored : checkpoint.kept_events()) {
    auto batch = std::make_shared<EventBatch>();
    for (const store::v1::KeptEvent& event : stored.events())
      batch->entries.push_back(
          {event.number(), event.creature(), FromProto(event.world_m()), event.event()});
    if (!batch->entries.empty()) history.kept.push_back(std::move(batch));
  }
  return history;
}

}  // namespace

std::string RecordOf(const Rig& rig) {
  v1::ArchivedRig record;
  ToProto(rig, record);
  return Sealed(record);
}

std::string RecordOf(const SourcedClip& clip) {
  store::v1::Clip record;
  record.set_rig(clip.clip->rig);
  for (v1::ClipSource& piece : SplitClip(*clip.source)) *record.add_pieces() = std::move(piece);
  return Sealed(record);
}

std::string RecordOf(const HostedGround& ground) { return Sealed(ground.source); }

std::string RecordOf(const store::v1::UnloadedWorld& mark) { return Sealed(mark); }

absl::StatusOr<std::string> RecordOf(WorldCheckpoint checkpoint, const Assets& uses,
                                     uint64_t ground_number) {
  store::v1::Checkpoint record;
  WriteSettings(checkpoint.settings, *record.mutable_header());
  record.mutable_header()->set_simulation_version(kSimulationVersion);
  record.mutable_rigs()->Assign(checkpoint.uses.rigs.begin(), checkpoint.uses.rigs.end());
  record.mutable_clips()->Assign(checkpoint.uses.clips.begin(), checkpoint.uses.clips.end());
  record.set_ground(ground_number);
  v1::ArchivedState& state = *record.mutable_state();
  state.set_snapshot(std::exchange(checkpoint.snapshot, nullptr)());
  FOOTFALL_RETURN_IF_ERROR(CheckWouldLoad(state.snapshot(), uses));
  state.set_epoch(checkpoint.info.epoch());
  for (const Sample& answer : checkpoint.hosted_answers)
    ToProto(answer, *state.add_hosted_answers());
  for (const KeptReply& kept : checkpoint.replies) {
    store::v1::Reply& reply = *record.add_replies();
    reply.set_inputs_digest(kept.digest);
    reply.set_outputs(kept.reply->SerializeAsString());
  }
  record.set_last_event(checkpoint.events.last);
  record.set_event_history(checkpoint.events.id);
  for (const auto& batch : checkpoint.events.kept)
    WriteKeptEvents(*batch, *record.add_kept_events());
  *record.mutable_lobby() = std::move(checkpoint.lobby);
  record.mutable_recordings()->Assign(checkpoint.recordings.begin(), checkpoint.recordings.end());
  if (record.ByteSizeLong() <= kMaxRecordBytes) return Sealed(record);
  return absl::OutOfRangeError("the world is too large for a checkpoint of 1 GB");
}

absl::StatusOr<SharedRig> ReadRigRecord(const std::string& bytes) {
  FOOTFALL_ASSIGN_OR_RETURN(const auto record, Unsealed<v1::ArchivedRig>(bytes));
  return BuildArchivedRig(record);
}

absl::StatusOr<SourcedClip> ReadClipRecord(const std::string& bytes, uint64_t id,
                                           Library& library) {
  FOOTFALL_ASSIGN_OR_RETURN(const auto record, Unsealed<store::v1::Clip>(bytes));
  FOOTFALL_ASSIGN_OR_RETURN(const SharedRig rig, library.FindRig(record.rig()));
  ClipAssembler assembler;
  for (const v1::ClipSource& piece : record.pieces())
    FOOTFALL_RETURN_IF_ERROR(assembler.Add(piece));
  return BuildSourcedClip(*rig, assembler.source(), id);
}

absl::StatusOr<std::shared_ptr<const HostedGround>> ReadGroundRecord(const std::string& bytes) {
  FOOTFALL_ASSIGN_OR_RETURN(auto record, Unsealed<v1::Ground>(bytes));
  return BuildHostedGround(std::move(record));
}

absl::StatusOr<store::v1::Checkpoint> ReadCheckpointRecord(const std::string& bytes) {
  return Unsealed<store::v1::Checkpoint>(bytes);
}

absl::StatusOr<store::v1::UnloadedWorld> ReadUnloadedRecord(const std::string& bytes) {
  return Unsealed<store::v1::UnloadedWorld>(bytes);
}

absl::StatusOr<InitialState> InitialStateFrom(store::v1::Checkpoint checkpoint, Library& library,
                                              ParallelFor threads) {
  std::vector<SharedRig> rigs;
  std::vector<SharedClip> clips;
  for (const uint64_t id : checkpoint.rigs()) {
    FOOTFALL_ASSIGN_OR_RETURN(rigs.emplace_back(), library.FindRig(id));
  }
  for (const uint64_t id : checkpoint.clips()) {
    FOOTFALL_ASSIGN_OR_RETURN(clips.emplace_back(), library.FindClip(id));
  }
  v1::ArchivedState& stored = *checkpoint.mutable_state();
  SessionState state = {std::move(*stored.mutable_snapshot()), stored.epoch()};
  FOOTFALL_RETURN_IF_ERROR(ReadList("hosted_answers", stored.hosted_answers(), kMaxSamplesPerTick,
                                    FromProto, state.hosted_answers));

  InitialState initial = {
      .settings = SettingsIn(checkpoint.header()),
      .lobby = checkpoint.lobby(),
      .events = EventHistoryIn(checkpoint),
      .recordings = {checkpoint.recordings().begin(), checkpoint.recordings().end()}};
  FOOTFALL_RETURN_IF_ERROR(initial.session.Load(std::move(state), rigs, clips, threads));
  for (const store::v1::Reply& reply : checkpoint.replies())
    FOOTFALL_RETURN_IF_ERROR(RestoreReply(reply, initial.session));
  return initial;
}

}  // namespace footfall
