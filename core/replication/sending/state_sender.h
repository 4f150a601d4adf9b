// Gets the states for a viewer's `Predictor` across, one at a time.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/local/tick_result.h"
#include "core/math/convention.h"
#include "core/replication/sending/outbox.h"

namespace footfall::replication {

class StateSender {
 public:
  void SetNext(const CreatureState& state) { next_ = state; }

  // Takes up to half of the rate.
  void Write(Convention convention, Stamp now, double bytes_per_s, Outbox& outbox);
  void Settle(const Parcel& parcel, bool arrived);
  double bytes_per_s() const { return bytes_per_s_; }  // Lately.

 private:
  enum class Progress : uint8_t { kDue, kSent, kArrived };

  std::optional<CreatureState> next_;
  Stamp stamp_ = -1;  // Names the one that is on its way.
  std::vector<std::string> pieces_;
  std::vector<Progress> progress_;
  Stamp written_ = 0;
  double saved_ = 0;
  double bytes_per_s_ = 0;
};

}  // namespace footfall::replication
