// A browser's connection, with TLS or without. Beast sees one type, and so is compiled once.
#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/beast/core/basic_stream.hpp>
#include <boost/beast/websocket/teardown.hpp>
#include <functional>
#include <memory>
#include <utility>

namespace footfall {

// NOLINTBEGIN(readability-identifier-naming): Asio finds these by their names.
class BrowserStream {
 public:
  using executor_type = boost::asio::io_context::executor_type;
  using Tcp = boost::beast::basic_stream<boost::asio::ip::tcp, executor_type>;
  using Done = std::function<void(boost::system::error_code, size_t)>;

  // `tls` may be null.
  BrowserStream(Tcp::socket_type socket, boost::asio::ssl::context* tls)
      : tcp_(std::make_unique<Tcp>(std::move(socket))) {
    if (tls != nullptr) tls_ = std::make_unique<boost::asio::ssl::stream<Tcp&>>(*tcp_, *tls);
  }

  // Comes first.
  void Handshake(std::function<void(boost::system::error_code)> done) {
    if (!tls_) return done({});
    tls_->async_handshake(boost::asio::ssl::stream_base::server, std::move(done));
  }

  executor_type get_executor() { return tcp_->get_executor(); }
  Tcp& next_layer() { return *tcp_; }
  const Tcp& next_layer() const { return *tcp_; }

  template <typename Buffers, typename Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    if (!tls_) return tcp_->async_read_some(buffers, std::forward<Handler>(handler));
    tls_->async_read_some(FirstOf<boost::asio::mutable_buffer>(buffers),
                          Erased(std::forward<Handler>(handler)));
  }

  template <typename Buffers, typename Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    if (!tls_) return tcp_->async_write_some(buffers, std::forward<Handler>(handler));
    tls_->async_write_some(FirstOf<boost::asio::const_buffer>(buffers),
                           Erased(std::forward<Handler>(handler)));
  }

  // A WebSocket has its own closing handshake, so that of TLS adds nothing.
  template <typename Handler>
  friend void async_teardown(boost::beast::role_type role, BrowserStream& stream,
                             Handler&& handler) {
    boost::beast::websocket::async_teardown(role, stream.tcp_->socket(),
                                            std::forward<Handler>(handler));
  }

 private:
  template <typename Buffer>
  static Buffer FirstOf(const auto& buffers) {
    for (auto next = boost::asio::buffer_sequence_begin(buffers);
         next != boost::asio::buffer_sequence_end(buffers); ++next) {
      if (const Buffer buffer = *next; buffer.size() > 0) return buffer;
    }
    return {};
  }

  template <typename Handler>
  static Done Erased(Handler handler) {
    return [shared = std::make_shared<Handler>(std::move(handler))](
               boost::system::error_code error, size_t bytes) { (*shared)(error, bytes); };
  }

  std::unique_ptr<Tcp> tcp_;
  std::unique_ptr<boost::asio::ssl::stream<Tcp&>> tls_;
};
// NOLINTEND(readability-identifier-naming)

}  // namespace footfall
