// The ticks that a server has been sent and has not answered. It outlives any one stream, so that
// the next can send them again.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>

#include "client/sdk/internal/driving/backlog.h"
#include "client/sdk/internal/driving/mailbox.h"
#include "client/sdk/internal/driving/result_pool.h"
#include "client/sdk/internal/result_reader.h"
#include "footfall/v1/world_service.pb.h"
#include "grpcpp/client_context.h"
#include "proto/wire/reused_message.h"

namespace footfall {

class InFlightTicks {
 public:
  InFlightTicks(const WorldInfo& claimed, const DriverOptions& options, ResultReader reader,
                Mailbox& mailbox);

  // The next request for the stream, or null if there is none yet. It lasts until it is answered.
  const v1::DriveRequest* Next();

  // Takes a message of the stream, and hands the game its result once it is whole.
  absl::Status Receive(const v1::DriveResponse& response);

  // For a new stream: what has not been answered is next again.
  // The context lasts as long as that stream.
  void Rewind(const grpc::ClientContext& stream);

  // After that, if the server may have gone back to a checkpoint: so is what its world now lacks.
  void CatchUp(const WorldInfo& world);

  bool awaits_reply() const { return !unanswered_.empty() || caught_up_ < answered_tick_; }
  uint64_t answered_tick() const { return answered_tick_; }

 private:
  using Request = ReusedMessage<v1::DriveRequest>;

  const v1::DriveRequest* NextOfBacklog();
  absl::Status Settle(const v1::TickOutputs& outputs);

  const DriverOptions options_;
  const uint64_t epoch_;
  Mailbox& mailbox_;
  const grpc::ClientContext* new_stream_ = nullptr;  // Until its first reply brings its headers.
  uint64_t answered_tick_;
  double answered_s_;
  double lost_s_ = 0;  // For the next result.

  // The last ticks of the backlog that this stream has been sent, and has answered. Both are
  // `answered_tick_` unless the server is catching up.
  uint64_t resent_;
  uint64_t caught_up_;
  Backlog backlog_;
  Request resending_;

  std::deque<std::unique_ptr<Request>> unanswered_;
  size_t sent_ = 0;                        // Of those, on this stream.
  std::unique_ptr<Request> spare_;         // Kept for its memory.
  std::optional<v1::TickOutputs> pieces_;  // Of a reply that is not whole yet.
  ResultReader reader_;
  ResultPool pool_;
};

}  // namespace footfall
