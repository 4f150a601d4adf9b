#pragma once

#include <atomic>
#include <chrono>
#include <thread>
#include <vector>

#include "absl/functional/function_ref.h"

namespace footfall {

inline constexpr int kThreads = 4;

// A parallel-for that gives each task a thread. Tasks that shared one would hide their races.
inline void OnThreads(int count, absl::FunctionRef<void(int)> work) {
  std::vector<std::jthread> threads;
  threads.reserve(count);
  for (int task = 0; task < count; ++task) threads.emplace_back(work, task);
}

// Has several threads call `read` over and over, while this one calls `write` that many times.
// After each write it waits for a read, in a way that orders nothing and so hides no race.
inline void ReadWhileWriting(int writes, absl::FunctionRef<void()> write,
                             absl::FunctionRef<void()> read) {
  std::atomic<int> reads = 0;
  std::vector<std::jthread> readers;
  readers.reserve(kThreads);
  for (int i = 0; i < kThreads; ++i) {
    readers.emplace_back([&](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
        read();
        reads.fetch_add(1, std::memory_order_relaxed);
        std::this_thread::sleep_for(std::chrono::microseconds(200));
      }
    });
  }
  for (int i = 0; i < writes; ++i) {
    write();
    const int before = reads.load(std::memory_order_relaxed);
    while (reads.load(std::memory_order_relaxed) == before) std::this_thread::yield();
  }
}

}  // namespace footfall
