// A child process, for as long as this object lives.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

namespace footfall {

class Process {
 public:
  // Returns once its output holds `sign_of_life`, and throws if it ends before.
  Process(std::vector<std::string> words, const std::string& sign_of_life);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();  // As by `kill -9`.

  std::string Log() const;

  // While it is frozen its connections stay open, and it reads and answers nothing.
  void Freeze() const;
  void Thaw() const;

  void Terminate() const;
  int AwaitExit();  // Gives its exit code, or -1 if a signal ended it.

  // While the disk is full, it can write to no file.
  void SetDiskFull(bool full) const;

 private:
  pid_t pid_ = 0;
  int log_pipe_ = -1;
  mutable std::string log_;
};

}  // namespace footfall
