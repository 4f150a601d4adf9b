#include "server/text_file.h"

#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "core/field_errors.h"

namespace footfall {

absl::StatusOr<std::string> ReadTextFile(const std::string& path, size_t most_bytes) {
  std::ifstream file(path, std::ios::binary);
  std::string text;
  for (std::array<char, 1 << 16> piece{}; file.good() && text.size() <= most_bytes;) {
    text.append(piece.data(), file.read(piece.data(), piece.size()).gcount());
  }
  if (!file.is_open() || file.bad()) return FieldError(path, std::strerror(errno));
  if (text.size() > most_bytes) return FieldError(path, "may have at most ", most_bytes, " bytes");
  return text;
}

}  // namespace footfall
