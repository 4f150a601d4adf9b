#include "core/replication/sending/sender.h"

#include <algorithm>

#include "core/convention/convert.h"
#include "core/math/random.h"

namespace footfall::replication {
namespace {

struct QueueTuning {
  float near_m = 4;         // A creature this far off waits twice as long as the nearest.
  double reserve_s = 0.15;  // Of the rate, which roots alone leave for a busy moment of the plans,
  Stamp patience = kStampsPerS;  // unless they have waited this long.
  double header_bytes_per_s = 600;
};
constexpr QueueTuning kQueue;

}  // namespace

void Sender::SetOptions(ReplicatorOptions options) {
  options_ = std::move(options);
  std::ranges::sort(options_.interest.creatures);
  interest_.reset();
}

std::span<const std::string> Sender::Write(const ReplicationFrame& frame) {
  if (frame.epoch != epoch_) {
    Restart(frame);
  } else if (frame.stamp < stamp_ ||
             options_.interest.FramesBetween(TimeOf(stamp_), TimeOf(frame.stamp)) == 0) {
    return {};
  }
  stamp_ = frame.stamp;
  if (!interest_) interest_ = ToCore(frame.convention, options_.interest);
  const bool simulates = follower_simulation_.value_or(frame.simulation) == frame.simulation;
  if (!simulates) frame.demand->poses = true;

  outbox_.GiveUpOnOld(stamp_,
                      [this](const Parcel& parcel, bool arrived) { Settle(parcel, arrived); });
  if (!outbox_.Begin(stamp_, options_.bytes_per_s)) return {};
  viewer_.Look(frame, *interest_);
  viewer_.ShareRate(options_.bytes_per_s - states.bytes_per_s() - kQueue.header_bytes_per_s,
                    simulates, stamp_);
  const auto write = [this](Viewed& platform) { return WriteSubject(platform); };
  if (WriteGone() && std::ranges::all_of(viewer_.platforms, write)) {
    states.Write(frame.convention, stamp_, options_.bytes_per_s, outbox_);
    WriteCreatures();
  }
  return outbox_.Finish();
}

absl::Status Sender::Acknowledge(const Acknowledgement& acknowledgement) {
  const Header& heard = acknowledgement.header;
  const Header& sent = outbox_.header();
  if (heard.stream != sent.stream ||
      std::pair(heard.generation, heard.number) > std::pair(sent.generation, sent.number)) {
    return absl::FailedPreconditionError(
        "acknowledgement: is of packets that this replicator has not sent");
  }
  if (heard.generation < sent.generation) return absl::OkStatus();
  follower_simulation_ = heard.simulation;
  outbox_.Acknowledge(acknowledgement,
                      [this](const Parcel& parcel, bool arrived) { Settle(parcel, arrived); });
  return absl::OkStatus();
}

void Sender::Restart(const ReplicationFrame& frame) {
  Header header = outbox_.header();
  if (header.generation++ == 0) {
    header.stream = static_cast<uint32_t>(RandomBits(frame.epoch, frame.demand->streams++));
  } else {
    states = {};
  }
  outbox_.Restart({header.stream, header.generation, frame.simulation});
  viewer_ = {};
  epoch_ = frame.epoch;
}

void Sender::Settle(const Parcel& parcel, bool arrived) {
  if (parcel.of == Parcel::Of::kState) return states.Settle(parcel, arrived);
  if (parcel.of == Parcel::Of::kGone) return viewer_.SettleGone(parcel.handle, arrived, stamp_);
  if (arrived) return;
  if (Viewed* viewed = viewer_.Find(parcel.id, parcel.handle)) {
    viewed->delivery.Lose(parcel.first_serial, parcel.last_serial);
  }
}

bool Sender::WriteGone() {
  for (auto& [handle, gone] : viewer_.gone) {
    if (!gone.due) continue;
    if (!outbox_.Add({handle, Kind::kGone, gone.stamp}, {Parcel::Of::kGone, handle})) return false;
    gone.due = false;
  }
  return true;
}

bool Sender::WriteSubject(Viewed& viewed) {
  Delivery& delivery = viewed.delivery;
  const std::vector<Record>& records = viewed.subject->records->list;
  const uint64_t first = delivery.FirstNeeded();
  auto record = records.end();
  while (record != records.begin() && record[-1].serial >= first) --record;
  for (uint64_t from = first; record != records.end(); from = (record++)->serial + 1) {
    if ((record->audience & viewed.audience) == 0 || !delivery.Needs(*record)) continue;
    const bool alone = record->kind == Kind::kRoot && viewed.audience == kByRoot;
    if (!outbox_.Add(
            {viewed.handle, alone ? Kind::kRootAlone : record->kind, record->stamp, record->body()},
            {Parcel::Of::kSubject, viewed.handle, viewed.id, from, record->serial})) {
      delivery.SentUpTo(record->serial - 1);
      return false;
    }
  }
  delivery.SentUpTo(viewed.subject->last_serial);
  viewed.served = stamp_;
  viewed.switched = false;
  return true;
}

// The longer one has waited the sooner it goes, so none starves.
void Sender::WriteCreatures() {
  queue_.clear();
  for (Viewed& viewed : viewer_.creatures) {
    if (!viewed.delivery.IsBehind(viewed.subject->last_serial)) {
      viewed.served = stamp_;
      continue;
    }
    const Stamp waited = stamp_ - viewed.served;
    const bool can_wait =
        viewed.audience == kByRoot && !viewed.switched && waited < kQueue.patience;
    queue_.emplace_back(
        !can_wait, static_cast<float>(waited + 1) / (viewed.distance_m + kQueue.near_m), &viewed);
  }
  std::ranges::sort(queue_, std::greater());
  for (const auto& [pressing, urgency, viewed] : queue_) {
    if (!pressing && outbox_.room() < kQueue.reserve_s * options_.bytes_per_s) return;
    if (!WriteSubject(*viewed)) return;
  }
}

}  // namespace footfall::replication
