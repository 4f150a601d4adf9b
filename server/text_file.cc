#include "server/text_file.h"

#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "core/field_errors.h"
#include "core/text.h"

namespace footfall {

absl::StatusOr<std::string> ReadTextFile(const std::string& path, size_t most_bytes) {
  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  for (std::array<char, 1 << 16> piece{}; file.good() && bytes.size() <= most_bytes;) {
    bytes.append(piece.data(), file.read(piece.data(), piece.size()).gcount());
  }
  if (!file.is_open() || file.bad()) return FieldError(path, std::strerror(errno));
  if (bytes.size() > most_bytes) return FieldError(path, "may have at most ", most_bytes, " bytes");
  const absl::StatusOr<std::string_view> text = DecodeText(bytes);
  if (!text.ok()) return FieldError(path, text.status().message());
  return std::string(*text);
}

}  // namespace footfall
