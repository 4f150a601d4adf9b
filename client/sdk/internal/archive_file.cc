#include "client/sdk/internal/archive_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "proto/wire/fields.h"

namespace footfall {
namespace {

absl::Status CannotWriteFile(const std::filesystem::path& file, int error) {
  return absl::ErrnoToStatus(error, absl::StrCat(file.string(), ": cannot write"));
}

// Errors of the stream's own name `file`, which is what the user asked for.
absl::Status FillFile(const std::filesystem::path& path, const std::filesystem::path& file,
                      absl::FunctionRef<absl::Status(std::ostream&)> write) {
  std::ofstream out(path, std::ios::binary);
  if (!out) return CannotWriteFile(file, errno);
  const absl::Status status = write(out);
  return out ? status : WithPrefix(file.string() + ": ", status);
}

}  // namespace

absl::StatusOr<std::ifstream> OpenArchiveFile(const std::filesystem::path& file) {
  std::ifstream in(file, std::ios::binary);
  if (in) return in;
  return absl::ErrnoToStatus(errno, absl::StrCat(file.string(), ": cannot read"));
}

absl::Status WriteArchiveFile(const std::filesystem::path& file,
                              absl::FunctionRef<absl::Status(std::ostream&)> write) {
  namespace fs = std::filesystem;
  std::error_code error;
  const fs::file_status existing = fs::status(file, error);
  if (fs::exists(existing) && !fs::is_regular_file(existing)) return FillFile(file, file, write);
  const fs::path target = fs::weakly_canonical(file, error);  // A link keeps pointing at the file.
  if (error) return CannotWriteFile(file, error.value());

  // It is made exclusively, so that two writers cannot mix their bytes.
  const fs::path partial = target.string() + ".partial";
  const int descriptor = open(partial.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor < 0 && errno == EEXIST) {
    return absl::AlreadyExistsError(absl::StrCat(
        partial.string(), " is in the way: delete it, unless another program is writing it"));
  }
  if (descriptor < 0) return CannotWriteFile(file, errno);
  const absl::Cleanup closer = [&] { close(descriptor); };
  absl::Cleanup remover = [&] { unlink(partial.c_str()); };
  FOOTFALL_RETURN_IF_ERROR(FillFile(partial, file, write));
  if (fs::exists(existing)) fs::permissions(partial, existing.permissions(), error);
  // A full disk may show only now.
  if (fsync(descriptor) != 0) return CannotWriteFile(file, errno);
  fs::rename(partial, target, error);
  if (error) return CannotWriteFile(file, error.value());
  std::move(remover).Cancel();
  return absl::OkStatus();
}

}  // namespace footfall
