// Just enough of HTTP and WebSocket to send a gateway what no browser would.
#pragma once

#include <arpa/inet.h>
#include <gtest/gtest.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <string>

namespace footfall {

class RawSocket {
 public:
  // A frame's first byte.
  enum Kind : uint8_t { kFirstPiece = 0x02, kLastPiece = 0x80, kText, kBinary, kClose = 0x88 };

  struct Frame {
    uint8_t kind = 0;  // Zero if the connection has ended.
    std::string bytes;
  };

  explicit RawSocket(int port) : descriptor_(socket(AF_INET, SOCK_STREAM, 0)) {
    const timeval patience = {.tv_sec = 60};
    setsockopt(descriptor_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof(patience));
    const sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    EXPECT_EQ(connect(descriptor_, reinterpret_cast<const sockaddr*>(&address), sizeof(address)),
              0);
  }
  RawSocket(const RawSocket&) = delete;
  RawSocket& operator=(const RawSocket&) = delete;
  ~RawSocket() { close(descriptor_); }

  void Write(const std::string& bytes) const {
    send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
  }

  // Fewer bytes mean that the connection has ended.
  std::string Read(size_t count) const {
    std::string bytes(count, '\0');
    if (count > 0) bytes.resize(std::max(recv(descriptor_, bytes.data(), count, MSG_WAITALL), 0L));
    return bytes;
  }

  // Gives the head of the response.
  std::string Upgrade(const std::string& path, const std::string& headers = "") const {
    Write("GET " + path + " HTTP/1.1\r\nHost: localhost\r\n" + headers +
          "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
          "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n");
    std::string head;
    while (!head.ends_with("\r\n\r\n")) {
      const std::string byte = Read(1);
      if (byte.empty()) break;
      head += byte;
    }
    return head;
  }

  // The mask is zero, which leaves the bytes as they are.
  void Send(uint8_t kind, const std::string& bytes) const {
    const size_t size = bytes.size();
    const int length_bytes = size < 126 ? 0 : (size < 65536 ? 2 : 8);
    const size_t marker = length_bytes == 0 ? size : (length_bytes == 2 ? 126 : 127);
    std::string head = {static_cast<char>(kind), static_cast<char>(0x80 | marker)};
    for (int i = length_bytes - 1; i >= 0; --i) head += static_cast<char>(size >> (8 * i));
    Write(head + std::string(4, '\0') + bytes);
  }

  Frame Receive() const {
    const auto kind = static_cast<uint8_t>(Number(Read(1)));
    const size_t marker = Number(Read(1));
    return {kind, Read(marker < 126 ? marker : Number(Read(marker == 126 ? 2 : 8)))};
  }

  // Skips to the closing frame, and gives its code and reason, as in "1000 ".
  std::string Farewell() const {
    for (Frame frame = Receive(); frame.kind != 0; frame = Receive()) {
      if (frame.kind != kClose) continue;
      const std::string code = frame.bytes.substr(0, 2);
      return std::to_string(Number(code)) + " " + frame.bytes.substr(code.size());
    }
    return "cut";
  }

 private:
  static size_t Number(const std::string& bytes) {
    size_t number = 0;
    for (const char byte : bytes) number = (number << 8) | static_cast<uint8_t>(byte);
    return number;
  }

  int descriptor_;
};

}  // namespace footfall
