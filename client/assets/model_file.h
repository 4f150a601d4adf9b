// A model's file, and the files that it names. Errors leave out the model's path.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace footfall {

inline constexpr uintmax_t kMaxModelFileBytes = uintmax_t{512} << 20;

// The extension of `path`, in lower case and with its dot.
std::string FormatOf(const std::filesystem::path& path);

// Refuses a file that is missing, empty, oversized or not a regular file.
absl::StatusOr<std::string> ReadModelBytes(const std::filesystem::path& path);

// A buffer or an image that a model names. A path on its author's machine is looked for in the
// model's folder, and so is the bare name. Reading from outside that folder adds a warning.
absl::StatusOr<std::string> ReadBesideModel(const std::filesystem::path& model,
                                            const std::string& reference,
                                            std::vector<std::string>& warnings);

// The media type of a PNG, JPEG or WebP image. Otherwise empty.
std::string ImageTypeOf(std::string_view bytes);

// `status` with the file's name before its message.
absl::Status InFile(const std::string& path, const absl::Status& status);

}  // namespace footfall
