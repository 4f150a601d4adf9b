// Which of a subject's records one viewer still needs. Records are known by their serials, so this
// takes a few numbers however many there are.
#pragma once

#include <algorithm>
#include <cstdint>

#include "core/replication/frame.h"

namespace footfall::replication {

struct Delivery {
  // Starts afresh, with the records that are current and the events since it joined.
  void Restart(uint64_t last_serial) { *this = {0, joined, last_serial}; }

  bool IsBehind(uint64_t last_serial) const { return sent < last_serial || lost_from <= lost_to; }

  uint64_t FirstNeeded() const {
    return lost_from <= lost_to ? std::min(lost_from, sent + 1) : sent + 1;
  }

  bool Needs(const Record& record) const {
    return (record.serial > sent || (record.serial >= lost_from && record.serial <= lost_to)) &&
           (record.current || record.serial > (record.kind == Kind::kEvent ? joined : restarted));
  }

  // All that it needed up to here has been sent.
  void SentUpTo(uint64_t serial) {
    sent = std::max(sent, serial);
    lost_from = std::max(lost_from, serial + 1);
  }

  // A record that has been replaced meanwhile is not sent again.
  void Lose(uint64_t from, uint64_t to) {
    const bool had_losses = lost_from <= lost_to;
    lost_from = had_losses ? std::min(lost_from, from) : from;
    lost_to = had_losses ? std::max(lost_to, to) : to;
  }

  uint64_t sent = 0;
  uint64_t joined = 0;
  uint64_t restarted = 0;
  uint64_t lost_from = 1;
  uint64_t lost_to = 0;
};

}  // namespace footfall::replication
