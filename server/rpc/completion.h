#pragma once

#include <functional>

#include "grpcpp/completion_queue.h"

namespace footfall {

// What every tag on a shared queue points to. It is told whether its operation succeeded.
using Completion = std::function<void(bool ok)>;

// Until the queue is shut down.
inline void RunCompletions(grpc::CompletionQueue* queue) {
  void* tag = nullptr;
  for (bool ok = false; queue->Next(&tag, &ok);) {
    const Completion completion = *static_cast<Completion*>(tag);  // It may delete its owner.
    completion(ok);
  }
}

}  // namespace footfall
