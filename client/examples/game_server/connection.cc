#include "connection.h"

namespace example {
namespace {

ENetAddress Loopback(uint16_t port) {
  ENetAddress address = {.port = port};
  enet_address_set_host_ip(&address, "127.0.0.1");
  return address;
}

}  // namespace

absl::StatusOr<Connection> Connection::Listen() {
  const ENetAddress address = Loopback(ENET_PORT_ANY);
  ENetHost* host = enet_host_create(&address, /*peerCount=*/1, kChannels, 0, 0);
  if (host == nullptr) return absl::UnavailableError("cannot open a UDP socket");
  return Connection(host);
}

absl::StatusOr<Connection> Connection::Connect(uint16_t port) {
  absl::StatusOr<Connection> connection = Listen();
  const ENetAddress server = Loopback(port);
  if (connection.ok()) enet_host_connect(connection->host_.get(), &server, kChannels, 0);
  return connection;
}

std::vector<Message> Connection::Receive() {
  std::vector<Message> messages;
  for (ENetEvent event; enet_host_service(host_.get(), &event, /*timeout=*/0) > 0;) {
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
      peer_ = event.peer;
      // A replicator keeps to its own rate, so ENet need not drop packets when a round trip varies.
      enet_peer_throttle_configure(peer_, ENET_PEER_PACKET_THROTTLE_INTERVAL, 1, 0);
    } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
      peer_ = nullptr;
    } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
      const ENetPacket& packet = *event.packet;
      messages.push_back(
          {static_cast<Channel>(event.channelID), {packet.data, packet.data + packet.dataLength}});
      enet_packet_destroy(event.packet);
    }
  }
  return messages;
}

void Connection::Send(Channel channel, std::string_view bytes) {
  if (!open() || bytes.empty()) return;
  const auto flags = channel == kShots ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED;
  ENetPacket* packet = enet_packet_create(bytes.data(), bytes.size(), flags);
  if (enet_peer_send(peer_, channel, packet) < 0) enet_packet_destroy(packet);
  enet_host_flush(host_.get());
}

}  // namespace example
