// PlayService and WatchService. Their streams speak when the world ticks as well as when they are
// spoken to, and there may be thousands, so they share a few completion queues where a synchronous
// stream would hold two threads.
#pragma once

#include <memory>

#include "grpcpp/server_builder.h"
#include "server/rpc/call_guard.h"

namespace footfall {

class SharingServices {
 public:
  SharingServices(CallGuard& guard, int threads, grpc::ServerBuilder& builder);

  // The builder's server must have been shut down, if it was started.
  ~SharingServices();

  // Once that server has been started.
  void AcceptCalls();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace footfall
