#include "proto/archive/capture.h"

#include <span>

#include "core/layers/clip.h"
#include "core/math/hash.h"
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

}  // namespace

size_t CapturedTick::bytes() const {
  const auto sum = [](const auto&... lists) { return (std::span(lists).size_bytes() + ...); };
  return sizeof *this +
         sum(uses.rigs, uses.clips, request, hosted_answers, hashes.creatures, hashes.of_creatures);
}

CapturedState CaptureState(const Session& session) {
  CapturedState captured = {.uses = {.ground = session.ground()}, .state = session.Save()};
  for (const auto& rig : session.world().rigs()) captured.uses.rigs.push_back(rig->hash);
  for (const auto& clip : session.world().clips()) captured.uses.clips.push_back(clip->hash);
  return captured;
}

TickHashes HashTick(const Session& session) {
  const World& world = session.world();
  TickHashes hashes = {.of_creatures = world.CreatureHashes(),
                       .of_world = HashBytes(world.Save(/*only=*/{}))};
  for (const CreaturePose& pose : session.outputs().poses) hashes.creatures.push_back(pose.id);
  return hashes;
}

absl::StatusOr<CapturedTick> CaptureTick(Session& session, const v1::TickInputs& request,
                                         FindRig find_rig, FindClip find_clip,
                                         ParallelFor parallel_for) {
  CapturedTick captured = {.uses = {.ground = session.ground()},
                           .hosted_answers = session.hosted_answers()};
  FOOTFALL_RETURN_IF_ERROR(session.Tick(request, Noting(find_rig, captured.uses.rigs),
                                        Noting(find_clip, captured.uses.clips), parallel_for));
  captured.tick = session.world().tick();
  captured.dt_s = request.dt_s();
  captured.request = request.SerializeAsString();
  captured.hashes = HashTick(session);
  return captured;
}

}  // namespace footfall
