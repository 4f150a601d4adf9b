#include "client/sdk/internal/output_file.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>

#include "tests/support/scratch_folder.h"

namespace footfall {
namespace {

absl::Status WriteFile(const std::string& path, const std::string& bytes) {
  const OutputFile file = FileOfBytes(path, bytes);
  return WriteFiles({&file, 1});
}

using Output = InScratchFolder;

TEST_F(Output, ReplacesAFileThroughItsLinkAndKeepsItsMode) {
  ASSERT_TRUE(WriteFile(Path("clip"), "old and long").ok());
  std::filesystem::permissions(Path("clip"), std::filesystem::perms::owner_all);
  std::filesystem::create_symlink("clip", Path("link"));
  ASSERT_TRUE(WriteFile(Path("link"), "new").ok());
  EXPECT_EQ(Contents("clip"), "new");
  EXPECT_EQ(std::filesystem::status(Path("clip")).permissions(), std::filesystem::perms::owner_all);
  EXPECT_EQ(FileCount(), 2);
}

// A limit on the size of files stops a write part of the way, as a full disk does.
TEST_F(Output, WriteThatRunsOutOfRoomChangesNothing) {
  ASSERT_TRUE(WriteFile(Path("events"), "old").ok());
  const std::string small = "new";
  const std::string large(10'000, 'x');
  const OutputFile files[] = {FileOfBytes(Path("events"), small), FileOfBytes(Path("clip"), large)};

  rlimit usual = {};
  ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &usual), 0);
  const rlimit tight = {4096, usual.rlim_max};
  const auto usual_handler = std::signal(SIGXFSZ, SIG_IGN);
  ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &tight), 0);
  const absl::Status status = WriteFiles(files);
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, usual_handler);

  EXPECT_EQ(status.message(), Path("clip") + ": cannot write: File too large");
  EXPECT_EQ(Contents("events"), "old");
  EXPECT_EQ(FileCount(), 1);
}

TEST_F(Output, PipeIsWrittenToAndNotReplaced) {
  ASSERT_EQ(mkfifo(Path("pipe").c_str(), 0600), 0);
  const int reader = open(Path("pipe").c_str(), O_RDONLY | O_NONBLOCK);
  EXPECT_TRUE(WriteFile(Path("pipe"), "step").ok());
  std::string received(4, ' ');
  EXPECT_EQ(read(reader, received.data(), received.size()), 4);
  EXPECT_EQ(received, "step");
  close(reader);
}

TEST_F(Output, OnePathForTwoOutputsIsRefused) {
  const std::string bytes = "a";
  const OutputFile files[] = {FileOfBytes(Path("clip"), bytes), FileOfBytes(Path("./clip"), bytes)};
  EXPECT_EQ(WriteFiles(files).message(), Path("./clip") + ": named for two outputs");
  EXPECT_EQ(FileCount(), 0);
}

TEST_F(Output, CheckNamesTheCauseAndLeavesNoFile) {
  EXPECT_TRUE(CheckWritable(Path("clip")).ok());
  EXPECT_EQ(CheckWritable(Path("absent/clip")).message(),
            Path("absent/clip") + ": cannot write: No such file or directory");
  EXPECT_EQ(CheckWritable(Path(".")).message(), Path(".") + ": cannot write: Is a directory");
  EXPECT_EQ(FileCount(), 0);
}

}  // namespace
}  // namespace footfall
