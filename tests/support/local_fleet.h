// The parts of deploy/fleet, each a process that a test can stop, freeze or kill.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/daemon.h"

namespace footfall {

class LocalFleet {
 public:
  // It starts only Redis. Its loopback address is its own, so fleets can run side by side.
  explicit LocalFleet(std::string folder);

  // Each kills the one before. Nodes count from 1 to 4.
  void StartRedis();
  void StartNode(int number, const std::vector<std::string>& flags = {});
  void StartProxy();

  // Three nodes, and the proxy.
  void StartAll(const std::vector<std::string>& flags = {});

  std::optional<Process>& redis() { return redis_; }
  std::optional<Daemon>& node(int number) { return nodes_.at(number - 1); }

  std::string address() const { return AddressOf(0); }  // The proxy's.
  std::string AddressOf(int node) const;
  int NodeAt(const std::string& address) const;
  bool ProxyUses(int node) const;

  std::string store_url() const;
  std::string password_file() const { return folder_ + "/redis.password"; }

 private:
  std::vector<std::string> Command(const std::string& part) const;

  const std::string folder_;
  const std::string host_;
  std::optional<Process> redis_;
  std::array<std::optional<Daemon>, 4> nodes_;
  std::optional<Process> proxy_;
};

}  // namespace footfall
