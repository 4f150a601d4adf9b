#pragma once

#include <memory>

#include "absl/functional/function_ref.h"

namespace footfall {

inline constexpr int kMaxThreads = 1024;

// A `ParallelFor` on oneTBB. Any number of threads may call it at once.
class ThreadPool {
 public:
  // The caller counts as one of the threads. Zero means one for each core.
  explicit ThreadPool(int threads);
  ~ThreadPool();

  int threads() const;
  void operator()(int count, absl::FunctionRef<void(int)> work) const;

 private:
  struct Arena;
  std::unique_ptr<Arena> arena_;
};

}  // namespace footfall
