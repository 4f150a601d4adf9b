// Hands a creature each plan for a foot when its time has come.
#pragma once

#include <vector>

#include "core/replication/following/event_queue.h"
#include "core/replication/following/following.h"
#include "core/replication/format/walk_records.h"

namespace footfall::replication {

class StepFollower {
 public:
  void Take(const Received& received, const Following& following, EventQueue& events);
  void HandOver(const Following& following);

  // For a creature that has been stepping by itself.
  void Resume(const Following& following);

 private:
  // Its foothold is local to its platform.
  struct Step {
    Stamp name = -1;
    Version version;
    StepPlan plan;
  };

  double DueOf(const Step& step, float dt_s) const;
  bool TryToGive(const Step& step, const Following& following);
  void SettleDoubts(const Following& following);

  double next_due_s_ = 0;
  std::vector<Step> waiting_;  // Oldest first.
  std::vector<Step> given_;    // The last of each leg.
};

}  // namespace footfall::replication
