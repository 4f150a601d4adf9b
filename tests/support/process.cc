#include "tests/support/process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <stdexcept>
#include <utility>

namespace footfall {

Process::Process(std::vector<std::string> words, const std::string& sign_of_life) {
  std::vector<char*> arguments(words.size() + 1);
  for (size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();

  std::array<int, 2> ends;
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("no pipe for " + words[0]);
  pid_ = fork();
  if (pid_ < 0) throw std::runtime_error("no process for " + words[0]);
  if (pid_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);  // So that a test which crashes leaves no server behind.
    dup2(ends[1], STDOUT_FILENO);
    dup2(ends[1], STDERR_FILENO);
    execv(arguments[0], arguments.data());
    _exit(EXIT_FAILURE);
  }
  close(ends[1]);
  log_pipe_ = ends[0];
  fcntl(log_pipe_, F_SETFL, O_NONBLOCK);

  for (pollfd output = {log_pipe_, POLLIN}; Log().find(sign_of_life) == std::string::npos;
       poll(&output, 1, -1)) {
    if ((output.revents & POLLHUP) != 0)
      throw std::runtime_error(words[0] + " did not start: " + log_);
  }
}

Process::~Process() {
  if (pid_ != 0) {
    kill(pid_, SIGKILL);
    AwaitExit();
  }
  close(log_pipe_);
}

std::string Process::Log() const {
  std::array<char, 4096> buffer;
  for (ssize_t count = 0; (count = read(log_pipe_, buffer.data(), buffer.size())) > 0;)
    log_.append(buffer.data(), count);
  return log_;
}

void Process::Freeze() const {
  kill(pid_, SIGSTOP);
  waitpid(pid_, nullptr, WUNTRACED);
}

void Process::Thaw() const { kill(pid_, SIGCONT); }

void Process::Terminate() const { kill(pid_, SIGTERM); }

int Process::AwaitExit() {
  int status = 0;
  waitpid(std::exchange(pid_, 0), &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

void Process::SetDiskFull(bool full) const {
  rlimit file_bytes = {};
  prlimit(pid_, RLIMIT_FSIZE, nullptr, &file_bytes);
  file_bytes.rlim_cur = full ? 0 : file_bytes.rlim_max;
  prlimit(pid_, RLIMIT_FSIZE, &file_bytes, nullptr);
}

}  // namespace footfall
