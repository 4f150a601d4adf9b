#include "client/sdk/internal/archive_file.h"

#include <cerrno>

#include "absl/strings/str_cat.h"
#include "client/sdk/internal/output_file.h"

namespace footfall {

absl::StatusOr<std::ifstream> OpenArchiveFile(const std::filesystem::path& file) {
  std::ifstream in(file, std::ios::binary);
  if (in) return in;
  return absl::ErrnoToStatus(errno, absl::StrCat(file.string(), ": cannot read"));
}

absl::Status WriteArchiveFile(const std::filesystem::path& file,
                              absl::FunctionRef<absl::Status(std::ostream&)> write) {
  const OutputFile output = {file, write};
  return WriteFiles({&output, 1});
}

}  // namespace footfall
