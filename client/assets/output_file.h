// Output that appears whole or not at all.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "absl/status/status.h"

namespace footfall {

struct OutputFile {
  std::string path;
  std::string_view bytes;
};

// Says whether `path` could be written, so that long work is not begun in vain. Leaves no file.
absl::Status CheckWritable(const std::string& path);

// Writes each file beside its place, and only once all are on the disk renames them into it. After
// an error, such as a full disk, the paths hold what they held before. A path that is a device or a
// pipe is written to directly.
absl::Status WriteFiles(std::span<const OutputFile> files);

}  // namespace footfall
