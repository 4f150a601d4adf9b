#pragma once

#include <gmock/gmock.h>

#include <string>

#include "tests/support/scratch_folder.h"
#include "tests/support/shell.h"

namespace footfall {

// Runs the real command, in an empty folder.
class CommandLine : public InScratchFolder {
 protected:
  ShellResult Footfall(const std::string& arguments) const {
    return RunShell("cd '" + Path("") + "' && '" FOOTFALL_BIN_DIR "/footfall' " + arguments);
  }

  // Starts the command, and runs `then` once the shell's `condition` holds. In both, $! is the
  // command, and `written` prints the size of a file that it has open in the folder.
  ShellResult FootfallUntil(const std::string& arguments, const std::string& condition,
                            const std::string& then) const {
    return RunShell("cd '" + Path("") + R"sh('
        written() { find /proc/$!/fd -lname "$(pwd -P)/*" -xtype f -exec stat -Lc %s {} \; -quit; }
        env --default-signal ')sh" FOOTFALL_BIN_DIR "/footfall' " +
                    arguments + " & until " + condition +
                    "; do kill -0 $! || exit 99; sleep 0.02; done; " + then + "; wait $!");
  }

  std::string OutputOf(const std::string& arguments) const {
    const ShellResult result = Footfall(arguments);
    EXPECT_EQ(result.exit_code, 0) << arguments << "\n" << result.output;
    return result.output;
  }

  // It must say these words, exit with this code, and leave no new file.
  void ExpectRefusal(const std::string& arguments, const std::string& words, int code = 1) const {
    const ptrdiff_t files = FileCount();
    const ShellResult result = Footfall(arguments);
    EXPECT_EQ(result.exit_code, code) << arguments;
    EXPECT_THAT(result.output, testing::HasSubstr(words)) << arguments;
    EXPECT_EQ(FileCount(), files) << arguments;
  }
};

}  // namespace footfall
