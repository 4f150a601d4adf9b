#pragma once

#include <sys/wait.h>

#include <array>
#include <cstdio>
#include <string>

namespace footfall {

struct ShellResult {
  int exit_code = -1;  // Stays so if the command was killed.
  std::string output;  // Standard output and standard error together.
};

inline ShellResult RunShell(const std::string& command) {
  ShellResult result;
  FILE* pipe = popen(("(" + command + ") 2>&1").c_str(), "r");
  if (pipe == nullptr) return result;
  std::array<char, 4096> buffer;
  while (const size_t count = fread(buffer.data(), 1, buffer.size(), pipe)) {
    result.output.append(buffer.data(), count);
  }
  const int status = pclose(pipe);
  if (WIFEXITED(status)) result.exit_code = WEXITSTATUS(status);
  return result;
}

}  // namespace footfall
