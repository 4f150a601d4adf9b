#include "core/replication/encoding/record_log.h"

#include <algorithm>

#include "core/math/easing.h"

namespace footfall::replication {
namespace {

constexpr Stamp kHistory = Stamp{2} * kStampsPerS;  // Longer outages lose their events.
constexpr Stamp kUsualFrame = kStampsPerS / 30;
constexpr size_t kUsualFraming = 4;

}  // namespace

void RecordLog::SetBytes(const Slot& slot, Audience audience, std::string_view body,
                         PlatformId platform) {
  // What is replaced within a frame is never sent.
  const bool counts =
      (audience & kByPlans) != 0 && serial_ > 0 &&
      std::ranges::none_of(entries_, [&](const Entry& entry) {
        return entry.slot == slot && entry.record.stamp / kUsualFrame == now_ / kUsualFrame;
      });
  if (counts) counted_bytes_ += body.size() + kUsualFraming;
  Remove(slot);
  if (body.size() <= kPieceBytes) return Append(slot, slot.kind, audience, body, platform);
  for (const std::string& piece : CutIntoPieces(slot.kind, body)) {
    Append(slot, Kind::kPiece, audience, piece, platform);
  }
}

void RecordLog::Append(const Slot& slot, Kind kind, Audience audience, std::string_view body,
                       PlatformId platform) {
  entries_.push_back({slot,
                      platform,
                      kLatestStamp,
                      {++serial_, now_, kind, audience, true, {body.begin(), body.end()}}});
  published_ = nullptr;
}

void RecordLog::Retire(const Slot& slot) {
  for (Entry& entry : entries_) {
    if (entry.slot != slot) continue;
    entry.record.current = false;
    entry.expires = entry.record.stamp + kHistory;
    next_expiry_ = std::min(next_expiry_, now_ + kHistory);
    published_ = nullptr;
  }
}

void RecordLog::Remove(const Slot& slot) {
  if (std::erase_if(entries_, [&](const Entry& entry) { return entry.slot == slot; }) > 0) {
    published_ = nullptr;
  }
}

void RecordLog::Publish(Subject& subject) {
  if (counted_from_ < 0) counted_from_ = now_, counted_bytes_ = 0;
  if (const auto counted_s = static_cast<float>(TimeOf(now_ - counted_from_)); counted_s >= 0.5f) {
    bytes_per_s_ = Mix(bytes_per_s_, static_cast<float>(counted_bytes_) / counted_s, 0.25f);
    counted_from_ = now_, counted_bytes_ = 0;
  }
  if (published_ == nullptr || now_ >= next_expiry_) {
    std::erase_if(entries_, [&](const Entry& entry) { return entry.expires <= now_; });
    auto records = std::make_shared<Records>();
    records->list.reserve(entries_.size());
    next_expiry_ = kLatestStamp;
    for (const Entry& entry : entries_) {
      records->list.push_back(entry.record);
      if (!entry.record.current) next_expiry_ = now_ + kHistory;
      if (entry.platform != kNoPlatform &&
          std::ranges::count(records->platforms, entry.platform) == 0) {
        records->platforms.push_back(entry.platform);
      }
    }
    rides_ = !records->platforms.empty();
    published_ = std::move(records);
  }
  subject.last_serial = serial_;
  subject.bytes_per_s = bytes_per_s_;
  subject.rides = rides_;
  subject.records = published_;
}

}  // namespace footfall::replication
