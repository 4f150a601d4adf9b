#include "client/sdk/internal/result_reader.h"

#include "absl/strings/str_join.h"
#include "client/sdk/internal/messages.h"
#include "core/status_macros.h"
#include "proto/wire/controls.h"
#include "proto/wire/inputs.h"
#include "proto/wire/outputs.h"

namespace footfall {
namespace {

void ReadAll(const auto& messages, auto& items) {
  items.clear();
  for (const auto& message : messages) items.push_back(FromProto(message));
}

}  // namespace

void ResultReader::NoteRigs(const TickInputs& inputs) {
  for (const Spawn& spawn : inputs.spawns) {
    if (spawn.rig) rigs_.try_emplace(spawn.rig->id, spawn.rig);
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
  return ReadReplication(outputs, result);
}

v1::WantedReplication ResultReader::TakeWantedReplication() {
  return demand_->poses.exchange(false) ? v1::WANTED_REPLICATION_POSES
                                        : v1::WANTED_REPLICATION_PLANS;
}

absl::Status ResultReader::ReadReplication(const v1::TickOutputs& outputs,
                                           TickResult& result) const {
  result.replication = nullptr;
  if (outputs.replication().empty()) return absl::OkStatus();
  FOOTFALL_ASSIGN_OR_RETURN(ReplicationFrame frame,
                            replication::ReadFrame(absl::StrJoin(outputs.replication(), "")));
  frame.convention = convention_;
  frame.demand = demand_;
  result.replication = std::make_shared<const ReplicationFrame>(std::move(frame));
  return absl::OkStatus();
}

absl::Status ResultReader::FindRig(uint64_t id, std::shared_ptr<const Rig>& rig) {
  if (rig != nullptr && rig->id == id) return absl::OkStatus();
  if (!rigs_.contains(id)) {
    FOOTFALL_ASSIGN_OR_RETURN(rig, fetch_rig_(id));
    rigs_[id] = rig;
  }
  rig = rigs_[id];
  return absl::OkStatus();
}

}  // namespace footfall
