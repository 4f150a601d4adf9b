#include "tests/support/proxy.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <deque>
#include <stdexcept>
#include <utility>
#include <vector>

namespace footfall {
namespace {

sockaddr_in LoopbackAt(uint16_t port) {
  return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

int WithoutNagle(int socket) {
  const int on = 1;
  setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  return socket;
}

}  // namespace

// One direction of a connection. It owns the socket that it reads.
struct Proxy::Way {
  int connection = 0;  // Counts from 1.
  int from = -1;
  int to = -1;
  std::deque<std::pair<std::chrono::steady_clock::time_point, std::string>> held;
};

void Proxy::Redirect(const std::string& server) {
  server_port_ = std::stoi(server.substr(server.rfind(':') + 1));
}

Proxy::Proxy(const std::string& server)
    : listener_(socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)) {
  Redirect(server);
  sockaddr_in own = LoopbackAt(0);
  socklen_t size = sizeof own;
  if (bind(listener_, reinterpret_cast<sockaddr*>(&own), size) != 0 || listen(listener_, 16) != 0) {
    throw std::runtime_error("the proxy cannot listen");
  }
  getsockname(listener_, reinterpret_cast<sockaddr*>(&own), &size);
  address_ = "127.0.0.1:" + std::to_string(ntohs(own.sin_port));
  thread_ = std::jthread([this](const std::stop_token& stop) { Run(stop); });
}

Proxy::~Proxy() {
  thread_ = {};
  close(listener_);
}

void Proxy::Run(const std::stop_token& stop) {
  std::vector<Way> ways;
  const auto end_where = [&](const auto& ends) {
    for (const Way& way : ways) {
      if (ends(way)) close(way.from);
    }
    std::erase_if(ways, ends);
  };
  while (!stop.stop_requested()) {
    std::vector<pollfd> watched = {{listener_, POLLIN}};
    for (const Way& way : ways) watched.push_back({way.from, POLLIN});
    poll(watched.data(), watched.size(), 1);

    if (const int client = accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC); client >= 0) {
      const int server = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
      const sockaddr_in target = LoopbackAt(server_port_);
      // If this fails, so does the first read.
      std::ignore = connect(server, reinterpret_cast<const sockaddr*>(&target), sizeof target);
      ways.push_back({++accepted_, WithoutNagle(client), WithoutNagle(server)});
      ways.push_back({accepted_, server, client});
    }
    int closed = 0;
    for (Way& way : ways) closed = Carry(way) ? closed : way.connection;
    end_where([&](const Way& way) { return way.connection == closed; });
    if (bytes_left_ == 0) {
      end_where([](const Way&) { return true; });
      ++cuts_;
      bytes_left_ = -1;
    }
  }
  end_where([](const Way&) { return true; });
}

// False once the sender has closed, and all that it sent has been passed on.
bool Proxy::Carry(Way& way) {
  const auto now = std::chrono::steady_clock::now();
  std::array<char, 1 << 16> buffer;
  const ssize_t got = recv(way.from, buffer.data(), buffer.size(), MSG_DONTWAIT);
  const bool open = got > 0 || (got < 0 && errno == EAGAIN);
  if (got > 0) way.held.emplace_back(now + delay_.load(), std::string(buffer.data(), got));
  if (way.connection <= swallowed_) way.held.clear();

  while (!way.held.empty() && way.held.front().first <= now) {
    std::string& bytes = way.held.front().second;
    int64_t left = bytes_left_;
    const int64_t allowed = left < 0 ? std::ssize(bytes) : std::min(left, std::ssize(bytes));
    const ssize_t sent = send(way.to, bytes.data(), allowed, MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent < 0) return errno == EAGAIN;
    if (left >= 0) bytes_left_.compare_exchange_strong(left, left - sent);
    bytes.erase(0, sent);
    if (!bytes.empty()) break;
    way.held.pop_front();
  }
  return open || !way.held.empty();
}

}  // namespace footfall
