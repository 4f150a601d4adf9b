// The replies to the last few ticks, so that one which is sent again is not applied again.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "core/math/convention.h"
#include "footfall/v1/tick.pb.h"
#include "proto/wire/reused_message.h"

namespace footfall {

inline constexpr int kKeptReplies = 8;

using SharedReply = std::shared_ptr<const v1::TickOutputs>;

// Of all but its number and epoch, since a writer that has taken over may send a tick again. The
// same bytes in another convention are another tick.
uint64_t DigestOf(const v1::TickInputs& request, Convention convention);

struct KeptReply {
  uint64_t tick = 0;
  uint64_t digest = 0;
  SharedReply reply;
};

class KeptReplies {
 public:
  // An empty reply to fill, which takes the place and the memory of the oldest.
  std::shared_ptr<v1::TickOutputs> Keep(uint64_t tick, uint64_t digest);

  // ALREADY_EXISTS if the reply is no longer kept, or was to another request.
  absl::StatusOr<SharedReply> Find(const v1::TickInputs& request, Convention convention) const;

  // Of the `count` ticks that end with `last_tick`, those that are kept.
  std::vector<KeptReply> Newest(uint64_t last_tick, uint64_t count) const;

 private:
  struct Entry {
    uint64_t tick = 0;
    uint64_t digest = 0;
    std::shared_ptr<ReusedMessage<v1::TickOutputs>> reply;
  };

  std::array<Entry, kKeptReplies> entries_;
};

}  // namespace footfall
