#include "client/cli/load/audience.h"

#include <utility>

#include "client/sdk/internal/followed_scene.h"
#include "core/status_macros.h"

namespace footfall {

Audience::~Audience() {
  for (Member& member : members_) member.stream.Cancel();
}

absl::Status Audience::AddWatcher(const Client& client, const std::string& world) {
  FOOTFALL_ASSIGN_OR_RETURN(WatchStream stream, WatchStream::Open(client, world, options_));
  const bool decode = members_.empty();
  Member& member = members_.emplace_back(Member{.stream = std::move(stream)});
  member.thread = std::jthread([this, &member, decode] { member.status = Watch(member, decode); });
  return absl::OkStatus();
}

absl::StatusOr<Audience::Tally> Audience::Finish() {
  Tally total;
  for (Member& member : members_) {
    member.thread.join();
    FOOTFALL_RETURN_IF_ERROR(member.status);
    total.frames.insert(total.frames.end(), member.tally.frames.begin(), member.tally.frames.end());
    total.bytes += member.tally.bytes;
    total.compact_bytes += member.tally.compact_bytes;
    total.acknowledgement_bytes += member.tally.acknowledgement_bytes;
    total.missed_events += member.tally.missed_events;
  }
  return total;
}

absl::Status Audience::Watch(Member& member, bool decode) const {
  FollowedScene followed({});
  double time_s = 0;
  for (uint64_t tick = 0; tick < last_tick_;) {
    FOOTFALL_ASSIGN_OR_RETURN(const WatchedFrame frame,
                              decode ? member.stream.Receive() : member.stream.Skim());
    if (decode && options_.packets) {
      FOOTFALL_RETURN_IF_ERROR(followed.Add(frame));
      followed.Advance(frame.time_s - std::exchange(time_s, frame.time_s));
    }
    tick = frame.tick;
    if (tick < first_tick_) continue;
    member.tally.frames.push_back({tick, Clock::now()});
    member.tally.bytes += frame.bytes;
    member.tally.compact_bytes += frame.compact_bytes;
    member.tally.acknowledgement_bytes += frame.acknowledgement_bytes;
    member.tally.missed_events += frame.missed_events;
  }
  return absl::OkStatus();
}

}  // namespace footfall
