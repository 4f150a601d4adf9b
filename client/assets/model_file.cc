#include "client/assets/model_file.h"

#include <algorithm>
#include <fstream>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"

namespace footfall {
namespace {

// Follows links.
bool IsInFolder(const std::filesystem::path& file, const std::filesystem::path& folder) {
  std::error_code error;
  const std::filesystem::path way = std::filesystem::relative(file, folder, error);
  return !way.empty() && *way.begin() != "..";
}

}  // namespace

std::string FormatOf(const std::filesystem::path& path) {
  return absl::AsciiStrToLower(path.extension().string());
}

absl::StatusOr<std::string> ReadModelBytes(const std::filesystem::path& path) {
  std::error_code error;
  if (!std::filesystem::exists(path, error)) return absl::NotFoundError("no such file");
  const uintmax_t size = std::filesystem::file_size(path, error);
  if (error) return absl::InvalidArgumentError("it is not a regular file");
  if (size == 0) return absl::InvalidArgumentError("the file is empty");
  if (size > kMaxModelFileBytes) {
    return absl::InvalidArgumentError(absl::StrFormat("the file has %d bytes; the limit is %d MiB",
                                                      size, kMaxModelFileBytes >> 20));
  }
  std::string bytes(size, '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file.read(bytes.data(), std::ssize(bytes))) {
    return absl::PermissionDeniedError("the file cannot be read");
  }
  return bytes;
}

absl::StatusOr<std::string> ReadBesideModel(const std::filesystem::path& model,
                                            const std::string& reference,
                                            std::vector<std::string>& warnings) {
  const std::filesystem::path folder = model.has_parent_path() ? model.parent_path() : ".";
  const std::filesystem::path named = absl::StrReplaceAll(reference, {{"\\", "/"}});
  std::filesystem::path path = folder / named.relative_path();
  if (std::error_code error; !exists(path, error)) path = folder / named.filename();
  absl::StatusOr<std::string> bytes = ReadModelBytes(path);
  if (bytes.ok() && !IsInFolder(path, folder)) {
    warnings.push_back(absl::StrFormat(
        "\"%s\" is read from outside the model's folder, and goes into what is baked or served",
        reference));
  }
  return bytes;
}

std::string ImageTypeOf(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG")) return "image/png";
  if (bytes.starts_with("\xFF\xD8\xFF")) return "image/jpeg";
  if (bytes.starts_with("RIFF") && bytes.substr(0, 12).ends_with("WEBP")) return "image/webp";
  return "";
}

absl::Status InFile(const std::string& path, const absl::Status& status) {
  return {status.code(), absl::StrCat(path, ": ", status.message())};
}

}  // namespace footfall
