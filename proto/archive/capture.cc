#include "proto/archive/capture.h"

#include <span>

#include "core/layers/clip.h"
#include "core/math/digest.h"

namespace footfall {
namespace {

Dependencies AssetsNamedIn(const TickInputs& inputs) {
  Dependencies uses;
  const auto note = [](const auto& asset, std::vector<uint64_t>& ids) {
    if (asset && (ids.empty() || ids.back() != asset->id)) ids.push_back(asset->id);
  };
  for (const Spawn& spawn : inputs.spawns) note(spawn.rig, uses.rigs);
  for (const CreatureInput& input : inputs.creatures) {
    if (input.base) {
      for (const BaseClip& entry : input.base->clips) note(entry.clip, uses.clips);
    }
    for (const Action& action : input.actions) note(action.clip, uses.clips);
  }
  return uses;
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

CapturedTick CaptureTick(const Session& session) {
  const TickInputs& inputs = session.inputs();
  const auto own_samples = static_cast<int>(session.own_sample_count());
  v1::TickInputs request;
  ToProto(inputs, request);
  request.mutable_samples()->DeleteSubrange(own_samples, request.samples_size() - own_samples);
  request.set_epoch(session.epoch());
  CapturedTick captured = {
      .uses = AssetsNamedIn(inputs),
      .tick = session.world().tick(),
      .dt_s = inputs.dt_s,
      .request = request.SerializeAsString(),
      .hosted_answers = {inputs.samples.begin() + own_samples, inputs.samples.end()},
      .hashes = HashTick(session)};
  captured.uses.ground = session.ground();
  return captured;
}

}  // namespace footfall
