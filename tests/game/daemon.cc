#include "tests/game/daemon.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <stdexcept>
#include <string_view>

namespace footfall {

Daemon::Daemon(const std::vector<std::string>& flags) {
  const std::string program = FOOTFALL_BIN_DIR "/footfalld";
  std::vector<std::string> words = {program, "--listen", "127.0.0.1:0", "--metrics", ""};
  words.insert(words.end(), flags.begin(), flags.end());
  std::vector<char*> arguments(words.size() + 1);
  for (size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();

  std::array<int, 2> ends;
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("no pipe for footfalld");
  pid_ = fork();
  if (pid_ < 0) throw std::runtime_error("no process for footfalld");
  if (pid_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);  // So that a test which crashes leaves no server behind.
    dup2(ends[1], STDERR_FILENO);
    execv(arguments[0], arguments.data());
    _exit(EXIT_FAILURE);
  }
  close(ends[1]);
  log_ = fdopen(ends[0], "r");

  constexpr std::string_view kReady = "listening on ";
  for (std::array<char, 512> buffer; fgets(buffer.data(), buffer.size(), log_) != nullptr;) {
    const std::string line = buffer.data();
    const size_t found = line.find(kReady);
    if (found == std::string::npos) continue;
    address_ = line.substr(found + kReady.size());
    address_.pop_back();
    return;
  }
  throw std::runtime_error("footfalld did not start");
}

Daemon::~Daemon() {
  kill(pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
  fclose(log_);
}

void Daemon::Freeze() const {
  kill(pid_, SIGSTOP);
  waitpid(pid_, nullptr, WUNTRACED);
}

void Daemon::Thaw() const { kill(pid_, SIGCONT); }

}  // namespace footfall
