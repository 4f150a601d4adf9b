// A skeleton with its spec, hitboxes and clips, so that a game needs no model importer.
// `footfall pack` makes one from a model. All here is in glTF's convention.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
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
  std::vector<ClipSource> clips;  // Each has its own name.
};

// Reads the file, and builds its rig and clips. A damaged file is DATA_LOSS, one of a later format
// FAILED_PRECONDITION, and any other fault INVALID_ARGUMENT.
absl::StatusOr<CreatureAssets> LoadCreatureFile(std::string_view bytes);

// An unknown name's error suggests the nearest.
absl::StatusOr<std::shared_ptr<const Clip>> ClipNamed(const CreatureAssets& creature,
                                                      std::string_view name);

// The two halves of a load. `admit` is given each built clip's `FrameBytes`, and may refuse them.
absl::StatusOr<CreatureSource> ReadCreatureFile(std::string_view bytes);
absl::StatusOr<CreatureAssets> BuildCreature(const CreatureSource& source,
                                             absl::FunctionRef<absl::Status(size_t bytes)> admit);

// It checks nothing, so load the result to know that it is valid.
std::string WriteCreatureFile(const CreatureSource& source);

// What the clip counts for against `kMaxCreatureFrameBytes`.
size_t FrameBytes(const Clip& clip);

}  // namespace footfall
