// What a command owes to a person at a terminal.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace footfall {

// Text from a file, with the control characters that a terminal would obey spelt out.
std::string Printable(std::string_view text);

// "1 tick", "2 ticks".
std::string Counted(uint64_t count, const char* noun);

// A line on standard error that counts work done, if that is a terminal and the work is slow.
class Progress {
 public:
  Progress(std::string label, int64_t total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void Update(int64_t done);

 private:
  std::string label_;
  int64_t total_;
  bool on_terminal_;
  bool drawn_ = false;
  std::chrono::steady_clock::time_point next_draw_;
};

}  // namespace footfall
