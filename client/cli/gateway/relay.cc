#include "client/cli/gateway/relay.h"

#include <algorithm>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <chrono>
#include <functional>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/cli/gateway/gateway.h"
#include "footfall/v1/play_service.pb.h"
#include "footfall/v1/watch_service.pb.h"
#include "proto/wire/call.h"

namespace footfall {

struct StreamMethod {
  const char* verb;
  const char* name;
  const google::protobuf::Message& request;
};

namespace {

namespace websocket = boost::beast::websocket;
using boost::beast::error_code;

constexpr auto kProtocolField = boost::beast::http::field::sec_websocket_protocol;
constexpr char kProtocol[] = "footfall.v1";
constexpr int kFirstStatusCloseCode = 4000;  // Plus the gRPC status code.
constexpr std::chrono::seconds kHandshakeLimit(10);
constexpr std::chrono::seconds kSilenceLimit(60);  // A ping goes out halfway.

class Relay : public std::enable_shared_from_this<Relay> {
 public:
  Relay(BrowserStream stream, const StreamMethod& method, std::shared_ptr<void> seat)
      : socket_(std::move(stream)), request_(method.request.New()), seat_(std::move(seat)) {
    socket_.next_layer().next_layer().expires_never();
    socket_.set_option(websocket::stream_base::timeout{kHandshakeLimit, kSilenceLimit, true});
    socket_.read_message_max(0);  // Beast's own limit closes without saying why.
    socket_.auto_fragment(false);
    socket_.binary(true);
  }

  void Accept(const HttpRequest& upgrade, const StreamRoute& route, Upstream& upstream) {
    if (boost::beast::http::token_list(upgrade[kProtocolField]).exists(kProtocol)) {
      socket_.set_option(websocket::stream_base::decorator(
          [](websocket::response_type& response) { response.set(kProtocolField, kProtocol); }));
    }
    socket_.async_accept(upgrade, [self = shared_from_this(), route, &upstream,
                                   token = TokenIn(upgrade)](error_code error) {
      if (!error) self->Open(upstream.Prepare(route.method->name, route.world, token));
    });
  }

 private:
  void Open(absl::StatusOr<std::unique_ptr<Upstream::Call>> call) {
    if (!call.ok()) return CloseWith(call.status());
    call_ = *std::move(call);
    call_->Start([self = shared_from_this()](bool) {
      self->ReadBrowser();
      self->ReadServer();
    });
  }

  void ReadBrowser() {
    socket_.async_read_some(
        inbound_, 0, [self = shared_from_this()](error_code error, size_t) { self->Took(error); });
  }

  void Took(error_code error) {
    if (closing_) return;
    if (error) return BrowserEnded(error);
    if (socket_.got_text()) {
      return Close(websocket::unknown_data, "messages must be binary, not text");
    }
    if (inbound_.size() > kMaxWebSocketMessageBytes) {
      return Close(websocket::too_big, absl::StrCat("a message may have at most ",
                                                    kMaxWebSocketMessageBytes, " bytes"));
    }
    if (!socket_.is_message_done()) return ReadBrowser();

    const std::string_view message(static_cast<const char*>(inbound_.data().data()),
                                   inbound_.size());
    if (!request_->ParseFromArray(message.data(), static_cast<int>(message.size()))) {
      return Close(websocket::bad_payload, "the message is not a " + request_->GetTypeName());
    }
    // If the write fails, reading from the server says why.
    call_->Write(message, [self = shared_from_this()](bool ok) {
      self->inbound_.clear();
      if (ok && !self->closing_) self->ReadBrowser();
    });
  }

  // Cancelling could lose the last message, so a stream that was closed in order ends in order.
  void BrowserEnded(error_code error) {
    closing_ = true;
    if (error != websocket::error::closed) return call_->Cancel();
    call_->EndWrites([self = shared_from_this()](bool) {});
  }

  void ReadServer() {
    call_->Read([self = shared_from_this()](absl::StatusOr<std::optional<std::string>> message) {
      if (!message.ok() || !*message) return self->CloseWith(message.status());
      self->Send(**std::move(message));
    });
  }

  void Send(std::string message) {
    if (closing_) return ReadServer();
    outbound_ = std::move(message);
    // If the write fails, reading from the browser says why.
    socket_.async_write(boost::asio::buffer(outbound_),
                        [self = shared_from_this()](error_code, size_t) { self->ReadServer(); });
  }

  void CloseWith(const absl::Status& status) {
    Close(status.ok() ? websocket::normal : kFirstStatusCloseCode + status.raw_code(),
          std::string(status.message()));
  }

  void Close(int code, std::string reason) {
    if (std::exchange(closing_, true)) return;
    if (call_) call_->Cancel();
    // A reason must be valid UTF-8 wherever it is cut.
    reason.resize(std::min(reason.size(), websocket::reason_string::max_size_n));
    std::ranges::replace_if(reason, std::not_fn(absl::ascii_isprint), '?');
    socket_.async_close({static_cast<websocket::close_code>(code), reason},
                        [self = shared_from_this()](error_code) {});
  }

  websocket::stream<BrowserStream, /*deflateSupported=*/false> socket_;
  std::unique_ptr<google::protobuf::Message> request_;
  std::shared_ptr<void> seat_;
  std::unique_ptr<Upstream::Call> call_;
  boost::beast::flat_buffer inbound_;
  std::string outbound_;
  bool closing_ = false;
};

}  // namespace

std::optional<StreamRoute> FindStreamRoute(const std::string& path) {
  static const StreamMethod kMethods[] = {
      {"play", "/footfall.v1.PlayService/Play", v1::PlayRequest::default_instance()},
      {"watch", "/footfall.v1.WatchService/Watch", v1::WatchRequest::default_instance()},
  };
  const std::vector<std::string> parts = absl::StrSplit(path, '/');
  if (parts.size() != 4 || !path.starts_with("/worlds/")) return std::nullopt;
  for (const StreamMethod& method : kMethods) {
    if (parts[3] == method.verb) return StreamRoute{&method, parts[2]};
  }
  return std::nullopt;
}

std::string TokenIn(const HttpRequest& request) {
  const std::string header(request[boost::beast::http::field::authorization]);
  if (absl::StartsWithIgnoreCase(header, kTokenPrefix))
    return header.substr(sizeof kTokenPrefix - 1);
  const boost::beast::string_view bearer = "bearer.";
  for (const auto& protocol : boost::beast::http::token_list(request[kProtocolField])) {
    if (protocol.starts_with(bearer)) return std::string(protocol.substr(bearer.size()));
  }
  return "";
}

void StartRelay(BrowserStream stream, const HttpRequest& upgrade, const StreamRoute& route,
                Upstream& upstream, std::shared_ptr<void> seat) {
  std::make_shared<Relay>(std::move(stream), *route.method, std::move(seat))
      ->Accept(upgrade, route, upstream);
}

}  // namespace footfall
