#include "client/sdk/internal/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <list>
#include <random>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "proto/wire/fields.h"

namespace footfall {
namespace {

constexpr char kOpenFilesFolder[] = "/proc/self/fd/";  // The only path to a file without a name.

// A file on its way to its place. If it never arrives, it is removed.
class StagedFile {
 public:
  explicit StagedFile(const OutputFile& file) : file_(file) {}
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  ~StagedFile() {
    if (descriptor_ >= 0) close(descriptor_);
    if (is_named_) unlink(temporary_.c_str());
  }

  // Empty for a device or a pipe, which is not replaced.
  const std::filesystem::path& target() const { return target_; }

  absl::Status Open() {
    const char* path = file_.path.c_str();
    if (file_.path.empty()) return absl::InvalidArgumentError("the output's path is empty");
    struct stat existing = {};
    const bool exists = stat(path, &existing) == 0;
    if (exists && S_ISDIR(existing.st_mode)) return Failure(EISDIR);
    if (exists && access(path, W_OK) != 0) return Failure(errno);
    if (exists && !S_ISREG(existing.st_mode)) return absl::OkStatus();

    // A link keeps pointing at the file.
    std::error_code error;
    target_ = std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
    if (error) return Failure(error.value());
    FOOTFALL_RETURN_IF_ERROR(Create(target_.parent_path()));
    // Some file systems have no modes, which is no reason to fail.
    if (exists) fchmod(descriptor_, existing.st_mode & 0777);
    return absl::OkStatus();
  }

  absl::Status Write() {
    std::ofstream out(PathForWriting(), std::ios::binary);
    if (!out) return Failure(errno);
    const absl::Status status = file_.write(out);
    if (!status.ok()) return out ? status : WithPrefix(file_.path + ": ", status);
    if (out) out.close();
    // A full disk may show only now.
    if (!out || (descriptor_ >= 0 && fsync(descriptor_) != 0)) return Failure(errno);
    return absl::OkStatus();
  }

  absl::Status Commit() {
    if (target_.empty()) return absl::OkStatus();
    if (!is_named_) {
      if (LinkAs(target_)) return absl::OkStatus();
      if (!LinkAs(temporary_)) return Failure(errno);  // Only a rename can replace a file.
      is_named_ = true;
    }
    if (std::rename(temporary_.c_str(), target_.c_str()) != 0) return Failure(errno);
    is_named_ = false;
    return absl::OkStatus();
  }

  // So that the new name outlasts a power cut. The file is in place even where this cannot be done.
  void SyncFolder() const {
    const int folder = open(target_.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) return;
    fsync(folder);
    close(folder);
  }

 private:
  // NFS and FAT have no files without names. There it gets a hidden one, which blocks no writer.
  absl::Status Create(const std::filesystem::path& folder) {
    temporary_ = folder / absl::StrCat(".footfall-", absl::Hex(std::random_device()()));
    if (access(kOpenFilesFolder, F_OK) == 0) {
      descriptor_ = open(folder.c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666);
    }
    if (descriptor_ >= 0) return absl::OkStatus();
    descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    is_named_ = descriptor_ >= 0;
    return is_named_ ? absl::OkStatus() : Failure(errno);
  }

  std::string PathForWriting() const {
    if (target_.empty()) return file_.path;
    return is_named_ ? temporary_.string() : absl::StrCat(kOpenFilesFolder, descriptor_);
  }

  bool LinkAs(const std::filesystem::path& name) const {
    return linkat(AT_FDCWD, PathForWriting().c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) ==
           0;
  }

  absl::Status Failure(int error) const {
    return absl::ErrnoToStatus(error == 0 ? EIO : error,
                               absl::StrCat(file_.path, ": cannot write"));
  }

  const OutputFile& file_;
  std::filesystem::path target_;
  std::filesystem::path temporary_;
  bool is_named_ = false;  // Whether `temporary_` exists.
  int descriptor_ = -1;
};

}  // namespace

OutputFile FileOfBytes(std::string path, const std::string& bytes) {
  return {std::move(path), [&bytes](std::ostream& out) {
            out << bytes;
            return absl::OkStatus();
          }};
}

absl::Status CheckWritable(const std::string& path) { return StagedFile(OutputFile{path}).Open(); }

absl::Status WriteFiles(std::span<const OutputFile> files) {
  std::list<StagedFile> staged;
  std::set<std::filesystem::path> targets;
  for (const OutputFile& file : files) {
    StagedFile& next = staged.emplace_back(file);
    FOOTFALL_RETURN_IF_ERROR(next.Open());
    if (!next.target().empty() && !targets.insert(next.target()).second) {
      return absl::InvalidArgumentError(absl::StrCat(file.path, ": named for two outputs"));
    }
    FOOTFALL_RETURN_IF_ERROR(next.Write());
  }
  for (StagedFile& file : staged) FOOTFALL_RETURN_IF_ERROR(file.Commit());
  for (const StagedFile& file : staged) file.SyncFolder();
  return absl::OkStatus();
}

}  // namespace footfall
