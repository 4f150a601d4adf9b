// PlayService and WatchService. Their streams speak when the world ticks as well as when they are
// spoken to, and there may be thousands, so they share a few completion queues where a synchronous
// stream would hold two threads.
#pragma once

#include <memory>

#include "grpcpp/server_builder.h"
#include "server/hosting/world_directory.h"
#include "server/metrics.h"

namespace footfall {

inline constexpr int kMaxSharingStreams = 16'384;

class SharingServices {
 public:
  SharingServices(WorldDirectory& worlds, Metrics& metrics, int threads,
                  grpc::ServerBuilder& builder);

  // The builder's server must have been shut down, if it was started.
  ~SharingServices();

  // Once that server has been started.
  void AcceptCalls();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace footfall
