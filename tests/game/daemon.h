// A real footfalld on a free loopback port, for as long as this object lives.
#pragma once

#include <sys/types.h>

#include <cstdio>
#include <string>
#include <vector>

namespace footfall {

class Daemon {
 public:
  explicit Daemon(const std::vector<std::string>& flags = {});
  Daemon(const Daemon&) = delete;
  Daemon& operator=(const Daemon&) = delete;
  ~Daemon();

  const std::string& address() const { return address_; }

  // While it is frozen its connections stay open, and it reads and answers nothing.
  void Freeze() const;
  void Thaw() const;

 private:
  pid_t pid_ = 0;
  FILE* log_ = nullptr;
  std::string address_;
};

}  // namespace footfall
