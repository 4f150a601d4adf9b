#include "server/thread_pool.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>

#include "absl/cleanup/cleanup.h"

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

// A caller that found no slot would wait for another's loop to end, so each has one of its own.
struct ThreadPool::Arena {
  explicit Arena(int count)
      : threads(count),
        allowance(tbb::global_control::max_allowed_parallelism,
                  std::max(threads, tbb::info::default_concurrency())),
        tasks(2 * threads - 1, /*reserved_for_masters=*/threads) {}

  const int threads;
  std::atomic<int> callers = 0;
  tbb::global_control allowance;  // Without it, oneTBB starts no more threads than there are cores.
  tbb::task_arena tasks;
};

ThreadPool::ThreadPool(int threads)
    : arena_(std::make_unique<Arena>(threads > 0 ? threads : tbb::info::default_concurrency())) {
  StartWorkers(*this);
}

ThreadPool::~ThreadPool() = default;

int ThreadPool::threads() const { return arena_->threads; }

void ThreadPool::operator()(int count, absl::FunctionRef<void(int)> work) const {
  const int callers = ++arena_->callers;
  const absl::Cleanup leave = [this] { --arena_->callers; };
  // Waking a worker costs more than a small world's tick, and so many callers fill the cores.
  if (count <= 1 || threads() == 1 || callers > threads()) {
    for (int i = 0; i < count; ++i) work(i);
    return;
  }
  // In isolation, a caller that waits for its own tasks takes none of another's.
  arena_->tasks.execute(
      [&] { tbb::this_task_arena::isolate([&] { tbb::parallel_for(0, count, work); }); });
}

}  // namespace footfall
