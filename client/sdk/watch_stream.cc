#include "client/sdk/watch_stream.h"

#include <algorithm>
#include <utility>

#include "client/sdk/internal/duplex.h"
#include "client/sdk/internal/frame_reader.h"
#include "core/check_numbers.h"
#include "core/convention/convert.h"
#include "core/math/random.h"
#include "core/replication/reception.h"
#include "footfall/v1/watch_service.grpc.pb.h"
#include "proto/wire/interest.h"

namespace footfall {

// The codec knows only glTF's convention, so the stream is in that, and this converts.
struct WatchStream::Call {
  explicit Call(Convention callers) : convention(callers), reader(callers) {}

  absl::StatusOr<WatchedFrame> Next(bool decode) {
    FOOTFALL_RETURN_IF_ERROR(status);
    absl::StatusOr<WatchedFrame> frame = Read(decode);
    status = frame.status();
    return frame;
  }

  absl::StatusOr<WatchedFrame> Read(bool decode) {
    std::optional<v1::Frame> message;
    while (!message) {
      v1::WatchResponse response;
      FOOTFALL_RETURN_IF_ERROR(stream.Read(response));
      on_message();
      FOOTFALL_ASSIGN_OR_RETURN(message, reader.Add(std::move(response)));
    }
    FOOTFALL_ASSIGN_OR_RETURN(std::vector<std::string> packets, NotePackets(*message));
    const size_t acknowledgement_bytes = Acknowledge(message->number());

    // A driven world that has gone back to a checkpoint plays the same events again.
    const uint64_t seen = cursor ? cursor->last_event : 0;
    auto& events = *message->mutable_events();
    const size_t bytes = message->ByteSizeLong();
    events.erase(events.begin(), std::ranges::find_if(events, [&](const v1::NumberedEvent& event) {
                   return event.number() > seen;
                 }));

    WatchedScene scene{.time_s = message->time_s(), .missed_events = message->missed_events()};
    if (decode) {
      FOOTFALL_ASSIGN_OR_RETURN(scene, reader.Decode(*message));
    }
    cursor = {welcome.event_history(), std::max(seen, message->last_event())};
    size_t compact_bytes = message->compact().size();
    for (const std::string& packet : message->packets()) compact_bytes += packet.size();
    return WatchedFrame{std::move(scene),
                        message->tick(),
                        {message->left().begin(), message->left().end()},
                        {message->entered().begin(), message->entered().end()},
                        message->dropped_frames(),
                        bytes,
                        compact_bytes,
                        acknowledgement_bytes,
                        /*restarted=*/false,
                        message->number() == 1,
                        reader.TakeAssets(),
                        std::move(packets)};
  }

  // Gives those that are not dropped.
  absl::StatusOr<std::vector<std::string>> NotePackets(const v1::Frame& frame) {
    std::vector<std::string> kept;
    for (const std::string& bytes : frame.packets()) {
      ++unacknowledged_packets;
      FOOTFALL_RETURN_IF_ERROR(replication::ReadPacket(bytes, packet));
      if (RandomShare(packet.header.stream, packet.header.number) < lost_share) continue;
      FOOTFALL_RETURN_IF_ERROR(reception.Note(packet).status());
      kept.push_back(bytes);
    }
    return kept;
  }

  // An acknowledgement costs both ends about as much as a frame, so one covers half a window.
  // Returns its size.
  size_t Acknowledge(uint64_t frame) {
    if (frame % frames_per_acknowledgement != 0 &&
        unacknowledged_packets < replication::kAcknowledgedPackets / 2)
      return 0;
    unacknowledged_packets = 0;
    v1::WatchRequest request;
    request.mutable_acknowledgement()->set_frame(frame);
    request.mutable_acknowledgement()->set_packets(reception.Acknowledge());
    stream.Write(request);
    return request.ByteSizeLong();
  }

  const Convention convention;
  Duplex<v1::WatchRequest, v1::WatchResponse> stream;
  v1::WatcherWelcome welcome;
  uint64_t frames_per_acknowledgement = 1;
  std::function<void()> on_message;
  FrameReader reader;
  double lost_share = 0;
  int unacknowledged_packets = 0;
  replication::Packet packet;
  replication::Reception reception;
  std::optional<EventCursor> cursor;
  absl::Status status;
};

absl::StatusOr<WatchStream> WatchStream::Open(const Client& client, const std::string& world,
                                              const WatchOptions& options) {
  return Open(client, world, options, {}, [] {});
}

absl::StatusOr<WatchStream> WatchStream::Open(const Client& client, const std::string& world,
                                              const WatchOptions& options,
                                              const std::stop_token& stop,
                                              std::function<void()> on_message) {
  v1::WatchRequest request;
  v1::WatcherJoin& join = *request.mutable_join();
  const Convention convention = client.connection()->options().convention;
  ToProto(ToCore(convention, options.interest), *join.mutable_interest());
  join.set_format(options.packed_floats ? v1::FRAME_FORMAT_PACKED_FLOATS
                                        : v1::FRAME_FORMAT_COMPACT);
  if (options.packets) {
    if (options.packed_floats)
      return FieldError("packets", "a stream has packets or packed floats, not both");
    FOOTFALL_RETURN_IF_ERROR(InRange("packets.lost_share", options.packets->lost_share, 0.0, 1.0));
    join.set_format(v1::FRAME_FORMAT_PACKETS);
    join.mutable_packets()->set_bytes_per_s(options.packets->bytes_per_s);
    join.mutable_packets()->set_stimuli(options.packets->stimuli);
  }
  join.set_window(options.window);
  if (options.resume) {
    join.mutable_resume()->set_event_history(options.resume->event_history);
    join.mutable_resume()->set_last_event(options.resume->last_event);
  }

  auto call = std::make_unique<Call>(convention);
  call->on_message = std::move(on_message);
  call->lost_share = options.packets.value_or(PacketOptions()).lost_share;
  call->frames_per_acknowledgement = std::max(options.window / 2, 1);
  FOOTFALL_RETURN_IF_ERROR(call->stream.Open(client.WithConvention(Convention::kGltf), world,
                                             &v1::WatchService::Stub::Watch, stop));
  call->stream.Write(request);
  v1::WatchResponse response;
  FOOTFALL_RETURN_IF_ERROR(call->stream.Read(response));
  call->welcome = response.welcome();
  if (options.resume && options.resume->event_history == call->welcome.event_history())
    call->cursor = options.resume;
  return WatchStream(std::move(call));
}

WatchStream::WatchStream(std::unique_ptr<Call> call) : call_(std::move(call)) {}
WatchStream::WatchStream(WatchStream&& other) noexcept = default;
WatchStream& WatchStream::operator=(WatchStream&& other) noexcept = default;
WatchStream::~WatchStream() = default;

double WatchStream::rate_hz() const { return call_->welcome.rate_hz(); }
bool WatchStream::resumed() const { return call_->welcome.resumed(); }
std::optional<EventCursor> WatchStream::cursor() const { return call_->cursor; }

absl::StatusOr<WatchedFrame> WatchStream::Receive() { return call_->Next(/*decode=*/true); }
absl::StatusOr<WatchedFrame> WatchStream::Skim() { return call_->Next(/*decode=*/false); }

void WatchStream::SetInterest(const Interest& interest) {
  v1::WatchRequest request;
  ToProto(ToCore(call_->convention, interest), *request.mutable_interest());
  call_->stream.Write(request);
}

void WatchStream::Cancel() { call_->stream.Cancel(); }

}  // namespace footfall
