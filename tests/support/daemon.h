// A real footfalld, for as long as this object lives.
#pragma once

#include <string>
#include <vector>

#include "tests/support/process.h"

namespace footfall {

class Daemon : public Process {
 public:
  // On free loopback ports.
  explicit Daemon(const std::vector<std::string>& flags = {});

  // For a command that becomes footfalld, and passes the flags on.
  Daemon(std::vector<std::string> command, const std::vector<std::string>& flags);

  const std::string& address() const { return address_; }

  // The status and the body of a page on its metrics port, as in "200 ready".
  std::string Get(const std::string& path) const;

  // The value of a series, such as `footfall_worlds`.
  double Metric(const std::string& series) const;

 private:
  std::string address_;
  std::string metrics_address_;
};

}  // namespace footfall
