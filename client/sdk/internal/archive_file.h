// Archives as files. They can be larger than memory, so they are read and written as streams.
#pragma once

#include <filesystem>
#include <fstream>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"

namespace footfall {

absl::StatusOr<std::ifstream> OpenArchiveFile(const std::filesystem::path& file);

// The file appears whole or not at all: see output_file.h.
absl::Status WriteArchiveFile(const std::filesystem::path& file,
                              absl::FunctionRef<absl::Status(std::ostream&)> write);

}  // namespace footfall
