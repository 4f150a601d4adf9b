#include "core/replication/reception.h"

#include <algorithm>
#include <utility>

#include "core/world/world.h"

namespace footfall::replication {

absl::StatusOr<Reception::News> Reception::Note(const Packet& packet) {
  const Header& header = packet.header;
  if (heard_ && heard_->header.stream != header.stream) {
    return absl::FailedPreconditionError(
        "packet: is from another replicator, and a follower has only one");
  }
  if (heard_ && heard_->header.generation > header.generation) return News::kNone;
  const bool restarts = !heard_ || heard_->header.generation < header.generation;
  if (restarts) {
    heard_ = Acknowledgement{{header.stream, header.generation, kSimulationVersion}};
    newest_ = packet.stamp;
  }
  const News news = NoteNumber(packet);
  has_news_ |= news != News::kNone;
  return restarts ? News::kRestart : news;
}

Reception::News Reception::NoteNumber(const Packet& packet) {
  const uint64_t number = packet.header.number;
  uint64_t& last = heard_->header.number;
  uint64_t& missing = heard_->missing;
  if (number > last) {
    const uint64_t ahead = number - std::exchange(last, number);
    missing = ahead < kAcknowledgedPackets ? missing << ahead | ((uint64_t{1} << ahead) - 2)
                                           : ~uint64_t{1};
    newest_ = std::max(newest_, packet.stamp);
    return ahead == 1 ? News::kNext : News::kAfterGap;
  }
  if (last - number >= kAcknowledgedPackets || newest_ - packet.stamp > kOldestPacket)
    return News::kNone;
  const uint64_t bit = uint64_t{1} << (last - number);
  return (std::exchange(missing, missing & ~bit) & bit) != 0 ? News::kLate : News::kNone;
}

std::string Reception::Acknowledge() {
  return std::exchange(has_news_, false) ? WriteAcknowledgement(*heard_) : std::string();
}

}  // namespace footfall::replication
