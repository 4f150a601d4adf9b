#include "client/cli/gateway/bridge.h"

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

class Bridge : public std::enable_shared_from_this<Bridge> {
 public:
  Bridge(BrowserStream stream, const StreamMethod& method, std::shared_ptr<void> seat)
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
      if (!error) self->Open(upstream, route, token);
    });
  }

 private:
  void Open(Upstream& upstream, const StreamRoute& route, const std::string& token) {
    const auto self = shared_from_this();
    auto relay =
        upstream.Open(route.method->name, route.world, token,
                      {.on_step = [self](Relay&) { self->Proceed(); },
                       .on_end = [self](const absl::Status& end) { self->CloseWith(end); }});
    if (!relay.ok()) return CloseWith(relay.status());
    relay_ = *std::move(relay);
  }

  // Each side is read only once the other has taken the message before.
  void Proceed() {
    if (!reading_ && !closing_ && !relay_->writing() && relay_->may_write()) ReadBrowser();
    while (!writing_) {
      const std::optional<grpc::ByteBuffer> response = relay_->Take();
      if (!response) return;
      if (!closing_) WriteBrowser(*response);
    }
  }

  void ReadBrowser() {
    reading_ = true;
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

    const grpc::Slice message(inbound_.data().data(), inbound_.size());
    if (!request_->ParseFromArray(message.begin(), static_cast<int>(message.size()))) {
      return Close(websocket::bad_payload, "the message is not a " + request_->GetTypeName());
    }
    relay_->Send(grpc::ByteBuffer(&message, 1));
    inbound_.clear();
    reading_ = false;
  }

  // Cancelling could lose the last message, so a stream that was closed in order ends in order.
  void BrowserEnded(error_code error) {
    closing_ = true;
    if (error != websocket::error::closed) return relay_->Cancel();
    relay_->EndRequests();
  }

  // If the write fails, reading from the browser says why.
  void WriteBrowser(const grpc::ByteBuffer& response) {
    if (const grpc::Status status = response.DumpToSingleSlice(&outbound_); !status.ok()) {
      return CloseWith(FromGrpc(status));
    }
    writing_ = true;
    socket_.async_write(boost::asio::buffer(outbound_.begin(), outbound_.size()),
                        [self = shared_from_this()](error_code, size_t) {
                          self->writing_ = false;
                          self->Proceed();
                        });
  }

  void CloseWith(const absl::Status& status) {
    Close(status.ok() ? websocket::normal : kFirstStatusCloseCode + status.raw_code(),
          std::string(status.message()));
  }

  void Close(int code, std::string reason) {
    if (std::exchange(closing_, true)) return;
    if (relay_) relay_->Cancel();
    // A reason must be valid UTF-8 wherever it is cut.
    reason.resize(std::min(reason.size(), websocket::reason_string::max_size_n));
    std::ranges::replace_if(reason, std::not_fn(absl::ascii_isprint), '?');
    socket_.async_close({static_cast<websocket::close_code>(code), reason},
                        [self = shared_from_this()](error_code) {});
  }

  websocket::stream<BrowserStream, /*deflateSupported=*/false> socket_;
  std::unique_ptr<google::protobuf::Message> request_;
  std::shared_ptr<void> seat_;
  std::shared_ptr<Relay> relay_;
  boost::beast::flat_buffer inbound_;
  grpc::Slice outbound_;
  bool reading_ = false;
  bool writing_ = false;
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

void StartBridge(BrowserStream stream, const HttpRequest& upgrade, const StreamRoute& route,
                 Upstream& upstream, std::shared_ptr<void> seat) {
  std::make_shared<Bridge>(std::move(stream), *route.method, std::move(seat))
      ->Accept(upgrade, route, upstream);
}

}  // namespace footfall
