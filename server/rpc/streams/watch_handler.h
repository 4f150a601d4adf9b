// One call of Watch: it decides when its watcher gets a frame, and what must go before that.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>

#include "core/math/convention.h"
#include "footfall/v1/watch_service.pb.h"
#include "server/rpc/streams/packet_feed.h"
#include "server/rpc/streams/stream_handler.h"
#include "server/watch/view.h"
#include "server/worlds/served_world.h"

namespace footfall {

class WatchHandler final : public StreamHandler<v1::WatchRequest, v1::WatchResponse> {
 public:
  WatchHandler(std::shared_ptr<ServedWorld> world, Convention convention, WakeCallback wake,
               Metrics& metrics);
  ~WatchHandler() override;

  absl::Status OnRequest(const v1::WatchRequest& request) override;
  absl::Status FillOutbox(Outbox& outbox) override;

 private:
  absl::Status Join(const v1::WatcherJoin& join);
  absl::Status Acknowledge(const v1::FrameAcknowledgement& acknowledgement);
  absl::Status SetInterest(const v1::Interest& message);

  uint64_t FramesDue(const EncodedFrame& encoded) const;
  void SendGround(const std::shared_ptr<const HostedGround>& ground, Outbox& outbox);
  void SendFrame(const Broadcast::News& news, uint64_t dropped_frames, Outbox& outbox);

  const std::shared_ptr<ServedWorld> world_;
  const Convention convention_;
  const WakeCallback wake_;
  Metrics& metrics_;

  std::optional<View> view_;                   // From the join on.
  std::optional<PacketFeed> packets_;          // If that asked for them.
  std::optional<v1::WatcherWelcome> welcome_;  // Until it is sent.
  uint64_t window_ = 0;
  uint64_t acknowledged_ = 0;
  uint64_t skipped_event_ = 0;  // The last of an outage, whose events packets do not carry.
  bool interest_is_new_ = false;

  // What has been sent.
  uint64_t frames_ = 0;
  uint64_t tick_ = 0;
  double time_s_ = 0;
  uint64_t last_event_ = 0;
  std::set<uint64_t> rigs_;
  std::weak_ptr<const HostedGround> ground_;
};

}  // namespace footfall
