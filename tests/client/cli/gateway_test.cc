#include "client/cli/gateway/gateway.h"

#include <gmock/gmock.h>

#include <memory>

#include "absl/strings/str_cat.h"
#include "footfall/v1/play_service.pb.h"
#include "footfall/v1/watch_service.pb.h"
#include "server/server.h"
#include "tests/client/cli/raw_socket.h"
#include "tests/support/matchers.h"
#include "tests/support/scratch_folder.h"

namespace footfall {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

// A gateway on a free loopback port, to a server with the hosted world "w".
class LiveGateway : public InScratchFolder {
 protected:
  LiveGateway() {
    EXPECT_THAT(client_.CreateWorld("w", {.rate_hz = 60}), Succeeds());
    for (const char* name : {"index.html", "viewer.js", "viewer.css", "icon.svg"}) Save(name, name);
    Restart({.access = {.hosts = {"game.test"}, .origins = {"https://friend.test"}}});
  }

  void Restart(const GatewayOptions& options) {
    const ServedModel model = {.name = "<b>\"fox\xff", .rig_id = 77, .glb = "glTF"};
    gateway_ = Gateway::Start(client_, BuildSite(Path(""), "w", {model}).value(), options).value();
  }

  std::string Ask(const std::string& line, const std::string& headers = "Host: localhost\r\n") {
    const RawSocket socket(gateway_->port());
    socket.Write(line + " HTTP/1.1\r\n" + headers + "\r\n");
    return socket.Read(1 << 16);
  }

  std::unique_ptr<RawSocket> Open(const std::string& path) {
    auto socket = std::make_unique<RawSocket>(gateway_->port());
    EXPECT_THAT(socket->Upgrade(path), StartsWith("HTTP/1.1 101"));
    return socket;
  }

  std::unique_ptr<RawSocket> Watch(const std::string& world = "w") {
    std::unique_ptr<RawSocket> socket = Open("/worlds/" + world + "/watch");
    socket->Send(RawSocket::kBinary, FromText<v1::WatchRequest>("join {}").SerializeAsString());
    return socket;
  }

  template <typename Response>
  static Response Next(const RawSocket& socket) {
    const RawSocket::Frame frame = socket.Receive();
    Response response;
    EXPECT_EQ(frame.kind, RawSocket::kBinary) << frame.bytes;
    EXPECT_TRUE(response.ParseFromString(frame.bytes));
    return response;
  }

  // More than a window's worth, so the acknowledgements must be getting through.
  static void ExpectFramesFlow(const RawSocket& socket) {
    for (int frames = 0; frames < 20 && !HasFailure();) {
      const auto response = Next<v1::WatchResponse>(socket);
      if (!response.has_frame()) continue;
      v1::WatchRequest request;
      request.mutable_acknowledgement()->set_frame(response.frame().number());
      socket.Send(RawSocket::kBinary, request.SerializeAsString());
      ++frames;
    }
  }

