#include "client/assets/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <list>
#include <random>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

// A file on its way to its place. If it never arrives, it is removed.
class StagedFile {
 public:
  explicit StagedFile(std::string path) : path_(std::move(path)) {}
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  ~StagedFile() {
    if (descriptor_ >= 0) close(descriptor_);
    if (!temporary_.empty()) unlink(temporary_.c_str());
  }

  // Empty for a device or a pipe, which is not replaced.
  const std::filesystem::path& target() const { return target_; }

  absl::Status Open() {
    if (path_.empty()) return absl::InvalidArgumentError("the output's path is empty");
    struct stat existing = {};
    const bool exists = stat(path_.c_str(), &existing) == 0;
    if (exists && S_ISDIR(existing.st_mode)) return Failure(EISDIR);
    if (exists && access(path_.c_str(), W_OK) != 0) return Failure(errno);
    if (exists && !S_ISREG(existing.st_mode)) return absl::OkStatus();

    // A link keeps pointing at the file.
    std::error_code error;
    target_ = std::filesystem::weakly_canonical(std::filesystem::absolute(path_, error), error);
    if (error) return Failure(error.value());
    const std::filesystem::path temporary =
        target_.parent_path() / absl::StrCat(".footfall-", absl::Hex(std::random_device()()));
    descriptor_ = open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor_ < 0) return Failure(errno);
    temporary_ = temporary;
    // Some file systems have no modes, which is no reason to fail.
    if (exists) fchmod(descriptor_, existing.st_mode & 0777);
    return absl::OkStatus();
  }

  absl::Status Write(std::string_view bytes) {
    if (target_.empty()) descriptor_ = open(path_.c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor_ < 0) return Failure(errno);
    while (!bytes.empty()) {
      const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
      if (written < 0 && errno != EINTR) return Failure(errno);
      if (written > 0) bytes.remove_prefix(written);
    }
    // A full disk may show only now.
    if (!target_.empty() && fsync(descriptor_) != 0) return Failure(errno);
    return close(std::exchange(descriptor_, -1)) == 0 ? absl::OkStatus() : Failure(errno);
  }

  absl::Status Commit() {
    if (target_.empty()) return absl::OkStatus();
    if (std::rename(temporary_.c_str(), target_.c_str()) != 0) return Failure(errno);
    temporary_.clear();
    return absl::OkStatus();
  }

 private:
  absl::Status Failure(int error) const {
    return absl::ErrnoToStatus(error, absl::StrCat(path_, ": cannot write"));
  }

  std::string path_;
  std::filesystem::path target_;
  std::filesystem::path temporary_;
  int descriptor_ = -1;
};

}  // namespace

absl::Status CheckWritable(const std::string& path) { return StagedFile(path).Open(); }

absl::Status WriteFiles(std::span<const OutputFile> files) {
  std::list<StagedFile> staged;
  std::set<std::filesystem::path> targets;
  for (const OutputFile& file : files) {
    StagedFile& next = staged.emplace_back(file.path);
    FOOTFALL_RETURN_IF_ERROR(next.Open());
    if (!next.target().empty() && !targets.insert(next.target()).second) {
      return absl::InvalidArgumentError(absl::StrCat(file.path, ": named for two outputs"));
    }
    FOOTFALL_RETURN_IF_ERROR(next.Write(file.bytes));
  }
  for (StagedFile& file : staged) FOOTFALL_RETURN_IF_ERROR(file.Commit());
  return absl::OkStatus();
}

}  // namespace footfall
