#include "proto/session/session.h"

#include <algorithm>
#include <array>

#include "absl/cleanup/cleanup.h"
#include "core/convention/convert.h"
#include "core/replication/frame.h"
#include "core/status_macros.h"
#include "proto/wire/controls.h"
#include "proto/wire/fields.h"
#include "proto/wire/outputs.h"

namespace footfall {

absl::Status Session::Tick(const v1::TickInputs& request, FindRig find_rig, FindClip find_clip,
                           ParallelFor parallel_for, const StageWatch& watch,
                           Convention convention) {
  FOOTFALL_RETURN_IF_ERROR(CheckEpoch(request));
  FOOTFALL_RETURN_IF_ERROR(CheckOrder(request));
  FOOTFALL_RETURN_IF_ERROR(CheckCount("want_states", request.want_states_size(), kMaxWantedStates));
  FOOTFALL_RETURN_IF_ERROR(CheckEnum("pose_format", request.pose_format(), 0, v1::PoseFormat_MAX));
  FOOTFALL_RETURN_IF_ERROR(
      CheckEnum("want_replication", request.want_replication(), 0, v1::WantedReplication_MAX));
  std::vector<Failure> unreadable;
  FOOTFALL_RETURN_IF_ERROR(
      FromProto(request, find_rig, find_clip, inputs_, unreadable, convention));
  FOOTFALL_RETURN_IF_ERROR(Step(unreadable, parallel_for, watch));
  epoch_ = request.epoch();
  return absl::OkStatus();
}

absl::Status Session::TickForPlayers(TickInputs inputs, std::span<const Failure> refused,
                                     ParallelFor parallel_for, const StageWatch& watch) {
  inputs_ = std::move(inputs);
  return Step(refused, parallel_for, watch);
}

SharedReply Session::Reply(const v1::TickInputs& request, std::optional<uint64_t> durable_tick,
                           Convention convention) {
  const auto write = [convention](const auto& items, auto* messages) {
    for (const auto& item : items) ToProto(FromCore(convention, item), *messages->Add());
  };
  const TickOutputs& outputs = grounded_.outputs;
  const auto kept = replies_.Keep(outputs.tick, DigestOf(request, convention));
  v1::TickOutputs& reply = *kept;
  reply.set_tick(outputs.tick);
  reply.set_time_s(outputs.time_s);
  if (durable_tick) reply.set_durable_tick(*durable_tick);
  if (request.want_state_hash()) reply.set_state_hash(world().StateHash());
  for (const CreaturePose& pose : outputs.poses) {
    ToProto(pose, request.pose_format(), convention, *reply.add_poses());
  }
  write(outputs.events, reply.mutable_events());
  write(grounded_.open_probes(), reply.mutable_probes());
  write(outputs.controls, reply.mutable_controls());
  write(outputs.root_motions, reply.mutable_root_motions());
  write(world().platforms(), reply.mutable_platforms());
  for (const Failure& failure : outputs.failures) ToProto(failure, *reply.add_failures());
  for (CreatureState& state : grounded_.States(AsSpan(request.want_states()))) {
    v1::CreatureState& message = *reply.add_states();
    message.set_creature(state.creature);
    message.set_snapshot(std::move(state.snapshot));
    write(state.probes, message.mutable_probes());
  }
  WriteReplication(request.want_replication(), reply);
  return kept;
}

void Session::WriteReplication(v1::WantedReplication wanted, v1::TickOutputs& reply) {
  constexpr size_t kChunkBytes = size_t{256} << 10;
  if (wanted == v1::WANTED_REPLICATION_UNSPECIFIED) return replication_.reset();
  if (!replication_) replication_.emplace();
  const std::shared_ptr<const ReplicationFrame> frame = replication_->Encode(world(), outputs());
  if (wanted == v1::WANTED_REPLICATION_POSES) frame->demand->poses = true;
  const std::string bytes = replication::WriteFrame(*frame);
  for (size_t at = 0; at < bytes.size(); at += kChunkBytes)
    reply.add_replication(bytes.substr(at, kChunkBytes));
}

bool Session::IsRetry(const v1::TickInputs& request) const {
  return request.tick() != 0 && request.tick() <= world().tick();
}

absl::StatusOr<SharedReply> Session::ReplyAgain(const v1::TickInputs& request,
                                                Convention convention) const {
  FOOTFALL_RETURN_IF_ERROR(CheckEpoch(request));
  absl::StatusOr<SharedReply> reply = replies_.Find(request, convention);
  if (reply.ok()) return reply;
  return absl::Status(reply.status().code(),
                      absl::StrCat(reply.status().message(), "; the next is ", world().tick() + 1));
}

absl::Status Session::Claim(absl::FunctionRef<absl::Status(uint64_t epoch)> commit) {
  if (epoch_ == UINT64_MAX) return absl::FailedPreconditionError("epoch: it cannot be raised");
  FOOTFALL_RETURN_IF_ERROR(commit(epoch_ + 1));
  ++epoch_;
  return absl::OkStatus();
}

absl::StatusOr<uint32_t> Session::Restore(std::string_view snapshot,
                                          std::span<const std::shared_ptr<const Rig>> rigs,
                                          std::span<const std::shared_ptr<const Clip>> clips) {
  FOOTFALL_ASSIGN_OR_RETURN(const uint32_t version, grounded_.Restore(snapshot, rigs, clips));
  replies_ = {};
  stand_in_.reset();
  return version;
}

// A snapshot holds no joints, so a copy of the world takes the shortest of ticks to get some.
absl::Status Session::Load(SessionState state, std::span<const std::shared_ptr<const Rig>> rigs,
                           std::span<const std::shared_ptr<const Clip>> clips,
                           ParallelFor parallel_for) {
  World loaded;
  World stand_in;
  std::array<absl::Status, 2> restored;
  parallel_for(2, [&](int i) {
    restored[i] = (i == 0 ? loaded : stand_in).Restore(state.snapshot, rigs, clips).status();
  });
  FOOTFALL_RETURN_IF_ERROR(restored[0]);
  TickOutputs shown;
  FOOTFALL_RETURN_IF_ERROR(stand_in.Step({.dt_s = kMinTickS}, shown, parallel_for));
  grounded_.outputs = {
      .tick = loaded.tick(), .time_s = loaded.time_s(), .poses = std::move(shown.poses)};
  grounded_.world = std::move(loaded);
  grounded_.answers = std::move(state.hosted_answers);
  replies_ = {};
  epoch_ = state.epoch;
  stand_in_ = std::move(stand_in);
  return absl::OkStatus();
}

void Session::SetGround(std::shared_ptr<const HostedGround> ground) {
  grounded_.ground = ground ? ground->solid : nullptr;
  ground_ = std::move(ground);
}

absl::Status Session::CheckEpoch(const v1::TickInputs& request) const {
  if (request.epoch() >= epoch_) return absl::OkStatus();
  return absl::AbortedError(absl::StrCat("epoch: ", request.epoch(), " is stale; a writer with ",
                                         "epoch ", epoch_, " has taken over"));
}

absl::Status Session::CheckOrder(const v1::TickInputs& request) const {
  const uint64_t next = world().tick() + 1;
  if (request.tick() == 0 || request.tick() == next) return absl::OkStatus();
  if (request.tick() < next) {
    return absl::AlreadyExistsError(
        absl::StrCat("tick: ", request.tick(), " has been applied; the next is ", next));
  }
  return absl::OutOfRangeError(
      absl::StrCat("tick: ", request.tick(), " skips ahead; the next is ", next));
}

absl::Status Session::Step(std::span<const Failure> refused, ParallelFor parallel_for,
                           const StageWatch& watch) {
  // Nobody is charged for a refused tick's memory.
  absl::Cleanup free_if_refused = [this] { inputs_ = TickInputs(); };
  // A rig that is only out of reach must not fail alone, or the same tick could give other bits.
  for (const Failure& failure : refused) {
    if (absl::IsUnavailable(failure.status)) return failure.status;
  }
  own_sample_count_ = inputs_.samples.size();
  FOOTFALL_RETURN_IF_ERROR(grounded_.Step(inputs_, refused, parallel_for, watch));
  std::move(free_if_refused).Cancel();
  stand_in_.reset();
  return absl::OkStatus();
}

}  // namespace footfall
