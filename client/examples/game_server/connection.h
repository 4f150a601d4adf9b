// One end of a UDP connection on this machine, by ENet.
#pragma once

#include <enet/enet.h>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace example {

enum Channel : uint8_t {
  kFootfall,  // Unreliable and unordered, since Footfall mends losses by itself.
  kShots,     // Reliable.
  kChannels
};

struct Message {
  Channel channel;
  std::string bytes;
};

class Connection {
 public:
  // A server takes any free port, and one player.
  static absl::StatusOr<Connection> Listen();
  static absl::StatusOr<Connection> Connect(uint16_t port);

  uint16_t port() const { return host_->address.port; }
  bool open() const { return peer_ != nullptr; }

  // Neither waits.
  std::vector<Message> Receive();
  void Send(Channel channel, std::string_view bytes);

 private:
  explicit Connection(ENetHost* host) : host_(host, enet_host_destroy) {}

  std::unique_ptr<ENetHost, decltype(&enet_host_destroy)> host_;
  ENetPeer* peer_ = nullptr;
};

}  // namespace example
