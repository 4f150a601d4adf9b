// A message that is made anew for each tick, in the memory of the last.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "google/protobuf/arena.h"

namespace footfall {

// On the heap, clearing a tick and filling it again would free and allocate every vector in it,
// which costs more than all else that is done with the message.
template <typename Message>
class ReusedMessage {
 public:
  ReusedMessage() { Renew(); }

  // Gives an empty message, in place of the last.
  Message& Renew() {
    const size_t used_bytes = arena_ ? arena_->SpaceUsed() : 0;
    arena_.reset();
    if (used_bytes + kSpareBytes > block_bytes_ || used_bytes + kSpareBytes < block_bytes_ / 4) {
      block_bytes_ = used_bytes + used_bytes / 4 + 2 * kSpareBytes;
      block_ = std::make_unique_for_overwrite<char[]>(block_bytes_);
    }
    arena_.emplace(block_.get(), block_bytes_);
    message_ = google::protobuf::Arena::CreateMessage<Message>(&*arena_);
    return *message_;
  }

  Message& operator*() const { return *message_; }
  Message* operator->() const { return message_; }

 private:
  static constexpr size_t kSpareBytes = 1024;

  size_t block_bytes_ = 0;
  std::unique_ptr<char[]> block_;
  std::optional<google::protobuf::Arena> arena_;
  Message* message_ = nullptr;
};

}  // namespace footfall
