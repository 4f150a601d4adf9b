#include "client/cli/gateway/gateway.h"

#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/span_body.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/rfc6455.hpp>
#include <chrono>
#include <optional>
#include <thread>
#include <utility>

#include "absl/strings/str_cat.h"
#include "client/cli/gateway/bridge.h"
#include "core/field_errors.h"
#include "core/status_macros.h"
#include "proto/wire/call.h"

namespace footfall {

// What all connections share.
struct GatewayLobby {
  GatewayOptions options;
  Site site;
  Upstream upstream;
  bool needs_tokens = false;
  std::optional<boost::asio::ssl::context> tls;
  std::shared_ptr<void> seats = std::make_shared<int>();  // Each connection holds a copy.
};

namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::beast::error_code;

constexpr std::chrono::seconds kRequestLimit(10);
constexpr std::chrono::seconds kResponseLimit(300);  // A large model, over a slow line.
constexpr std::chrono::milliseconds kAcceptPause(100);

// The browser itself then keeps the viewer, and any model, from loading from another host.
constexpr char kContentPolicy[] =
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' blob:; "
    "connect-src 'self' blob:; frame-ancestors 'none'";

// One HTTP request and its response, or the start of a WebSocket.
class Exchange : public std::enable_shared_from_this<Exchange> {
 public:
  Exchange(BrowserStream::Tcp::socket_type socket, GatewayLobby& lobby)
      : stream_(std::move(socket), lobby.tls ? &*lobby.tls : nullptr),
        lobby_(lobby),
        seat_(lobby.seats),
        seated_(seat_.use_count() - 1 <= lobby.options.max_connections) {
    error_code ignored;  // The peer has gone already, which the read will find.
    stream_.next_layer().socket().set_option(tcp::no_delay(true), ignored);
    parser_.header_limit(kMaxHttpHeaderBytes);
  }

  void Start() {
    stream_.next_layer().expires_after(kRequestLimit);
    stream_.Handshake([self = shared_from_this()](error_code error) {
      if (!error) self->Read();
    });
  }

 private:
  void Read() {
    http::async_read(stream_, buffer_, parser_,
                     [self = shared_from_this()](error_code error, size_t) {
                       if (!error) return self->Answer(self->parser_.get());
                       self->Refuse(http::status::bad_request, error.message());
                     });
  }

  void Answer(const HttpRequest& request) {
    if (!seated_) {
      return Refuse(http::status::service_unavailable,
                    absl::StrCat("the gateway holds its limit of ", lobby_.options.max_connections,
                                 " connections"));
    }
    const std::string origin(request[http::field::origin]);
    const absl::Status allowed =
        lobby_.options.access.Check(std::string(request[http::field::host]), origin);
    if (!allowed.ok()) return Refuse(http::status::forbidden, std::string(allowed.message()));
    if (!origin.empty()) response_.set(http::field::access_control_allow_origin, origin);
    if (request.method() == http::verb::options && !origin.empty()) {
      response_.set(http::field::access_control_allow_headers, "authorization");
      return Refuse(http::status::ok, "a token may be sent");
    }
    if (request.method() != http::verb::get && request.method() != http::verb::head) {
      response_.set(http::field::allow, "GET, HEAD");
      return Refuse(http::status::method_not_allowed, "only GET and HEAD are served");
    }

    const std::string path(request.target().substr(0, request.target().find('?')));
    if (const std::optional<StreamRoute> route = FindStreamRoute(path)) {
      if (!boost::beast::websocket::is_upgrade(request)) {
        return Refuse(http::status::upgrade_required, "this path takes a WebSocket");
      }
      return StartBridge(std::move(stream_), request, *route, lobby_.upstream, std::move(seat_));
    }
    const auto page = lobby_.site.find(path);
    if (page == lobby_.site.end()) return Refuse(http::status::not_found, "there is no such page");
    if (!page->second.tenant_only || !lobby_.needs_tokens)
      return Respond(http::status::ok, page->second);
    lobby_.upstream.CheckToken(TokenIn(request),
                               [self = shared_from_this(), page](const absl::Status& verdict) {
                                 self->RespondIf(verdict, page->second);
                               });
  }

  void RespondIf(const absl::Status& verdict, const Page& page) {
    if (verdict.ok()) return Respond(http::status::ok, page);
    if (absl::IsUnauthenticated(verdict)) {
      response_.set(http::field::www_authenticate, "Bearer");
      return Refuse(http::status::unauthorized, std::string(verdict.message()));
    }
    if (absl::IsPermissionDenied(verdict))
      return Refuse(http::status::forbidden, "the token is for another tenant");
    Refuse(http::status::bad_gateway, std::string(verdict.message()));
  }

  void Refuse(http::status status, const std::string& reason) {
    refusal_ = {"text/plain; charset=utf-8", reason + "\n"};
    Respond(status, refusal_);
  }

