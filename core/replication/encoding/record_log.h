// One creature's or platform's records: the newest for each slot, and a little history.
#pragma once

#include <array>
#include <memory>
#include <string_view>
#include <vector>

#include "core/replication/format/coder.h"
#include "core/replication/frame.h"
#include "core/world/probe.h"

namespace footfall::replication {

// A record replaces any other of its slot.
struct Slot {
  bool operator==(const Slot&) const = default;

  Kind kind = Kind::kCreature;
  int index = 0;
  Stamp name = 0;  // Of a step or an event.
};

class RecordLog {
 public:
  // What is set from now on has this stamp.
  void Begin(Stamp now) { now_ = now; }

  // Rounds `record` as its readers will have it.
  void Set(const Slot& slot, Audience audience, auto& record, float unit_m,
           PlatformId platform = kNoPlatform) {
    std::array<char, kMaxCodedBytes> room;
    Coder coder(room.data(), unit_m);
    record.Code(coder);
    SetBytes(slot, audience, coder.Finish(), platform);
  }
  void SetBytes(const Slot& slot, Audience audience, std::string_view body,
                PlatformId platform = kNoPlatform);

  // Keeps a record only for a while, and only for viewers who already have its subject.
  void Retire(const Slot& slot);
  void Remove(const Slot& slot);

  const Records* published() const { return published_.get(); }

  // Fills in all but `id`, `birth` and `position_m`.
  void Publish(Subject& subject);

 private:
  struct Entry {
    Slot slot;
    PlatformId platform = kNoPlatform;
    Stamp expires = kLatestStamp;
    Record record;
  };

  void Append(const Slot& slot, Kind kind, Audience audience, std::string_view body,
              PlatformId platform);

  Stamp now_ = 0;
  Stamp next_expiry_ = kLatestStamp;
  uint64_t serial_ = 0;
  std::shared_ptr<const Records> published_;  // Null once it is out of date.
  bool rides_ = false;
  float bytes_per_s_ = 300;
  Stamp counted_from_ = -1;
  size_t counted_bytes_ = 0;
  std::vector<Entry> entries_;
};

}  // namespace footfall::replication
