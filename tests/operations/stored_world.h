// A world as a file of format 1 holds it. It is read here without the simulation, so that it stays
// the measure of what a later simulation makes of that file.
#pragma once

#include <cstring>
#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "core/math/hash.h"
#include "tests/proto/archive/pieces.h"

namespace footfall {

// A value in a snapshot's state: see "The state" in docs/recordings.md.
class StoredValue {
 public:
  explicit StoredValue(std::string_view bytes) : bytes_(bytes) {}

  std::string_view bytes() const { return bytes_; }

  // The field of that name.
  StoredValue operator[](std::string_view name) const {
    for (StoredValue rest = *this; !rest.bytes_.empty();) {
      const uint32_t tag = rest.Take(sizeof(uint32_t)).As<uint32_t>();
      const StoredValue value = rest.TakeFramed();
      if (tag == static_cast<uint32_t>(HashBytes(name))) return value;
    }
    throw std::out_of_range("no field " + std::string(name));
  }

  std::vector<StoredValue> Items() const {
    std::vector<StoredValue> items;
    for (StoredValue rest = *this; !rest.bytes_.empty();) items.push_back(rest.TakeFramed());
    return items;
  }

  template <typename Number>
  Number As() const {
    Number number;
    if (bytes_.size() != sizeof number) throw std::length_error("a number of another size");
    std::memcpy(static_cast<void*>(&number), bytes_.data(), sizeof number);
    return number;
  }

 private:
  StoredValue Take(size_t count) {
    const StoredValue taken(bytes_.substr(0, count));
    bytes_ = bytes_.substr(count);
    return taken;
  }
  StoredValue TakeFramed() { return Take(Take(sizeof(uint32_t)).As<uint32_t>()); }

  std::string_view bytes_;
};

struct StoredWorld {
  // Of a snapshot, or of the start of a recording.
  static StoredWorld From(const Pieces& pieces) {
    StoredWorld world = {.header = pieces.at(0).header()};
    GroundAssembler ground;
    for (const v1::ArchivePiece& piece : pieces) {
      if (piece.has_rig()) world.rigs[piece.rig().id()] = piece.rig();
      if (piece.has_clip()) world.clips.insert(piece.clip().id());
      if (piece.ground().has_chunk()) {
        EXPECT_TRUE(ground.Add(piece.ground().chunk()).ok());
      }
      world.snapshot += piece.state().snapshot();
      if (piece.state().last()) break;
    }
    world.ground = std::move(ground).Finish();
    return world;
  }

  StoredValue state() const {
    constexpr size_t kHeadBytes = 16;
    constexpr size_t kChecksumBytes = 8;
    return StoredValue(std::string_view(snapshot).substr(
        kHeadBytes, snapshot.size() - kHeadBytes - kChecksumBytes));
  }

  v1::ArchiveHeader header;
  std::map<uint64_t, v1::ArchivedRig> rigs;
  std::set<uint64_t> clips;
  v1::Ground ground;
  std::string snapshot;
};

}  // namespace footfall
