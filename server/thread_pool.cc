#include "server/thread_pool.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>

namespace footfall {
namespace {

// oneTBB starts a worker when it first needs one, and if the system has no thread left by then, it
// throws in the middle of a tick. Tasks that wait for each other make it start them all.
void StartWorkers(const ThreadPool& pool) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(200);
  std::mutex mutex;
  std::condition_variable all_started;
  int missing = pool.threads();
  pool(pool.threads(), [&](int /*task*/) {
    std::unique_lock lock(mutex);
    if (--missing == 0) all_started.notify_all();
    all_started.wait_until(lock, deadline, [&] { return missing == 0; });
  });
}

}  // namespace

struct ThreadPool::Arena {
  explicit Arena(int threads)
      : allowance(tbb::global_control::max_allowed_parallelism,
                  std::max(threads, tbb::info::default_concurrency())),
        tasks(threads) {}

  tbb::global_control allowance;  // Without it, oneTBB starts no more threads than there are cores.
  tbb::task_arena tasks;
};

ThreadPool::ThreadPool(int threads)
    : arena_(std::make_unique<Arena>(threads > 0 ? threads : tbb::info::default_concurrency())) {
  StartWorkers(*this);
}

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
