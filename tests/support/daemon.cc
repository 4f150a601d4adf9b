#include "tests/support/daemon.h"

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

#include "tests/support/shell.h"

namespace footfall {
namespace {

std::string FieldInLog(const std::string& log, const std::string& name) {
  const std::string opening = "\"" + name + "\":\"";
  const size_t found = log.find(opening);
  if (found == std::string::npos) return "";
  const size_t start = found + opening.size();
  return log.substr(start, log.find('"', start) - start);
}

}  // namespace

Daemon::Daemon(const std::vector<std::string>& flags) {
  const std::string program = FOOTFALL_BIN_DIR "/footfalld";
  std::vector<std::string> words = {program, "--listen", "127.0.0.1:0", "--metrics", "127.0.0.1:0"};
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
  log_pipe_ = ends[0];
  fcntl(log_pipe_, F_SETFL, O_NONBLOCK);

  for (pollfd output = {log_pipe_, POLLIN}; (address_ = FieldInLog(Log(), "address")).empty();
       poll(&output, 1, -1)) {
    if ((output.revents & POLLHUP) != 0)
      throw std::runtime_error("footfalld did not start: " + log_);
  }
  metrics_address_ = FieldInLog(log_, "metrics");
}

Daemon::~Daemon() {
  if (pid_ != 0) {
    kill(pid_, SIGKILL);
    AwaitExit();
  }
  close(log_pipe_);
}

std::string Daemon::Log() const {
  std::array<char, 4096> buffer;
  for (ssize_t count = 0; (count = read(log_pipe_, buffer.data(), buffer.size())) > 0;)
    log_.append(buffer.data(), count);
  return log_;
}

std::string Daemon::Get(const std::string& path) const {
  const std::string answer =
      RunShell("curl -s --noproxy '*' -w '%{http_code}' http://" + metrics_address_ + path).output;
  const size_t body_bytes = answer.size() - 3;
  return answer.substr(body_bytes) + " " + answer.substr(0, body_bytes);
}

void Daemon::Freeze() const {
  kill(pid_, SIGSTOP);
  waitpid(pid_, nullptr, WUNTRACED);
}

void Daemon::Thaw() const { kill(pid_, SIGCONT); }

void Daemon::Terminate() const { kill(pid_, SIGTERM); }

int Daemon::AwaitExit() {
  int status = 0;
  waitpid(std::exchange(pid_, 0), &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

void Daemon::SetDiskFull(bool full) const {
  rlimit file_bytes = {};
  prlimit(pid_, RLIMIT_FSIZE, nullptr, &file_bytes);
  file_bytes.rlim_cur = full ? 0 : file_bytes.rlim_max;
  prlimit(pid_, RLIMIT_FSIZE, &file_bytes, nullptr);
}

}  // namespace footfall
