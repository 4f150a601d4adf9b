// Packs records into packets, within a rate, and remembers what each packet carried.
#pragma once

#include <deque>
#include <span>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "core/replication/format/packet.h"

namespace footfall::replication {

// Some records of one subject, in one packet.
struct Parcel {
  enum class Of : uint8_t { kSubject, kGone, kState };

  Of of = Of::kSubject;
  uint32_t handle = 0;
  uint64_t id = 0;
  uint64_t first_serial = 0;
  uint64_t last_serial = 0;
  uint64_t packet = 0;
  Stamp stamp = 0;
};

class Outbox {
 public:
  using Settle = absl::FunctionRef<void(const Parcel& parcel, bool arrived)>;

  // Forgets what is on its way, and numbers packets from 1 again.
  void Restart(const Header& header);
  const Header& header() const { return header_; }

  // Returns whether the rate has room for a packet. If so, one goes out even with nothing in it, to
  // keep the follower's clock running and to find out what was lost.
  bool Begin(Stamp now, double bytes_per_s);
  double room() const { return room_; }
  void SetAside(double bytes) { room_ -= bytes; }  // For a later frame.

  // Returns whether the rate had room for it. The parcel's last serial is the record's.
  bool Add(const WireRecord& record, const Parcel& parcel);

  std::span<const std::string> Finish();

  // Each calls `settle` for the parcels whose fate is now known.
  void Acknowledge(const Acknowledgement& acknowledgement, Settle settle);
  void GiveUpOnOld(Stamp now, Settle settle);

 private:
  struct Spending {
    Stamp stamp = 0;
    size_t bytes = 0;
  };

  void BeginPacket();

  Header header_;
  Stamp now_ = 0;
  double bytes_per_s_ = 0;
  double saved_ = 0;  // A token bucket, which spreads the rate over the second.
  double room_ = 0;
  std::deque<Spending> last_second_;
  size_t last_second_bytes_ = 0;
  std::vector<std::string> packets_;  // Those past `count_` only keep their memory.
  size_t count_ = 0;
  std::deque<Parcel> in_flight_;
};

}  // namespace footfall::replication
