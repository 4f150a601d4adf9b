// Output that appears whole or not at all. A file has no name until it is whole and on the disk, so
// after an error, a signal or a crash its path holds what it held before, and nothing is left over.
// A path that is a device or a pipe is written to directly.
#pragma once

#include <functional>
#include <iosfwd>
#include <span>
#include <string>

#include "absl/status/status.h"

namespace footfall {

struct OutputFile {
  std::string path;
  std::function<absl::Status(std::ostream&)> write;
};

// It keeps a reference to `bytes`.
OutputFile FileOfBytes(std::string path, const std::string& bytes);

// Says whether `path` could be written, so that long work is not begun in vain.
absl::Status CheckWritable(const std::string& path);

// None is put in its place until all are on the disk.
absl::Status WriteFiles(std::span<const OutputFile> files);

}  // namespace footfall
