#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "footfall/v1/watch_service.pb.h"

namespace footfall {

// Builds a frame in as many pieces as keep each message under 4 MiB.
class FrameWriter {
 public:
  // The piece to which an item of that size is to be added.
  v1::Frame& RoomFor(size_t item_bytes) {
    constexpr size_t kPieceBytes = size_t{3} << 20;  // The rest is for platforms and stimuli.
    constexpr size_t kFramingBytes = 4;
    if (piece_bytes_ + item_bytes > kPieceBytes) {
      last().set_more(true);
      pieces_.push_back(std::make_shared<v1::WatchResponse>());
      piece_bytes_ = 0;
    }
    piece_bytes_ += item_bytes + kFramingBytes;
    return last();
  }

  v1::Frame& RoomForId() { return RoomFor(sizeof(uint64_t)); }

  // Adds a message to a list without parsing it. As an unknown field, it has the same wire bytes.
  void AddSerialised(int field_number, const std::string& bytes) {
    v1::Frame& piece = RoomFor(bytes.size());
    v1::Frame::GetReflection()->MutableUnknownFields(&piece)->AddLengthDelimited(field_number,
                                                                                 bytes);
  }

  v1::Frame& last() { return *pieces_.back()->mutable_frame(); }
  const std::vector<std::shared_ptr<v1::WatchResponse>>& pieces() const { return pieces_; }

 private:
  std::vector<std::shared_ptr<v1::WatchResponse>> pieces_{std::make_shared<v1::WatchResponse>()};
  size_t piece_bytes_ = 0;
};

}  // namespace footfall
