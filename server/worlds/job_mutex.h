// A mutex for which a thread need not wait: it can leave a job, which the holder runs before it
// lets go. Threads that serve many worlds use that, so that one world's long tick holds up no
// other.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <utility>
#include <vector>

namespace footfall {

class JobMutex {
 public:
  void lock() {
    std::unique_lock lock(mutex_);
    freed_.wait(lock, [this] { return Take(); });
  }

  bool try_lock_until(std::chrono::steady_clock::time_point deadline) {
    std::unique_lock lock(mutex_);
    return freed_.wait_until(lock, deadline, [this] { return Take(); });
  }

  void unlock() {
    std::unique_lock lock(mutex_);
    while (!jobs_.empty()) {
      const std::vector<std::function<void()>> jobs = std::exchange(jobs_, {});
      lock.unlock();
      for (const std::function<void()>& job : jobs) job();
      lock.lock();
    }
    held_ = false;
    freed_.notify_one();
  }

  // Runs `job` under the mutex: now if that is free, and otherwise on the thread that holds it.
  void Post(std::function<void()> job) {
    std::unique_lock lock(mutex_);
    jobs_.push_back(std::move(job));
    if (!Take()) return;
    lock.unlock();
    unlock();
  }

 private:
  bool Take() { return !std::exchange(held_, true); }

  std::mutex mutex_;
  std::condition_variable freed_;
  bool held_ = false;
  std::vector<std::function<void()>> jobs_;
};

}  // namespace footfall
