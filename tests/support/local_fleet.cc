#include "tests/support/local_fleet.h"

#include <unistd.h>

#include <utility>

#include "tests/support/shell.h"

namespace footfall {
namespace {

constexpr int kProxyPort = 7050;  // Those of the nodes follow.

std::string HostOfThisProcess() {
  const int id = getpid();
  return "127." + std::to_string(64 + (id >> 15)) + "." + std::to_string((id >> 7) & 255) + "." +
         std::to_string(1 + (id & 127));
}

}  // namespace

LocalFleet::LocalFleet(std::string folder)
    : folder_(std::move(folder)), host_(HostOfThisProcess()) {
  StartRedis();
}

void LocalFleet::StartRedis() { redis_.emplace(Command("redis"), "Ready to accept connections"); }

void LocalFleet::StartNode(int number, const std::vector<std::string>& flags) {
  node(number).emplace(Command("node" + std::to_string(number)), flags);
}

// By the time it misses the fourth node, it has checked the others.
void LocalFleet::StartProxy() { proxy_.emplace(Command("haproxy"), "nodes/node4 is DOWN"); }

void LocalFleet::StartAll(const std::vector<std::string>& flags) {
  for (const int number : {1, 2, 3}) StartNode(number, flags);
  StartProxy();
}

std::string LocalFleet::AddressOf(int node) const {
  return host_ + ":" + std::to_string(kProxyPort + node);
}

int LocalFleet::NodeAt(const std::string& address) const {
  return std::stoi(address.substr(host_.size() + 1)) - kProxyPort;
}

bool LocalFleet::ProxyUses(int node) const {
  const std::string page =
      RunShell("curl -s --noproxy '*' http://" + host_ + ":7060/metrics").output;
  return page.find("server=\"node" + std::to_string(node) + "\",state=\"UP\"} 1") !=
         std::string::npos;
}

std::string LocalFleet::store_url() const { return "redis://" + host_ + ":7079"; }

std::vector<std::string> LocalFleet::Command(const std::string& part) const {
  const std::string script = FOOTFALL_SOURCE_DIR "/deploy/fleet";
  return {script,  "--host",         host_,    "--dir", folder_,
          "--bin", FOOTFALL_BIN_DIR, "--only", part,    "--"};
}

}  // namespace footfall
