#include "core/replication/sending/state_sender.h"

#include <algorithm>
#include <utility>

#include "core/convention/convert.h"
#include "core/replication/format/state_record.h"
#include "core/replication/replicator.h"

namespace footfall::replication {

void StateSender::Write(Convention convention, Stamp now, double bytes_per_s, Outbox& outbox) {
  const double share = bytes_per_s / 2;
  const double passed_s = TimeOf(now - std::exchange(written_, now));
  bytes_per_s_ *= std::max(1 - passed_s, 0.0);
  saved_ = std::min(saved_ + share * passed_s, std::max(share / 4, 1.0 * kMaxPacketBytes));
  if (next_ && now > stamp_ &&
      std::ranges::count(progress_, Progress::kArrived) == std::ssize(progress_)) {
    next_->probes = ToCore(convention, std::move(next_->probes));
    pieces_ = CutIntoPieces(Kind::kState, WriteState(*next_));
    progress_.assign(pieces_.size(), Progress::kDue);
    stamp_ = now;
    next_.reset();
  }
  for (size_t i = 0; i < pieces_.size() && saved_ > 0; ++i) {
    if (progress_[i] != Progress::kDue) continue;
    if (!outbox.Add({0, Kind::kPiece, stamp_, pieces_[i]}, {.of = Parcel::Of::kState, .id = i}))
      return outbox.SetAside(saved_);
    progress_[i] = Progress::kSent;
    saved_ -= static_cast<double>(pieces_[i].size());
    bytes_per_s_ += static_cast<double>(pieces_[i].size());
  }
}

// No piece is in flight twice, so none outlives its state.
void StateSender::Settle(const Parcel& parcel, bool arrived) {
  progress_[parcel.id] = arrived ? Progress::kArrived : Progress::kDue;
}

}  // namespace footfall::replication
