#include "client/cli/bench/bench_clock.h"

namespace footfall {

void BenchClock::Run(ExtraStage extra_stage, ParallelFor threads, int count,
                     absl::FunctionRef<void(int)> work) {
  threads(count, [&](int task) {
    const auto start = std::chrono::steady_clock::now();
    work(task);
    const std::chrono::nanoseconds took = std::chrono::steady_clock::now() - start;
    extra_stages_ns_[static_cast<int>(extra_stage)] += took.count();
  });
}

std::vector<std::pair<std::string, double>> BenchClock::Totals() const {
  std::vector<std::pair<std::string, double>> totals;
  totals.reserve(kTickStageNames.size() + extra_stages_ns_.size());
  for (size_t i = 0; i < kTickStageNames.size(); ++i)
    totals.emplace_back(kTickStageNames[i], total_ns(i));
  totals.emplace_back("probes_answered", extra_stages_ns_[0].load());
  totals.emplace_back("encoding", extra_stages_ns_[1].load());
  return totals;
}

}  // namespace footfall
