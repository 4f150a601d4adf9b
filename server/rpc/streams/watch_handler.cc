#include "server/rpc/streams/watch_handler.h"

#include <algorithm>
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
  if (request.has_acknowledgement()) return Acknowledge(request.acknowledgement());
  if (request.has_interest()) return SetInterest(request.interest());
  return FieldError("kind", "not set");
}

absl::Status WatchHandler::FillOutbox(Outbox& outbox) {
  if (!view_) return absl::OkStatus();
  const bool ready = frames_ - acknowledged_ < window_;
  FOOTFALL_ASSIGN_OR_RETURN(
      const Broadcast::News news,
      world_->broadcast().Fetch(ready && !packets_ ? last_event_ : UINT64_MAX));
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
  const v1::FrameFormat usual = in_gltf ? v1::FRAME_FORMAT_COMPACT : v1::FRAME_FORMAT_PACKED_FLOATS;
  view_.emplace(join.format() == v1::FRAME_FORMAT_UNSPECIFIED ? usual : join.format(), convention_);
  if (join.format() == v1::FRAME_FORMAT_PACKETS) packets_.emplace(join.packets());
  FOOTFALL_RETURN_IF_ERROR(SetInterest(join.interest()));

  const Broadcast& broadcast = world_->broadcast();
  FOOTFALL_ASSIGN_OR_RETURN(const Broadcast::News news, broadcast.Fetch(UINT64_MAX));
  const bool resumed = join.resume().event_history() == broadcast.history() &&
                       join.resume().last_event() <= news.last_event;
  last_event_ = resumed ? join.resume().last_event() : news.last_event;
  if (packets_ && resumed) skipped_event_ = news.last_event;
  welcome_.emplace();
  welcome_->set_rate_hz(world_->settings().rate_hz);
  welcome_->set_event_history(broadcast.history());
  welcome_->set_resumed(resumed);
  return absl::OkStatus();
}

absl::Status WatchHandler::Acknowledge(const v1::FrameAcknowledgement& acknowledgement) {
  const uint64_t frame = acknowledgement.frame();
  if (frame > frames_) {
    return FieldError("acknowledgement.frame", frame, " has not been sent; the last was ", frames_);
  }
  acknowledged_ = std::max(acknowledged_, frame);
  return packets_ ? packets_->Acknowledge(acknowledgement.packets()) : absl::OkStatus();
}

absl::Status WatchHandler::SetInterest(const v1::Interest& message) {
  FOOTFALL_ASSIGN_OR_RETURN(Interest interest, FromProto(message));
  view_->SetInterest(ToCore(convention_, std::move(interest)));
  if (packets_) FOOTFALL_RETURN_IF_ERROR(packets_->SetInterest(view_->interest()));
  interest_is_new_ = true;
  return world_->Subscribe(wake_, view_->contents());
}

uint64_t WatchHandler::FramesDue(const EncodedFrame& encoded) const {
  return std::min(encoded.tick - tick_, view_->interest().FramesBetween(time_s_, encoded.time_s));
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
    if (packets_) PacketFeed::SendRig(*rig, outbox);
  }
  uint64_t last_lost = skipped_event_;
  if (packets_) {
    packets_->SendClips(encoded, rigs_, world_->library(), outbox);
    packets_->WritePackets(encoded, writer.last());
  } else {
    view_->WriteEvents(news.events, last_event_, writer);
    view_->WritePlatforms(encoded, writer.last());
    last_lost =
        news.events.empty() ? encoded.last_event : news.events.front()->entries.front().number - 1;
  }

  v1::Frame& frame = writer.last();
  if (!packets_ || packets_->lists_stimuli()) view_->WriteStimuli(encoded, frame);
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
