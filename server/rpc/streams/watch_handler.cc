#include "server/rpc/streams/watch_handler.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/convention/convert.h"
#include "core/status_macros.h"
#include "proto/wire/fields.h"
#include "proto/wire/rig.h"

namespace footfall {
namespace {

constexpr uint32_t kDefaultWindow = 8;
constexpr uint32_t kMaxWindow = 64;

// Holds even once the ground that was sent has been freed.
bool SameGround(const std::weak_ptr<const HostedGround>& sent,
                const std::shared_ptr<const HostedGround>& now) {
  return !sent.owner_before(now) && !now.owner_before(sent);
}

}  // namespace

WatchHandler::WatchHandler(std::shared_ptr<ServedWorld> world, Convention convention,
                           WakeCallback wake, Metrics& metrics)
    : world_(std::move(world)),
      convention_(convention),
      wake_(std::move(wake)),
      metrics_(metrics) {}

WatchHandler::~WatchHandler() { world_->broadcast().Unsubscribe(wake_); }

absl::Status WatchHandler::OnRequest(const v1::WatchRequest& request) {
  if (request.has_join() == view_.has_value()) {
    return FieldError("join", "must be the first request, and only the first");
  }
  if (request.has_join()) return Join(request.join());
  if (request.has_acknowledgement()) return Acknowledge(request.acknowledgement().frame());
  if (request.has_interest()) return SetInterest(request.interest());
  return FieldError("kind", "not set");
}

absl::Status WatchHandler::FillOutbox(Outbox& outbox) {
  if (!view_) return absl::OkStatus();
  const bool ready = frames_ - acknowledged_ < window_;
  FOOTFALL_ASSIGN_OR_RETURN(const Broadcast::News news,
                            world_->broadcast().Fetch(ready ? last_event_ : UINT64_MAX));
  if (!ready || !news.encoded || !news.encoded->contents.Includes(view_->contents()))
    return absl::OkStatus();

  if (welcome_) {
    auto message = std::make_shared<v1::WatchResponse>();
    *message->mutable_welcome() = *std::exchange(welcome_, std::nullopt);
    outbox.push_back(std::move(message));
  }
  const bool ground_is_new = frames_ == 0 || !SameGround(ground_, news.encoded->ground);
  if (ground_is_new) SendGround(news.encoded->ground, outbox);
  const uint64_t due = frames_ == 0 ? 1 : FramesDue(*news.encoded);
  if (std::exchange(interest_is_new_, false) || ground_is_new || due > 0) {
    SendFrame(news, std::max<uint64_t>(due, 1) - 1, outbox);
  }
  return absl::OkStatus();
}

absl::Status WatchHandler::Join(const v1::WatcherJoin& join) {
  FOOTFALL_RETURN_IF_ERROR(CheckEnum("join.format", join.format(), 0, v1::FrameFormat_MAX));
  if (join.window() > kMaxWindow) {
    return FieldError("join.window",
                      absl::StrCat(join.window(), ", but the limit is ", kMaxWindow));
  }
  window_ = join.window() == 0 ? kDefaultWindow : join.window();
  const bool in_gltf = convention_ == Convention::kGltf;
  if (!in_gltf && join.format() == v1::FRAME_FORMAT_COMPACT) {
    return FieldError("join.format", "compact frames are only in the gltf convention; ask for ",
                      "packed floats, or convert the decoded poses");
  }
  view_.emplace(!in_gltf || join.format() == v1::FRAME_FORMAT_PACKED_FLOATS, convention_);
  FOOTFALL_RETURN_IF_ERROR(SetInterest(join.interest()));

  const Broadcast& broadcast = world_->broadcast();
  FOOTFALL_ASSIGN_OR_RETURN(const Broadcast::News news, broadcast.Fetch(UINT64_MAX));
  const bool resumed = join.resume().event_history() == broadcast.history() &&
                       join.resume().last_event() <= news.last_event;
  last_event_ = resumed ? join.resume().last_event() : news.last_event;
  welcome_.emplace();
  welcome_->set_rate_hz(world_->settings().rate_hz);
  welcome_->set_event_history(broadcast.history());
  welcome_->set_resumed(resumed);
  return absl::OkStatus();
}

absl::Status WatchHandler::Acknowledge(uint64_t frame) {
  if (frame > frames_) {
    return FieldError("acknowledgement.frame", frame, " has not been sent; the last was ", frames_);
  }
  acknowledged_ = std::max(acknowledged_, frame);
  return absl::OkStatus();
}

absl::Status WatchHandler::SetInterest(const v1::Interest& message) {
  FOOTFALL_ASSIGN_OR_RETURN(Interest interest, FromProto(message));
  view_->SetInterest(ToCore(convention_, std::move(interest)));
  interest_is_new_ = true;
  return world_->Subscribe(wake_, view_->contents());
}

// Slots of time lie on the world's clock, so watchers of one rate are sent the same ticks.
uint64_t WatchHandler::FramesDue(const EncodedFrame& encoded) const {
  const uint64_t ticks = encoded.tick - tick_;
  const double rate_hz = view_->interest().max_rate_hz;
  if (rate_hz == 0) return ticks;
  constexpr double kRounding = 1e-3;  // The clock is a sum of time steps.
  const auto slot = [&](double time_s) { return std::floor(time_s * rate_hz + kRounding); };
  return std::min(ticks, static_cast<uint64_t>(slot(encoded.time_s) - slot(time_s_)));
}

void WatchHandler::SendGround(const std::shared_ptr<const HostedGround>& ground, Outbox& outbox) {
  const Broadcast::GroundMessages messages = world_->broadcast().Describe(ground, convention_);
  for (const v1::WatchResponse& message : *messages) outbox.emplace_back(messages, &message);
  ground_ = ground;
}

void WatchHandler::SendFrame(const Broadcast::News& news, uint64_t dropped_frames, Outbox& outbox) {
  const EncodedFrame& encoded = *news.encoded;
  FrameWriter writer;
  for (const Rig* rig : view_->Show(encoded, writer)) {
    if (!rigs_.insert(rig->id).second) continue;
    auto message = std::make_shared<v1::WatchResponse>();
    ToProto(FromCore(convention_, *rig), *message->mutable_rig());
    outbox.push_back(std::move(message));
  }
  view_->WriteEvents(news.events, last_event_, writer);
  const uint64_t last_lost =
      news.events.empty() ? encoded.last_event : news.events.front()->entries.front().number - 1;

  v1::Frame& frame = writer.last();
  view_->WriteScenery(encoded, frame);
  frame.set_number(++frames_);
  frame.set_tick(tick_ = encoded.tick);
  frame.set_time_s(time_s_ = encoded.time_s);
  frame.set_missed_events(std::max(last_lost, last_event_) - last_event_);
  frame.set_last_event(last_event_ = encoded.last_event);
  frame.set_dropped_frames(dropped_frames);
  metrics_.frames.Increment();
  metrics_.dropped_frames.Increment(static_cast<double>(dropped_frames));
  metrics_.missed_events.Increment(static_cast<double>(frame.missed_events()));
  outbox.insert(outbox.end(), writer.pieces().begin(), writer.pieces().end());
}

}  // namespace footfall
