// record, replay, save and restore.
#include <sys/stat.h>

#include "client/sdk/client.h"
#include "server/server.h"
#include "tests/client/cli/command_line.h"
#include "tests/proto/archive/pieces.h"
#include "tests/support/daemon.h"
#include "tests/support/matchers.h"

namespace footfall {
namespace {

using testing::HasSubstr;

// A server whose hosted world "w" has been restored from the stored snapshot, of one duck.
class RecordingCommands : public CommandLine {
 protected:
  RecordingCommands() {
    Pieces pieces = PiecesOf(Contents(kStoredSnapshot), v1::ARCHIVE_KIND_SNAPSHOT);
    pieces[0].mutable_header()->set_rate_hz(120);
    Save("duck.snapshot", BytesOf(pieces));
    EXPECT_THAT(OutputOf("restore duck.snapshot" + At("w")), HasSubstr("with 1 creature."));
  }

  std::string At(const std::string& world) const {
    return " --server " + server_->address() + " --world " + world;
  }

  // Starts to record "w" into w.rec, and runs `then` once there are ticks in the file.
  ShellResult RecordAnd(const std::string& then) const {
    return FootfallUntil("record --out w.rec" + At("w"),
                         "[ 0$(written) -gt $(($(wc -c <duck.snapshot) + 9000)) ]", then);
  }

