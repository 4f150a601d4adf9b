#include "client/cli/bench/stage_clock.h"

namespace footfall {

void StageClock::Enter(TickStage stage) const {
  thread_local TickStage current = TickStage::kNone;
  thread_local Clock::time_point since;
  const Clock::time_point now = Clock::now();
  if (current != TickStage::kNone) Charge(stages_ns_[static_cast<int>(current)], now - since);
  current = stage;
  since = now;
}

void StageClock::Run(Chore chore, ParallelFor threads, int count,
                     absl::FunctionRef<void(int)> work) {
  threads(count, [&](int task) {
    const Clock::time_point start = Clock::now();
    work(task);
    Charge(chores_ns_[static_cast<int>(chore)], Clock::now() - start);
  });
}

std::vector<std::pair<std::string, double>> StageClock::Totals() const {
  std::vector<std::pair<std::string, double>> totals;
  totals.reserve(stages_ns_.size() + chores_ns_.size());
  for (size_t i = 0; i < stages_ns_.size(); ++i) {
    totals.emplace_back(kTickStageNames[i], stages_ns_[i].load());
  }
  totals.emplace_back("probes_answered", chores_ns_[0].load());
  totals.emplace_back("encoding", chores_ns_[1].load());
  return totals;
}

void StageClock::Charge(Total& total_ns, Clock::duration time) {
  total_ns.fetch_add(std::chrono::nanoseconds(time).count(), std::memory_order_relaxed);
}

}  // namespace footfall
