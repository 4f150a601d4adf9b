#include "proto/archive/capture.h"

#include <span>

#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "core/layers/clip.h"
#include "core/math/digest.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

// A finder that lists the ids which it has found.
auto Noting(auto find, std::vector<uint64_t>& found) {
  return [find, &found](uint64_t id) {
    auto result = find(id);
    if (result.ok() && (found.empty() || found.back() != id)) found.push_back(id);
    return result;
  };
}

// A spawn that a server's limit refused must fail in a replay too, which has no such limit.
std::string AsItWasApplied(const v1::TickInputs& request, const TickOutputs& outputs) {
  if (request.spawns().empty() || outputs.failures.empty()) return request.SerializeAsString();
  v1::TickInputs applied = request;
  for (const Failure& failure : outputs.failures) {
    absl::string_view message = failure.status.message();
    int index = 0;
    if (absl::IsResourceExhausted(failure.status) && absl::ConsumePrefix(&message, "spawns[") &&
        absl::SimpleAtoi(message.substr(0, message.find(']')), &index)) {
      applied.mutable_spawns(index)->clear_rig();
    }
  }
  return applied.SerializeAsString();
}

}  // namespace

size_t CapturedTick::bytes() const {
  const auto sum = [](const auto&... lists) { return (std::span(lists).size_bytes() + ...); };
  return sizeof *this +
         sum(uses.rigs, uses.clips, request, hosted_answers, hashes.creatures, hashes.of_creatures);
}

Dependencies DependenciesOf(const Session& session) {
  Dependencies uses = {.ground = session.ground()};
  for (const auto& rig : session.world().rigs()) uses.rigs.push_back(rig->id);
  for (const auto& clip : session.world().clips()) uses.clips.push_back(clip->id);
  return uses;
}

CapturedState CaptureState(const Session& session) {
  return {DependenciesOf(session), session.Save()};
}

TickHashes HashTick(const Session& session) {
  const World& world = session.world();
  TickHashes hashes = {.of_creatures = world.CreatureHashes(),
                       .of_world = Digest(world.Save(/*only=*/{}))};
  for (const CreaturePose& pose : session.outputs().poses) hashes.creatures.push_back(pose.id);
  return hashes;
}

absl::StatusOr<CapturedTick> CaptureTick(Session& session, const v1::TickInputs& request,
                                         FindRig find_rig, FindClip find_clip,
                                         ParallelFor parallel_for, const StageWatch& watch) {
  CapturedTick captured = {.uses = {.ground = session.ground()},
                           .hosted_answers = session.hosted_answers()};
  FOOTFALL_RETURN_IF_ERROR(session.Tick(request, Noting(find_rig, captured.uses.rigs),
                                        Noting(find_clip, captured.uses.clips), parallel_for,
                                        watch));
  captured.tick = session.world().tick();
  captured.dt_s = request.dt_s();
  captured.request = AsItWasApplied(request, session.outputs());
  captured.hashes = HashTick(session);
  return captured;
}

}  // namespace footfall
