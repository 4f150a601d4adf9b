#include "proto/session/session.h"

#include <algorithm>
#include <array>
#include <set>

#include "absl/cleanup/cleanup.h"
#include "core/status_macros.h"
#include "proto/wire/controls.h"
#include "proto/wire/fields.h"
#include "proto/wire/outputs.h"

namespace footfall {
namespace {

// "spawns[2" of "spawns[2].rig: ...".
absl::string_view FailedItem(const Failure& failure) {
  const absl::string_view message = failure.status.message();
  return message.substr(0, message.find(']'));
}

}  // namespace

absl::Status Session::Tick(const v1::TickInputs& request, FindRig find_rig, FindClip find_clip,
                           ParallelFor parallel_for, const StageWatch& watch) {
  FOOTFALL_RETURN_IF_ERROR(CheckEpoch(request));
  FOOTFALL_RETURN_IF_ERROR(CheckOrder(request));
  FOOTFALL_RETURN_IF_ERROR(CheckCount("want_states", request.want_states_size(), kMaxWantedStates));
  FOOTFALL_RETURN_IF_ERROR(CheckEnum("pose_format", request.pose_format(), 0, v1::PoseFormat_MAX));
  FOOTFALL_RETURN_IF_ERROR(FromProto(request, find_rig, find_clip, inputs_, unreadable_));
  absl::Cleanup free_if_refused = [this] {  // Nobody is charged for a refused tick's memory.
    inputs_ = TickInputs();
    unreadable_ = std::vector<Failure>();
  };
  // A rig that is only out of reach must not fail alone, or the same tick could give other bits.
  for (const Failure& failure : unreadable_) {
    if (absl::IsUnavailable(failure.status)) return failure.status;
  }
  AddHostedAnswers();
  FOOTFALL_RETURN_IF_ERROR(world_.Step(inputs_, outputs_, parallel_for, watch));
  std::move(free_if_refused).Cancel();

  epoch_ = request.epoch();
  stand_in_.reset();
  ReportUnreadable();
  hosted_answers_.clear();
  if (ground_) AnswerProbes(*ground_->solid, outputs_.probes, hosted_answers_, parallel_for);
  return absl::OkStatus();
}

SharedReply Session::Reply(const v1::TickInputs& request, std::optional<uint64_t> durable_tick) {
  const std::shared_ptr<v1::TickOutputs> kept = replies_.Keep(outputs_.tick, DigestOf(request));
  v1::TickOutputs& reply = *kept;
  reply.set_tick(outputs_.tick);
  reply.set_time_s(outputs_.time_s);
  if (durable_tick) reply.set_durable_tick(*durable_tick);
  for (const CreaturePose& pose : outputs_.poses) {
    ToProto(pose, request.pose_format(), *reply.add_poses());
  }
  for (const Event& event : outputs_.events) ToProto(event, *reply.add_events());
  if (hosted_answers_.empty()) {
    for (const Probe& probe : outputs_.probes) ToProto(probe, *reply.add_probes());
  }
  for (const ControlResult& result : outputs_.controls) ToProto(result, *reply.add_controls());
  for (const RootMotion& motion : outputs_.root_motions) ToProto(motion, *reply.add_root_motions());
  for (const Failure& failure : outputs_.failures) ToProto(failure, *reply.add_failures());
  for (const Platform& platform : world_.platforms()) ToProto(platform, *reply.add_platforms());
  WriteStates(request, reply);
  return kept;
}

bool Session::IsRetry(const v1::TickInputs& request) const {
  return request.tick() != 0 && request.tick() <= world_.tick();
}

absl::StatusOr<SharedReply> Session::ReplyAgain(const v1::TickInputs& request) const {
  FOOTFALL_RETURN_IF_ERROR(CheckEpoch(request));
  absl::StatusOr<SharedReply> reply = replies_.Find(request);
  if (reply.ok()) return reply;
  return absl::Status(reply.status().code(),
                      absl::StrCat(reply.status().message(), "; the next is ", world_.tick() + 1));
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
  FOOTFALL_ASSIGN_OR_RETURN(const uint32_t version, world_.Restore(snapshot, rigs, clips));
  hosted_answers_.clear();
  replies_ = {};
  outputs_ = {};
  stand_in_.reset();
  return version;
}

// A snapshot holds no joints, so a copy of the world takes the shortest of ticks to get some.
absl::Status Session::Load(SessionState state, std::span<const std::shared_ptr<const Rig>> rigs,
                           std::span<const std::shared_ptr<const Clip>> clips,
                           ParallelFor parallel_for) {
  World world;
  World stand_in;
  std::array<absl::Status, 2> restored;
  parallel_for(2, [&](int i) {
    restored[i] = (i == 0 ? world : stand_in).Restore(state.snapshot, rigs, clips).status();
  });
  FOOTFALL_RETURN_IF_ERROR(restored[0]);
  TickOutputs shown;
  FOOTFALL_RETURN_IF_ERROR(stand_in.Step({.dt_s = kMinTickS}, shown, parallel_for));
  world_ = std::move(world);
  replies_ = {};
  epoch_ = state.epoch;
  hosted_answers_ = std::move(state.hosted_answers);
  stand_in_ = std::move(stand_in);
  outputs_ = {.tick = world_.tick(), .time_s = world_.time_s(), .poses = std::move(shown.poses)};
  return absl::OkStatus();
}

void Session::WriteStates(const v1::TickInputs& request, v1::TickOutputs& reply) const {
  if (request.want_state_hash()) reply.set_state_hash(world_.StateHash());
  const std::set<CreatureId> wanted(request.want_states().begin(), request.want_states().end());
  for (const CreatureId id : wanted) {
    if (!std::ranges::binary_search(outputs_.poses, id, {}, &CreaturePose::id)) continue;
    v1::CreatureState& state = *reply.add_states();
    state.set_creature(id);
    state.set_snapshot(world_.Save({id}));
    for (const Probe& probe : std::ranges::equal_range(outputs_.probes, id, {}, &Probe::creature)) {
      ToProto(probe, *state.add_probes());
    }
  }
}

absl::Status Session::CheckEpoch(const v1::TickInputs& request) const {
  if (request.epoch() >= epoch_) return absl::OkStatus();
  return absl::AbortedError(absl::StrCat("epoch: ", request.epoch(), " is stale; a writer with ",
                                         "epoch ", epoch_, " has taken over"));
}

absl::Status Session::CheckOrder(const v1::TickInputs& request) const {
  const uint64_t next = world_.tick() + 1;
  if (request.tick() == 0 || request.tick() == next) return absl::OkStatus();
  if (request.tick() < next) {
    return absl::AlreadyExistsError(
        absl::StrCat("tick: ", request.tick(), " has been applied; the next is ", next));
  }
  return absl::OutOfRangeError(
      absl::StrCat("tick: ", request.tick(), " skips ahead; the next is ", next));
}

// They go after the caller's samples, whose indices failures must keep.
void Session::AddHostedAnswers() {
  std::vector<CreatureId> leaving = inputs_.despawns;
  std::ranges::sort(leaving);
  for (const Sample& answer : hosted_answers_) {
    if (!std::ranges::binary_search(leaving, answer.creature)) inputs_.samples.push_back(answer);
  }
}

// The world has refused the blanks that stood in for these items. Their real faults go instead.
void Session::ReportUnreadable() {
  if (unreadable_.empty()) return;
  std::set<absl::string_view> blanks;
  for (const Failure& failure : unreadable_) blanks.insert(FailedItem(failure));
  std::erase_if(outputs_.failures,
                [&](const Failure& failure) { return blanks.contains(FailedItem(failure)); });
  outputs_.failures.insert(outputs_.failures.begin(), unreadable_.begin(), unreadable_.end());
}

void AnswerProbes(const Ground& ground, const std::vector<Probe>& probes,
                  std::vector<Sample>& samples, ParallelFor parallel_for) {
  constexpr int kProbesPerTask = 64;
  const int count = static_cast<int>(probes.size());
  samples.resize(count);
  parallel_for((count + kProbesPerTask - 1) / kProbesPerTask, [&](int task) {
    const int end = std::min(count, (task + 1) * kProbesPerTask);
    for (int i = task * kProbesPerTask; i < end; ++i) samples[i] = ground.Cast(probes[i]);
  });
}

}  // namespace footfall