  std::unique_ptr<Server> server_ = Server::Start({}).value();
  Client client_{server_->address()};
  std::unique_ptr<Gateway> gateway_;
};

TEST_F(LiveGateway, ServesTheViewerAndModelsAndNothingElse) {
  EXPECT_THAT(Ask("GET /?world=w"), AllOf(StartsWith("HTTP/1.1 200"), HasSubstr("text/html"),
                                          HasSubstr("default-src 'self'"), EndsWith("index.html")));
  EXPECT_THAT(Ask("GET /models/77.glb"), AllOf(HasSubstr("model/gltf-binary"), EndsWith("glTF")));
  EXPECT_THAT(Ask("HEAD /models/77.glb"), AllOf(HasSubstr("Length: 4"), EndsWith("\r\n\r\n")));
  EXPECT_THAT(Ask("GET /index.json"),
              AllOf(HasSubstr(R"("rig": "77")"), HasSubstr(R"(\"fox)"), Not(HasSubstr("\xff"))));
  Save("other.txt", "other");
  for (const char* path : {"/models/78.glb", "/other.txt", "/models/../other.txt", "/worlds/w"}) {
    EXPECT_THAT(Ask(absl::StrCat("GET ", path)), StartsWith("HTTP/1.1 404")) << path;
  }
  EXPECT_THAT(Ask("POST /"), StartsWith("HTTP/1.1 405"));
  EXPECT_THAT(Ask("GET /worlds/w/watch"), StartsWith("HTTP/1.1 426"));
  EXPECT_THAT(Ask("what is this"), StartsWith("HTTP/1.1 400"));
}

TEST_F(LiveGateway, ServesTheCoreIfTheViewerHasOne) {
  EXPECT_THAT(Ask("GET /footfall.wasm"), StartsWith("HTTP/1.1 404"));
  Save("footfall.wasm", "module");
  Restart({});
  EXPECT_THAT(Ask("GET /footfall.wasm"), AllOf(HasSubstr("application/wasm"), EndsWith("module")));
  EXPECT_THAT(Ask("GET /"), HasSubstr("script-src 'self' 'wasm-unsafe-eval';"));
}

TEST_F(LiveGateway, ChecksHost) {
  for (const char* host : {"localhost:1", "127.0.0.1:8080", "[::1]:80", "[::1]", "GAME.test:81"}) {
    EXPECT_THAT(Ask("GET /", absl::StrCat("Host: ", host, "\r\n")), StartsWith("HTTP/1.1 200"));
  }
  for (const char* host : {"other.test", "localhost.other.test", "127.0.0.1.other.test:80", ""}) {
    EXPECT_THAT(Ask("GET /", absl::StrCat("Host: ", host, "\r\n")),
                AllOf(StartsWith("HTTP/1.1 403"), HasSubstr("--allow-host")));
  }
}

TEST_F(LiveGateway, ChecksOrigin) {
  const auto upgrade_from = [&](const std::string& origin) {
    return RawSocket(gateway_->port()).Upgrade("/worlds/w/play", "Origin: " + origin + "\r\n");
  };
  for (const char* origin : {"http://localhost", "https://friend.test"}) {
    EXPECT_THAT(upgrade_from(origin), StartsWith("HTTP/1.1 101")) << origin;
  }
  for (const char* origin : {"null", "http://localhost:1", "http://friend.test", "http://a.test"}) {
    EXPECT_THAT(upgrade_from(origin), StartsWith("HTTP/1.1 403")) << origin;
  }
  EXPECT_THAT(Ask("GET /index.json", "Host: localhost\r\nOrigin: https://friend.test\r\n"),
              HasSubstr("Access-Control-Allow-Origin: https://friend.test\r\n"));
}

TEST_F(LiveGateway, RelaysWatch) {
  const std::unique_ptr<RawSocket> socket = Watch();
  EXPECT_EQ(Next<v1::WatchResponse>(*socket).welcome().rate_hz(), 60);
  ExpectFramesFlow(*socket);
}

TEST_F(LiveGateway, RelaysPlayInPiecesAndToItsEnd) {
  const std::unique_ptr<RawSocket> socket = Open("/worlds/w/play");
  const std::string join = FromText<v1::PlayRequest>("join {}").SerializeAsString();
  socket->Send(RawSocket::kFirstPiece, join.substr(0, 1));
  socket->Send(RawSocket::kLastPiece, join.substr(1));
  EXPECT_EQ(Next<v1::PlayResponse>(*socket).welcome().player(), 1);
  socket->Send(RawSocket::kBinary, FromText<v1::PlayRequest>("leave {}").SerializeAsString());
  EXPECT_EQ(socket->Farewell(), "1000 ");
}

TEST_F(LiveGateway, BadMessageClosesOneConnectionWithAReason) {
  const std::unique_ptr<RawSocket> bystander = Watch();
  const auto answer_to = [&](uint8_t kind, const std::string& bytes) {
    const std::unique_ptr<RawSocket> socket = Watch();
    socket->Send(kind, bytes);
    return socket->Farewell();
  };
  EXPECT_EQ(answer_to(RawSocket::kText, "hello"), "1003 messages must be binary, not text");
  EXPECT_EQ(answer_to(RawSocket::kBinary, "\x0a\x7f"),
            "1007 the message is not a footfall.v1.WatchRequest");
  EXPECT_EQ(answer_to(RawSocket::kFirstPiece, std::string(kMaxWebSocketMessageBytes + 1, 'x')),
            "1009 a message may have at most 1048576 bytes");
  EXPECT_THAT(answer_to(RawSocket::kBinary, ""), StartsWith("4003 "));
  EXPECT_THAT(answer_to(0x85, ""), StartsWith("1002 "));  // No such opcode.
  ExpectFramesFlow(*bystander);
}

TEST_F(LiveGateway, ServersErrorsReachTheBrowser) {
  EXPECT_THAT(Watch("nowhere")->Farewell(), AllOf(StartsWith("4005 "), HasSubstr("nowhere")));
  EXPECT_THAT(Watch("a%0Ab")->Farewell(), StartsWith("4003 header footfall-world"));
  const std::unique_ptr<RawSocket> socket = Watch();
  ExpectFramesFlow(*socket);
  server_.reset();
  EXPECT_THAT(socket->Farewell(), StartsWith("40"));
  EXPECT_THAT(Watch()->Farewell(), StartsWith("4014 the server at "));
}

TEST_F(LiveGateway, RefusesConnectionsPastItsLimitAndFreesThem) {
  Restart({.max_connections = 2});
  const std::unique_ptr<RawSocket> stays = Watch();
  for (const bool in_order : {true, false}) {
    std::unique_ptr<RawSocket> goes = Watch();
    EXPECT_THAT(Ask("GET /"), AllOf(StartsWith("HTTP/1.1 503"), HasSubstr("limit of 2")));
    if (in_order) {
      goes->Send(RawSocket::kClose, "");
      goes->Farewell();
    }
    goes.reset();
    for (int tries = 0; !Ask("GET /").starts_with("HTTP/1.1 200"); ++tries) {
      ASSERT_LT(tries, 100);
      ExpectFramesFlow(*stays);
    }
    ExpectFramesFlow(*stays);
  }
}

TEST_F(LiveGateway, StopsWithStreamsOpen) {
  const std::unique_ptr<RawSocket> socket = Watch();
  ExpectFramesFlow(*socket);
  gateway_.reset();
  EXPECT_EQ(socket->Farewell(), "cut");
}

TEST_F(LiveGateway, SaysWhyItCannotStart) {
  EXPECT_THAT(Gateway::Start(client_, {}, {.port = gateway_->port()}),
              FailsWith(absl::StatusCode::kUnavailable, "in use"));
  EXPECT_THAT(Gateway::Start(client_, {}, {.host = "no address"}),
              FailsWith(absl::StatusCode::kUnavailable, "takes an IP address"));
  EXPECT_THAT(BuildSite(Path("absent"), "", {}),
              FailsWith(absl::StatusCode::kNotFound, "FOOTFALL_VIEWER"));
}

}  // namespace
}  // namespace footfall
