#include "server/rpc/sharing_services.h"

#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "footfall/v1/play_service.grpc.pb.h"
#include "footfall/v1/watch_service.grpc.pb.h"
#include "server/rpc/duplex_call.h"
#include "server/rpc/request_parser.h"
#include "server/rpc/streams/play_handler.h"
#include "server/rpc/streams/watch_handler.h"

namespace footfall {

struct SharingServices::State {
  explicit State(CallGuard& its_guard) : guard(its_guard) {}

  // The first queue accepts all calls, and deals them out to the others in turn.
  template <typename Handler, typename Service, typename RequestCall, typename... Extras>
  typename DuplexCall<Handler>::Method Bind(const RpcMethod& method, Service& service,
                                            RequestCall request,
                                            const typename DuplexCall<Handler>::Method& self,
                                            Extras&... extras) {
    return {.rpc = method,
            .guard = guard,
            .bytes_received = metrics.BytesReceived(method.name),
            .bytes_sent = metrics.BytesSent(method.name),
            .request =
                [this, &service, request](auto* context, auto* stream, auto* queue, void* tag) {
                  (service.*request)(context, stream, queue, queues.front().get(), tag);
                },
            .on_caller = [this, &self] { DuplexCall<Handler>::Await(self, AddCall()); },
            .open =
                [&extras...](SharedWorld world, Convention convention, WakeCallback wake) {
                  return std::make_unique<Handler>(std::move(world), convention, std::move(wake),
                                                   extras...);
                },
            .on_deleted = [this] { RemoveCall(); }};
  }

  grpc::CompletionQueue& AddCall() {
    const std::lock_guard lock(mutex);
    ++calls;
    return *queues[1 + turn++ % (queues.size() - 1)];
  }

  void RemoveCall() {
    const std::lock_guard lock(mutex);
    if (--calls == 0) no_calls.notify_all();
  }

  CallGuard& guard;
  Metrics& metrics = guard.host().metrics;
  v1::PlayService::AsyncService play_service;
  v1::WatchService::AsyncService watch_service;
  const DuplexCall<PlayHandler>::Method play = Bind<PlayHandler>(
      rpc::kPlay, play_service, &v1::PlayService::AsyncService::RequestPlay, play);
  const DuplexCall<WatchHandler>::Method watch = Bind<WatchHandler>(
      rpc::kWatch, watch_service, &v1::WatchService::AsyncService::RequestWatch, watch, metrics);

  std::mutex mutex;
  std::condition_variable no_calls;
  int calls = 0;
  size_t turn = 0;
  std::vector<std::unique_ptr<grpc::ServerCompletionQueue>> queues;
  std::vector<std::jthread> threads;
};

SharingServices::SharingServices(CallGuard& guard, int threads, grpc::ServerBuilder& builder)
    : state_(std::make_unique<State>(guard)) {
  builder.RegisterService(&state_->play_service);
  builder.RegisterService(&state_->watch_service);
  for (int i = 0; i <= threads; ++i) {
    // Otherwise the synchronous services would leave it to these threads to notice their calls.
    state_->queues.push_back(builder.AddCompletionQueue(/*is_frequently_polled=*/false));
  }
}

// A call may start operations until it is deleted, and a queue that is shut down aborts on one.
SharingServices::~SharingServices() {
  if (state_->threads.empty()) return;
  std::unique_lock lock(state_->mutex);
  state_->no_calls.wait(lock, [this] { return state_->calls == 0; });
  for (const auto& queue : state_->queues) queue->Shutdown();
}

void SharingServices::AcceptCalls() {
  for (const auto& queue : state_->queues) {
    state_->threads.emplace_back([&limiter = state_->guard.host().limiter, &queue] {
      CheckRequestsOnThisThread(limiter);
      RunCompletions(queue.get());
    });
  }
  // A caller may wait while its world is loaded, which should not hold up the next.
  constexpr int kAcceptersWithAStore = 16;
  for (int i = 1; i < kAcceptersWithAStore && state_->guard.host().options.has_store(); ++i)
    state_->threads.emplace_back(RunCompletions, state_->queues.front().get());
  state_->play.on_caller();
  state_->watch.on_caller();
}

}  // namespace footfall
