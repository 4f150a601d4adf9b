// Turns a tick's outputs into a result whose poses know their rigs.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <utility>

#include "absl/status/statusor.h"
#include "core/local/tick_result.h"
#include "core/replication/frame.h"
#include "footfall/v1/tick.pb.h"

namespace footfall {

class ResultReader {
 public:
  using FetchRig = std::function<absl::StatusOr<std::shared_ptr<const Rig>>(uint64_t id)>;

  // A rig is fetched only if no spawn has named it, as after taking a world over.
  explicit ResultReader(FetchRig fetch_rig, Convention convention = Convention::kGltf)
      : fetch_rig_(std::move(fetch_rig)), convention_(convention) {}

  void NoteRigs(const TickInputs& inputs);

  // Overwrites `result`, and reuses its memory.
  absl::Status Read(const v1::TickOutputs& outputs, TickResult& result);

  // What the replicators of its results have asked for since the last call.
  v1::WantedReplication TakeWantedReplication();

 private:
  absl::Status ReadReplication(const v1::TickOutputs& outputs, TickResult& result) const;
  absl::Status FindRig(uint64_t id, std::shared_ptr<const Rig>& rig);

  FetchRig fetch_rig_;
  Convention convention_;
  std::shared_ptr<replication::Demand> demand_ = std::make_shared<replication::Demand>();
  std::map<uint64_t, std::shared_ptr<const Rig>> rigs_;
};

}  // namespace footfall
