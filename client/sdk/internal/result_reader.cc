#include "client/sdk/internal/result_reader.h"

#include "core/status_macros.h"
#include "proto/wire/controls.h"
#include "proto/wire/inputs.h"
#include "proto/wire/outputs.h"

namespace footfall {
namespace {

void ReadPose(const v1::CreaturePose& message, Pose& pose) {
  pose.id = message.id();
  pose.root = FromProto(message.root());
  pose.scale = message.scale();
  const float* floats = message.joints().data();
  pose.joints.assign(floats, floats + message.joints_size());
  pose.scales.clear();
  for (int i = 0; i + 3 <= message.scales_size(); i += 3) {
    pose.scales.emplace_back(message.scales().data() + i);
  }
  pose.gait = static_cast<Gait>(message.gait());
  pose.planted_legs = message.planted_legs();
  pose.missed_by_m = message.missed_by_m();
  pose.cut = message.cut();
}

void ReadAll(const auto& messages, auto& items) {
  items.clear();
  for (const auto& message : messages) items.push_back(FromProto(message));
}

}  // namespace

void ResultReader::NoteRigs(const TickInputs& inputs) {
  for (const Spawn& spawn : inputs.spawns) {
    if (spawn.rig) rigs_.try_emplace(spawn.rig->hash, spawn.rig);
  }
}

absl::Status ResultReader::Read(const v1::TickOutputs& outputs, TickResult& result) {
  result.tick = outputs.tick();
  result.time_s = outputs.time_s();
  result.poses.resize(outputs.poses_size());
  for (int i = 0; i < outputs.poses_size(); ++i) {
    FOOTFALL_RETURN_IF_ERROR(FindRig(outputs.poses(i).rig(), result.poses[i].rig));
    ReadPose(outputs.poses(i), result.poses[i]);
  }
  result.events.clear();
  for (const v1::Event& message : outputs.events()) {
    // A newer server may have kinds of event that this SDK lacks.
    if (const auto event = FromProto(message); event.ok()) result.events.push_back(*event);
  }
  ReadAll(outputs.platforms(), result.platforms);
  ReadAll(outputs.probes(), result.probes);
  ReadAll(outputs.controls(), result.controls);
  ReadAll(outputs.root_motions(), result.root_motions);
  ReadAll(outputs.failures(), result.failures);
  result.states.clear();
  for (const v1::CreatureState& state : outputs.states()) {
    result.states.push_back({state.creature(), result.time_s, state.snapshot()});
    ReadAll(state.probes(), result.states.back().probes);
  }
  result.state_hash.reset();
  if (outputs.has_state_hash()) result.state_hash = outputs.state_hash();
  return absl::OkStatus();
}

absl::Status ResultReader::FindRig(uint64_t hash, std::shared_ptr<const Rig>& rig) {
  if (rig != nullptr && rig->hash == hash) return absl::OkStatus();
  if (!rigs_.contains(hash)) {
    FOOTFALL_ASSIGN_OR_RETURN(rig, fetch_rig_(hash));
    rigs_[hash] = rig;
  }
  rig = rigs_[hash];
  return absl::OkStatus();
}

}  // namespace footfall
