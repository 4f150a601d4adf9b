#include "server/thread_pool.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>

namespace footfall {

struct ThreadPool::Arena {
  explicit Arena(int threads)
      : allowance(tbb::global_control::max_allowed_parallelism,
                  std::max(threads, tbb::info::default_concurrency())),
        tasks(threads) {}

  tbb::global_control allowance;  // Without it, oneTBB starts no more threads than there are cores.
  tbb::task_arena tasks;
};

ThreadPool::ThreadPool(int threads)
    : arena_(std::make_unique<Arena>(threads > 0 ? threads : tbb::info::default_concurrency())) {}

ThreadPool::~ThreadPool() = default;

int ThreadPool::threads() const { return arena_->tasks.max_concurrency(); }

void ThreadPool::operator()(int count, absl::FunctionRef<void(int)> work) const {
  if (count <= 1 || threads() == 1) {  // Waking a worker costs more than a small world's tick.
    for (int i = 0; i < count; ++i) work(i);
    return;
  }
  arena_->tasks.execute([&] { tbb::parallel_for(0, count, work); });
}

}  // namespace footfall