  std::unique_ptr<Server> server_ = Server::Start({}).value();
};

TEST_F(RecordingCommands, ReplayChecksWhatWasRecorded) {
  EXPECT_THAT(OutputOf("record --ticks 12 --out w.rec" + At("w")), HasSubstr("holds 12 ticks"));
  EXPECT_THAT(OutputOf("record --seconds 0.2 --out w.rec" + At("w")), HasSubstr("holds 24 ticks"));
  EXPECT_THAT(OutputOf("replay w.rec"),
              testing::AllOf(HasSubstr("Played 24 ticks (0.20 s)"), HasSubstr("hash matches")));

  Pieces pieces = PiecesOf(Contents("w.rec"), v1::ARCHIVE_KIND_RECORDING);
  v1::TickInputs& inputs = *pieces.end()[-5].mutable_tick()->mutable_inputs();
  *inputs.add_creatures() = FromText<v1::CreatureInput>("id: 1 style {lift: 2}");
  Save("changed.rec", BytesOf(pieces));
  ExpectRefusal("replay changed.rec",
                "first mismatch is at tick " + std::to_string(inputs.tick()) + ", in creature 1");

  pieces[0].mutable_header()->set_simulation_version(kSimulationVersion + 1);
  Save("other.rec", BytesOf(pieces));
  EXPECT_THAT(OutputOf("replay other.rec"), HasSubstr("hashes are not compared"));
}

TEST_F(RecordingCommands, InterruptFinishesTheFile) {
  for (const char* signals : {"kill -INT $!", "kill -TERM $!", "kill -HUP $!; kill -HUP $!"}) {
    const ShellResult result = RecordAnd(signals);
    EXPECT_EQ(result.exit_code, 0) << signals << "\n" << result.output;
    EXPECT_THAT(OutputOf("replay w.rec"), HasSubstr("Every hash matches"));
    EXPECT_TRUE(std::filesystem::remove(Path("w.rec")));
    EXPECT_EQ(FileCount(), 1);
  }
}

TEST_F(RecordingCommands, InterruptLeavesNoFile) {
  const auto expect_no_trace = [&](const std::string& arguments, const std::string& condition,
                                   const std::string& signal) {
    SCOPED_TRACE(signal + " in " + arguments);
    const ptrdiff_t files = FileCount();
    const ShellResult result = FootfallUntil(arguments, condition, "kill -" + signal + " $!");
    EXPECT_THAT(result.exit_code, testing::AnyOf(1, testing::Gt(128))) << result.output;
    EXPECT_EQ(FileCount(), files);
    EXPECT_EQ(Contents("old"), "old");
  };
  Save("old", "old");
  Save("long.csv", "time,x,y,z,yaw\n0,0,0,0,0\n1000,0,0,1000,0\n");
  ASSERT_EQ(mkfifo(Path("unread").c_str(), 0600), 0);
  const Daemon frozen;
  frozen.Freeze();
  const std::string server = " --server " + server_->address();
  const std::string is_walking =
      "'" FOOTFALL_BIN_DIR "/footfall' worlds" + server + " | grep -q bake";
  const std::string is_writing = "[ 0$(written) -gt 0 ]";

  for (const std::string signal : {"INT", "TERM", "HUP", "KILL"}) {
    for (const std::string out : {" --out old", " --out new"}) {
      // The first waits for its server, and the second for a reader of its events.
      expect_no_trace("save --world w --server " + frozen.address() + out,
                      "[ -n \"$(written)\" ] && sleep 0.1 && [ -n \"$(written)\" ]", signal);
      expect_no_trace("bake duck --rate 10 --events unread" + out, is_writing, signal);
    }
    expect_no_trace("bake duck --path long.csv --out new --events old" + server, is_walking,
                    signal);
    if (signal != "KILL") {
      EXPECT_EQ(Client(server_->address()).ListWorlds()->size(), 1) << "the bake left its world";
    }
  }
  expect_no_trace("record --out old" + At("w"), is_writing, "KILL");
  OutputOf("save --out old" + At("w"));
  EXPECT_THAT(Contents("old"), testing::StartsWith("FOOTFALL"));
}

TEST_F(RecordingCommands, EachBadFileHasItsOwnMessage) {
  const auto expect_refusals = [&](const std::string& command, const std::string& bytes,
                                   v1::ArchiveKind kind) {
    Pieces newer = PiecesOf(bytes, kind);
    newer[0].mutable_header()->set_format_version(kArchiveFormat + 1);
    std::string damaged = bytes;
    damaged[bytes.size() / 2] ^= 1;
    for (const auto& [file, words] :
         {std::pair(bytes.substr(0, bytes.size() - 9), "is truncated"),
          std::pair(damaged, "is damaged"), std::pair(BytesOf(newer), "from a newer release"),
          std::pair(std::string("glTF"), "not a Footfall")}) {
      Save("bad", file);
      ExpectRefusal(command + " bad", words);
    }
    ExpectRefusal(command + " missing", "missing: cannot read");
    ExpectRefusal(command + " .", "Is a directory");
  };
  expect_refusals("replay", Contents(kStoredRecording), v1::ARCHIVE_KIND_RECORDING);
  expect_refusals("restore" + At("copy"), Contents(kStoredSnapshot), v1::ARCHIVE_KIND_SNAPSHOT);
  ExpectRefusal("replay duck.snapshot", "a snapshot, not a recording");
  EXPECT_EQ(Client(server_->address()).ListWorlds()->size(), 1);
}

TEST_F(RecordingCommands, SavedWorldIsRestoredUnderANewName) {
  OutputOf("save --out w.snapshot" + At("w"));
  ExpectRefusal("restore w.snapshot" + At("w"), "already");
  EXPECT_THAT(OutputOf("restore w.snapshot" + At("copy")), HasSubstr("with 1 creature."));
  EXPECT_EQ(Client(server_->address()).ListWorlds()->at(0).rate_hz, 120);
}

TEST_F(RecordingCommands, FailureLeavesTheOldFile) {
  Save("old", "old");
  for (const std::string command : {"record", "save"}) {
    ExpectRefusal(command + " --out old" + At("nowhere"), "has no world");
    ExpectRefusal(command + " --out no/such/folder" + At("w"), "cannot write");
    ExpectRefusal(command + " --out /dev/full" + At("w"), "No space left");
  }
  ExpectRefusal("record --out old --ticks 1 --seconds 1" + At("w"), "excludes", 2);
  ExpectRefusal("record --out old --ticks 0" + At("w"), "not a number from 1", 2);
  EXPECT_EQ(Contents("old"), "old");
}

}  // namespace
}  // namespace footfall
