// A real footfalld on free loopback ports, for as long as this object lives.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

namespace footfall {

class Daemon {
 public:
  explicit Daemon(const std::vector<std::string>& flags = {});
  Daemon(const Daemon&) = delete;
  Daemon& operator=(const Daemon&) = delete;
  ~Daemon();  // As by `kill -9`.

  const std::string& address() const { return address_; }
  std::string Log() const;

  // The status and the body of a page on its metrics port, as in "200 ready".
  std::string Get(const std::string& path) const;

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
  std::string address_;
  std::string metrics_address_;
};

}  // namespace footfall
