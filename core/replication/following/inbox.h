// The records of one creature or platform that have come, and wait for their time.
#pragma once

#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "core/boxed.h"
#include "core/prefetch.h"
#include "core/replication/format/coder.h"
#include "core/replication/format/packet.h"

namespace footfall::replication {

// A record tells of a tick at its end, which is taken to be this long.
inline constexpr double kUsualTickS = 1.0 / 60;

// Of two records of one stamp, that of the later packet is the newer.
using Version = std::pair<Stamp, uint64_t>;

struct Received {
  template <typename Record>
  Record As(float unit_m) const {
    Record record;
    Coder coder(body(), unit_m);
    record.Code(coder);
    return record;
  }

  std::string_view body() const { return {bytes.data(), bytes.size()}; }
  double time_s() const { return TimeOf(version.first); }

  Kind kind = Kind::kCreature;
  int index = 0;
  Version version;
  double due_s = 0;
  absl::InlinedVector<char, 24> bytes;
};

// Puts long records together.
class Assembler {
 public:
  // Takes a record of the kind `kPiece`. Gives the whole, once. Its body lasts until the next call.
  std::optional<WireRecord> Add(const WireRecord& record);

 private:
  struct Whole {
    Kind kind;
    Stamp stamp;
    std::vector<std::string> pieces;
    size_t missing;
  };

  std::vector<Whole> wholes_;
  std::string body_;
};

class Inbox {
 public:
  // What becomes of a record: it is done with, or is to be offered again from some time on.
  using Retry = std::optional<double>;

  void Add(const WireRecord& record, uint64_t packet);

  // Offers `take` the records that are due, oldest first, but for those that newer ones have
  // replaced.
  void TakeDue(double now_s, const auto& take) {
    if (now_s < next_due_s_) return;
    next_due_s_ = kNever;
    for (Received& record : waiting_) {
      if (record.due_s <= now_s) record.due_s = Offer(record, take);
      next_due_s_ = std::min(next_due_s_, record.due_s);
    }
    std::erase_if(waiting_, [&](const Received& record) { return record.due_s == kNever; });
  }

  FOOTFALL_ALWAYS_INLINE void PrefetchDue(double now_s) const {
    if (now_s < next_due_s_) return;
    Prefetch<Received>(waiting_);
    Prefetch<Taken>(taken_);
  }

  // The newest record of a kind that is not ahead of a time, or null.
  const Received* Newest(Kind kind, double now_s) const;

 private:
  static constexpr double kNever = std::numeric_limits<double>::infinity();

  struct Taken {
    int slot;
    Version version;
  };

  double Offer(const Received& record, const auto& take) {
    Version* taken = TakenOf(record);
    if (taken != nullptr && record.version <= *taken) return kNever;
    const Retry retry = take(record);
    if (!retry && taken != nullptr) *taken = record.version;
    return retry.value_or(kNever);
  }

  // Null for the kinds of which every record counts.
  Version* TakenOf(const Received& record);
  void DropOneReplaced();

  double next_due_s_ = kNever;
  std::vector<Received> waiting_;  // By version.
  std::vector<Taken> taken_;       // By slot.
  Boxed<Assembler> assembler_;
};

}  // namespace footfall::replication
