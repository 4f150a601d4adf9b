// Carries TCP between two ports of loopback, and delays or cuts it as a network might.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <string>
#include <thread>

namespace footfall {

class Proxy {
 public:
  // Takes "127.0.0.1:PORT".
  explicit Proxy(const std::string& server);
  Proxy(const Proxy&) = delete;
  Proxy& operator=(const Proxy&) = delete;
  ~Proxy();

  const std::string& address() const { return address_; }

  // For new connections.
  void Redirect(const std::string& server);

  // Each way, for bytes that arrive from now on.
  void Delay(std::chrono::milliseconds delay) { delay_ = delay; }

  // Ends every connection once that many more bytes have passed, even in the middle of a message.
  void CutAfter(int64_t bytes) { bytes_left_ = bytes; }

  // The connections that are open now stay open, and never carry another byte. New ones work.
  void Swallow() { swallowed_ = accepted_.load(); }

  int cuts() const { return cuts_; }
  bool will_cut() const { return bytes_left_ >= 0; }

 private:
  struct Way;

  void Run(const std::stop_token& stop);
  bool Carry(Way& way);

  std::atomic<uint16_t> server_port_;
  int listener_;
  std::string address_;
  std::atomic<std::chrono::milliseconds> delay_{};
  std::atomic<int64_t> bytes_left_ = -1;
  std::atomic<int> accepted_ = 0;
  std::atomic<int> swallowed_ = 0;
  std::atomic<int> cuts_ = 0;
  std::jthread thread_;
};

}  // namespace footfall
