#pragma once

#include <functional>

#include "grpcpp/completion_queue.h"

namespace footfall {

// What every tag on a shared queue points to. It is told whether its operation succeeded.
using Completion = std::function<void(bool ok)>;

// Waits for one completion, and runs it. Fails once the queue has been shut down.
inline bool RunCompletion(grpc::CompletionQueue& queue) {
  void* tag = nullptr;
  bool ok = false;
  if (!queue.Next(&tag, &ok)) return false;
  const Completion completion = *static_cast<Completion*>(tag);  // It may delete its owner.
  completion(ok);
  return true;
}

inline void RunCompletions(grpc::CompletionQueue* queue) {
  while (RunCompletion(*queue)) continue;
}

}  // namespace footfall
