// A skeleton with its spec, hitboxes and clips, so that a game needs no model importer.
// `footfall pack` makes one from a model. All here is in glTF's convention.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "core/creature_file/creature_assets.h"

namespace footfall {

inline constexpr size_t kMaxCreatureFileBytes = size_t{128} << 20;
inline constexpr size_t kMaxCreatureClips = 1024;
// Of all its clips once they are built, since a few keys can stand for many frames.
inline constexpr size_t kMaxCreatureFrameBytes = size_t{256} << 20;

// What a file holds. It has no ids: they are hashes of this, so that it cannot claim another's.
struct CreatureSource {
  Skeleton skeleton;
  RigSpec spec;  // As a built rig has it, with every field filled in.
  std::vector<std::string> doubts;
  std::vector<ClipSource> clips;
};

// Reads the file, and builds its rig and clips. A damaged file is DATA_LOSS, one of a later format
// FAILED_PRECONDITION, and any other fault INVALID_ARGUMENT.
absl::StatusOr<CreatureAssets> LoadCreatureFile(std::string_view bytes);

// The two halves of that. The clips keep their order.
absl::StatusOr<CreatureSource> ReadCreatureFile(std::string_view bytes);
absl::StatusOr<CreatureAssets> BuildCreature(const CreatureSource& source);

// It checks nothing, so load the result to know that it is valid.
std::string WriteCreatureFile(const CreatureSource& source);

// What the clip counts for against `kMaxCreatureFrameBytes`.
size_t FrameBytes(const Clip& clip);

}  // namespace footfall
