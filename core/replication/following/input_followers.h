// Sets on a creature what its authority's game has set. What does not fit its rig is left out.
#pragma once

#include <optional>
#include <vector>

#include "core/replication/following/following.h"
#include "core/replication/format/input_records.h"
#include "core/replication/format/walk_records.h"

namespace footfall::replication {

void TakeStyle(const Received& received, const Following& following);
Inbox::Retry TakeControl(const Received& received, const Following& following);
void TakeChannel(const Received& received, const Following& following);
void TakeFlinch(const Received& received, const Following& following);

class ClipsFollower {
 public:
  // These two fail while a clip is missing.
  static absl::Status TakeBase(const Received& received, const Following& following);
  static absl::Status TakeAction(const Received& received, const Following& following);

  void TakePhase(const Received& received, const Following& following);
  Inbox::Retry TakeFoot(const Received& received, const Following& following);

  void Follow(const Following& following);

 private:
  PhaseRecord phase_;
  std::optional<double> phase_s_;
  std::vector<std::optional<ClipFootPlan>> feet_;  // Local to their platforms.
};

}  // namespace footfall::replication