  void Respond(http::status status, const Page& page) {
    response_.result(status);
    response_.keep_alive(false);
    response_.set(http::field::content_type, page.content_type);
    response_.set(http::field::cache_control, "no-store");
    response_.set("Content-Security-Policy", kContentPolicy);
    response_.set("X-Content-Type-Options", "nosniff");
    response_.content_length(page.bytes.size());
    if (parser_.get().method() != http::verb::head) {
      response_.body() = {page.bytes.data(), page.bytes.size()};
    }
    stream_.next_layer().expires_after(kResponseLimit);
    http::async_write(stream_, response_, [self = shared_from_this()](error_code, size_t) {});
  }

  BrowserStream stream_;
  GatewayLobby& lobby_;
  std::shared_ptr<void> seat_;
  bool seated_;
  boost::beast::flat_buffer buffer_;
  http::request_parser<http::empty_body> parser_;
  http::response<http::span_body<const char>> response_;
  Page refusal_;
};

absl::Status CheckConsent(const GatewayOptions& options, bool needs_tokens) {
  if (IsLoopback(options.host) || options.allow_open ||
      (needs_tokens && !options.certificate_path.empty()))
    return absl::OkStatus();
  return absl::FailedPreconditionError(
      absl::StrCat(options.host,
                   " is beyond loopback, which needs --tls-cert and a server that takes tokens. On "
                   "a network that you trust, --allow-open does without"));
}

absl::Status LoadCertificate(const GatewayOptions& options, asio::ssl::context& tls) {
  error_code error;
  tls.set_password_callback(
      [](size_t, asio::ssl::context::password_purpose) { return std::string(); });
  if (tls.use_certificate_chain_file(options.certificate_path, error))
    return FieldError(options.certificate_path, "cannot be read as a certificate in PEM");
  if (tls.use_private_key_file(options.key_path, asio::ssl::context::pem, error)) {
    return FieldError(options.key_path, "is not the key of ", options.certificate_path,
                      ", in PEM and without a password");
  }
  return absl::OkStatus();
}

}  // namespace

struct Gateway::Parts {
  Parts(const Client& client, Site site, const GatewayOptions& options)
      : lobby{options, std::move(site), Upstream(client, [this](std::function<void()> callback) {
                asio::post(io, std::move(callback));
              })} {}

  ~Parts() {
    io.stop();
    if (thread.joinable()) thread.join();
    lobby.upstream.Stop();
  }

  void Accept() {
    acceptor.async_accept(io, [this](error_code error, BrowserStream::Tcp::socket_type socket) {
      if (error) {  // Out of descriptors, until a connection ends.
        pause.expires_after(kAcceptPause);
        return pause.async_wait([this](error_code) { Accept(); });
      }
      std::make_shared<Exchange>(std::move(socket), lobby)->Start();
      Accept();
    });
  }

  GatewayLobby lobby;  // Outlives the connections, which end with `io`.
  asio::io_context io{1};
  tcp::acceptor acceptor{io};
  tcp::endpoint endpoint;
  asio::steady_timer pause{io};
  std::thread thread;
};

absl::StatusOr<std::unique_ptr<Gateway>> Gateway::Start(const Client& client, Site site,
                                                        const GatewayOptions& options) {
  auto parts = std::make_unique<Parts>(client, std::move(site), options);
  GatewayLobby& lobby = parts->lobby;
  FOOTFALL_ASSIGN_OR_RETURN(lobby.needs_tokens, lobby.upstream.Greet());
  if (!options.certificate_path.empty())
    FOOTFALL_RETURN_IF_ERROR(
        LoadCertificate(options, lobby.tls.emplace(asio::ssl::context::tls_server)));
  try {
    const tcp::endpoint wanted(asio::ip::make_address(options.host), options.port);
    FOOTFALL_RETURN_IF_ERROR(CheckConsent(options, lobby.needs_tokens));
    parts->acceptor = tcp::acceptor(parts->io, wanted);
    parts->endpoint = parts->acceptor.local_endpoint();
  } catch (const boost::system::system_error& error) {
    return absl::UnavailableError(absl::StrCat(
        "cannot listen on ", options.host, ", port ", options.port, ": ", error.code().message(),
        ". --host takes an IP address, and --port 0 any port"));
  }
  parts->Accept();
  parts->thread = std::thread([&io = parts->io] { io.run(); });
  return std::unique_ptr<Gateway>(new Gateway(std::move(parts)));
}

Gateway::Gateway(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Gateway::~Gateway() = default;

int Gateway::port() const { return parts_->endpoint.port(); }

std::string Gateway::url() const {
  const asio::ip::address address = parts_->endpoint.address();
  std::string host = address.is_v6() ? "[" + address.to_string() + "]" : address.to_string();
  if (address.is_unspecified()) host = "localhost";
  return absl::StrCat(parts_->lobby.tls ? "https://" : "http://", host, ":", port(), "/");
}

}  // namespace footfall
