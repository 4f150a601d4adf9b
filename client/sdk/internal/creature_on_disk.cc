#include "client/sdk/internal/creature_on_disk.h"

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "core/creature_file/creature_file.h"
#include "core/field_errors.h"
#include "proto/wire/fields.h"

namespace footfall {
namespace {

absl::StatusOr<std::string> ReadCreatureBytes(const std::string& path) {
  std::error_code error;
  const uintmax_t size = std::filesystem::file_size(path, error);
  if (error) return absl::ErrnoToStatus(error.value(), "cannot read");
  if (size > kMaxCreatureFileBytes) {
    return FieldError("creature file", size, " bytes, but the limit is ", kMaxCreatureFileBytes);
  }
  std::string bytes(size, '\0');
  std::ifstream in(path, std::ios::binary);
  if (in.read(bytes.data(), std::ssize(bytes))) return bytes;
  return in.is_open() ? absl::DataLossError("cannot read all of it")
                      : absl::ErrnoToStatus(errno, "cannot read");
}

}  // namespace

absl::StatusOr<CreatureAssets> RegisterFromDisk(
    const std::string& path,
    absl::FunctionRef<absl::StatusOr<CreatureAssets>(std::string_view)> register_bytes) {
  const absl::StatusOr<std::string> bytes = ReadCreatureBytes(path);
  absl::StatusOr<CreatureAssets> creature = bytes.ok() ? register_bytes(*bytes) : bytes.status();
  if (!creature.ok()) return WithPrefix(path + ": ", creature.status());
  return creature;
}

}  // namespace footfall
