// Which of a replicator's packets have come. It is all that a viewer needs to acknowledge them.
#pragma once

#include <optional>
#include <string>

#include "core/replication/format/packet.h"

namespace footfall::replication {

class Reception {
 public:
  enum class News : uint8_t {
    kNone,  // The packet has come before, or is too late to be of use.
    kLate,  // A newer one has come.
    kNext,
    kAfterGap,
    kRestart,  // The first of its generation.
  };

  // Fails for a packet from another replicator than the first, and then changes nothing.
  absl::StatusOr<News> Note(const Packet& packet);

  // Empty if nothing has come since the last call.
  std::string Acknowledge();

 private:
  News NoteNumber(const Packet& packet);

  std::optional<Acknowledgement> heard_;
  Stamp newest_ = 0;
  bool has_news_ = false;
};

}  // namespace footfall::replication
