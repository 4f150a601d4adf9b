#include "core/replication/sending/outbox.h"

#include <algorithm>
#include <utility>

#include "core/replication/replicator.h"

namespace footfall::replication {
namespace {

constexpr double kMostSavedS = 0.25;
constexpr size_t kMostHeaderBytes = 48;
// One acknowledgement covers two frames of them, in case the one before is lost.
constexpr size_t kMostPackets = kAcknowledgedPackets / 2;

}  // namespace

void Outbox::Restart(const Header& header) {
  *this = {};
  header_ = header;
  saved_ = kMaxReplicationBytesPerS;
}

bool Outbox::Begin(Stamp now, double bytes_per_s) {
  // What was sent at a higher rate must not silence the next second.
  if (bytes_per_s < std::exchange(bytes_per_s_, bytes_per_s))
    last_second_.clear(), last_second_bytes_ = 0;
  for (; !last_second_.empty() && last_second_.front().stamp <= now - kStampsPerS;
       last_second_.pop_front()) {
    last_second_bytes_ -= last_second_.front().bytes;
  }
  const double passed_s = TimeOf(now - std::exchange(now_, now));
  saved_ = std::min(saved_ + bytes_per_s * passed_s,
                    std::max(bytes_per_s * std::max(kMostSavedS, passed_s), 2.0 * kMaxPacketBytes));
  room_ = std::min(saved_, bytes_per_s - static_cast<double>(last_second_bytes_));
  count_ = 0;
  if (room_ < kMostHeaderBytes) return false;
  BeginPacket();
  return true;
}

void Outbox::BeginPacket() {
  if (count_ == packets_.size()) packets_.emplace_back().reserve(2 * kMaxPacketBytes);
  std::string& packet = packets_[count_++];
  ++header_.number;
  replication::BeginPacket(header_, now_, packet);
  room_ -= static_cast<double>(packet.size() + kChecksumBytes);
}

bool Outbox::Add(const WireRecord& record, const Parcel& parcel) {
  std::string& packet = packets_[count_ - 1];
  const size_t before = packet.size();
  AppendRecord(record, now_, packet);
  const auto bytes = static_cast<double>(packet.size() - before);
  const bool fits = packet.size() + kChecksumBytes <= kMaxPacketBytes;
  if (!fits || bytes > room_) packet.resize(before);
  if (fits ? bytes > room_ : bytes + kMostHeaderBytes > room_ || count_ == kMostPackets)
    return false;
  if (!fits) {
    BeginPacket();
    AppendRecord(record, now_, packets_[count_ - 1]);
  }
  room_ -= bytes;

  // Only records that follow each other share a parcel, or a loss would send others again.
  if (!in_flight_.empty() && parcel.of == Parcel::Of::kSubject) {
    Parcel& last = in_flight_.back();
    if (last.of == parcel.of && last.packet == header_.number && last.handle == parcel.handle &&
        last.last_serial + 1 >= parcel.first_serial) {
      last.last_serial = parcel.last_serial;
      return true;
    }
  }
  in_flight_.push_back(parcel);
  in_flight_.back().packet = header_.number;
  in_flight_.back().stamp = now_;
  return true;
}

std::span<const std::string> Outbox::Finish() {
  const std::span<std::string> packets = std::span(packets_).first(count_);
  size_t bytes = 0;
  for (std::string& packet : packets) {
    SealPacket(packet);
    bytes += packet.size();
  }
  saved_ -= static_cast<double>(bytes);
  last_second_.push_back({now_, bytes});
  last_second_bytes_ += bytes;
  return packets;
}

void Outbox::Acknowledge(const Acknowledgement& acknowledgement, Settle settle) {
  const uint64_t newest = acknowledgement.header.number;
  for (; !in_flight_.empty() && in_flight_.front().packet <= newest; in_flight_.pop_front()) {
    const uint64_t behind = newest - in_flight_.front().packet;
    settle(in_flight_.front(),
           behind < kAcknowledgedPackets && (acknowledgement.missing >> behind & 1) == 0);
  }
}

void Outbox::GiveUpOnOld(Stamp now, Settle settle) {
  for (; !in_flight_.empty() && now - in_flight_.front().stamp > kOldestPacket;
       in_flight_.pop_front()) {
    settle(in_flight_.front(), false);
  }
}

}  // namespace footfall::replication
