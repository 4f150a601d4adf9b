// Who is let in: TLS, certificates, tokens and listeners.
#include <atomic>
#include <nlohmann/json.hpp>
#include <set>

#include "absl/strings/escaping.h"
#include "absl/strings/str_split.h"
#include "client/cli/gateway/gateway.h"
#include "client/sdk/watch_stream.h"
#include "footfall/v1/watch_service.pb.h"
#include "proto/wire/call.h"
#include "server/auth/listeners.h"
#include "tests/client/cli/raw_socket.h"
#include "tests/operations/operation.h"
#include "tests/operations/raw_calls.h"

namespace footfall {
namespace {

using absl::StatusCode;
using testing::AnyOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

// Any method takes one empty message.
StatusCode CodeOf(const Client& client, const std::string& method, const std::string& world = "w") {
  return SendRaw(client, method, {""}, world).code();
}

std::string WithPart(const std::string& token, int index, const std::string& json) {
  std::vector<std::string> parts = absl::StrSplit(token, '.');
  parts[index] = absl::WebSafeBase64Escape(json);
  return parts[0] + "." + parts[1] + "." + (index == 0 ? "" : parts[2]);
}

class GuardedGateway {
 public:
  GuardedGateway(const Client& own, const GatewayOptions& options = {})
      : gateway_(Gateway::Start(own,
                                {{"/", {"text/html", "page"}},
                                 {"/model", {"model/gltf-binary", "glTF", true}}},
                                options)
                     .value()) {}

  std::string url() const { return gateway_->url(); }

  // "frame", or why the stream was closed.
  std::string Join(const std::string& path, const std::string& token) const {
    const RawSocket socket(gateway_->port());
    const std::string offer = "Sec-WebSocket-Protocol: footfall.v1, bearer." + token + "\r\n";
    const std::string head = socket.Upgrade(path, token.empty() ? "" : offer);
    EXPECT_EQ(head.find("Protocol: footfall.v1\r\n") == std::string::npos, token.empty());
    socket.Send(RawSocket::kBinary, FromText<v1::WatchRequest>("join {}").SerializeAsString());
    const RawSocket::Frame frame = socket.Receive();
    if (frame.kind != RawSocket::kClose) return "frame";
    return std::to_string(static_cast<uint8_t>(frame.bytes[0]) << 8 |
                          static_cast<uint8_t>(frame.bytes[1]));
  }

 private:
  std::unique_ptr<Gateway> gateway_;
};

// Tokens as an identity provider makes them, with none of the server's code.
class ForeignTokens : public Operation {
 protected:
  using Json = nlohmann::json;

  ForeignTokens() { MakeKeys(); }

  static auto Refused(const char* why) { return FailsWith(StatusCode::kUnauthenticated, why); }

  void MakePair(const std::string& name, const std::string& kind) const {
    OpenSsl(absl::StrCat("genpkey -out ", name, ".key -algorithm ", kind));
    OpenSsl(absl::StrCat("pkey -in ", name, ".key -pubout -out ", name, ".pub"));
  }

  // The changes are merge patches, to a good token.
  std::string Signed(const std::string& algorithm, const std::string& key_file,
                     const Json& claim_changes = Json::object(),
                     const Json& header_changes = Json::object()) {
    Json header = {{"alg", algorithm}, {"typ", "JWT"}};
    Json claims = {{"aud", "footfall"}, {"tenant", "acme"}, {"world", "*"}, {"role", "writer"}};
    claims["exp"] = std::time(nullptr) + 3600;
    header.merge_patch(header_changes);
    claims.merge_patch(claim_changes);
    const std::string body =
        absl::WebSafeBase64Escape(header.dump()) + "." + absl::WebSafeBase64Escape(claims.dump());
    Save("body", body);
    const std::string signer =
        algorithm == "HS256" ? "-hmac \"$(cat " + key_file + ")\"" : "-sign " + key_file;
    OpenSsl("dgst -sha256 -binary -out signature " + signer + " body");
    const std::string signature =
        algorithm == "ES256" ? RawEcdsaSignature() : Contents("signature");
    return body + "." + absl::WebSafeBase64Escape(signature);
  }

  absl::Status Try(const std::string& token) const {
    return Client(daemon_->address(), {.token = [&] { return token; }}).ListWorlds().status();
  }

 private:
  std::string OpenSsl(const std::string& arguments) const {
    const ShellResult result = RunShell("cd '" + Path("") + "' && openssl " + arguments);
    EXPECT_EQ(result.exit_code, 0) << result.output;
    return result.output;
  }

  // A token has the two numbers side by side, where OpenSSL writes DER.
  std::string RawEcdsaSignature() const {
    const std::string listing = OpenSsl("asn1parse -inform DER -in signature");
    std::string hex;
    for (const absl::string_view line : absl::StrSplit(listing, '\n')) {
      if (line.find("INTEGER") == line.npos) continue;
      const absl::string_view digits = line.substr(line.rfind(':') + 1);
      absl::StrAppend(&hex, std::string(64 - digits.size(), '0'), digits);
    }
    return absl::HexStringToBytes(hex);
  }
};

TEST_F(Operation, TokensAreScoped) {
  MakeKeys();
  Start(GuardedFlags());
  const std::string good = TokenFor(Role::kOperator);
  const Client owner = Bearer(good);
  const auto rig = owner.RegisterRig(skeleton_).value();
  ASSERT_THAT(owner.CreateWorld("w", {.rate_hz = 30}), Succeeds());

  const std::string expired = TokenFor(Role::kOperator, "acme", "", -1);
  const std::string rival = TokenFor(Role::kOperator, "rival");
  const std::string watcher = TokenFor(Role::kWatcher);
  const std::string forged = WithPart(
      watcher, 1,
      R"({"aud":"footfall","exp":9999999999,"role":"operator","tenant":"acme","world":"*"})");
  const std::vector<std::string> bad_tokens = {"", expired, forged,
                                               WithPart(good, 0, R"({"alg":"none"})"), "x"};
  const std::set<std::string> reading = {"GetRig",   "ListControls", "GetClip", "ListWorlds",
                                         "GetWorld", "QueryHits",    "Watch"};
  const std::set<std::string> worldless = {"GetRig",           "ListControls", "GetClip",
                                           "ListWorlds",       "RegisterRig",  "RegisterClip",
                                           "RegisterCreature", "GetUsage"};
  const auto refused = AnyOf(StatusCode::kUnauthenticated, StatusCode::kPermissionDenied);
  ASSERT_GE(EveryMethod().size(), 20);
  for (const RawMethod& raw : EveryMethod()) {
    const std::string& method = raw.path;
    SCOPED_TRACE(method);
    const std::string name = method.substr(method.rfind('/') + 1);
    const auto denied = [&](const Client& client) {
      return CodeOf(client, method) == StatusCode::kPermissionDenied;
    };
    for (const std::string& token : bad_tokens)
      EXPECT_EQ(CodeOf(Bearer(token), method), StatusCode::kUnauthenticated);
    EXPECT_TRUE(denied(Bearer(rival, "acme")));
    EXPECT_EQ(denied(Bearer(watcher)), !reading.contains(name));
    EXPECT_EQ(denied(Bearer(TokenFor(Role::kPlayer))), !reading.contains(name) && name != "Play");
    EXPECT_EQ(denied(Bearer(TokenFor(Role::kOperator, "acme", "other"))),
              !worldless.contains(name));
    EXPECT_THAT(CodeOf(Bearer(TokenFor(Role::kOperator, "third")), method, name), Not(refused));
  }
  EXPECT_EQ(CodeOf(owner, "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo"),
            StatusCode::kUnimplemented);
  EXPECT_EQ(CodeOf(Bearer(""), "/grpc.health.v1.Health/Check"), StatusCode::kOk);
  EXPECT_EQ(
      Client(daemon_->address(), {.token = [&] { return good; }}).ListWorlds().status().code(),
      StatusCode::kUnavailable);

  EXPECT_EQ(owner.ListWorlds()->size(), 1);
  EXPECT_THAT(Bearer(rival).ListWorlds().value(), testing::IsEmpty());
  EXPECT_THAT(Bearer(TokenFor(Role::kWatcher, "acme", "other")).ListWorlds().value(),
              testing::IsEmpty());
  EXPECT_THAT(Bearer(rival).GetRig(rig->id), FailsWith(StatusCode::kNotFound, "no rig"));
  EXPECT_THAT(Bearer(rival).GetWorld("w"), FailsWith(StatusCode::kNotFound, "no world"));

  ASSERT_THAT(Bearer(rival).RegisterRig(skeleton_), Succeeds());

  // A gateway passes on each browser's token, and never lends its own.
  const GuardedGateway gateway(owner);
  EXPECT_EQ(gateway.Join("/worlds/w/watch", watcher), "frame");
  EXPECT_EQ(gateway.Join("/worlds/w/watch", ""), "4016");
  EXPECT_EQ(gateway.Join("/worlds/w/watch", expired), "4016");
  EXPECT_EQ(gateway.Join("/worlds/w/watch", rival), "4007");
  EXPECT_EQ(gateway.Join("/worlds/w/play", watcher), "4007");
  const GuardedGateway secure(
      owner, {.certificate_path = Path("server.pem"), .key_path = Path("server.key")});
  const auto get = [&](const std::string& path, const std::string& token) {
    return RunShell("curl -s --noproxy '*' -w ' %{http_code}' --cacert " + Path("ca.pem") +
                    " -H 'Authorization: Bearer " + token + "' " + secure.url() + path)
        .output;
  };
  EXPECT_THAT(secure.url(), StartsWith("https://"));
  EXPECT_EQ(get("", ""), "page 200");
  EXPECT_EQ(get("model", watcher), "glTF 200");
  EXPECT_THAT(get("model", ""), testing::EndsWith(" 401"));
  EXPECT_THAT(get("model", expired), testing::EndsWith("has expired\n 401"));
  EXPECT_THAT(get("model", rival), testing::EndsWith(" 403"));

  const std::string log = daemon_->Log();
  EXPECT_THAT(log, HasSubstr(R"("message":"refused a call")"));
  for (const std::string& secret : {expired, forged, watcher, Contents("token.key").substr(0, 32)})
    EXPECT_THAT(log, Not(HasSubstr(secret)));
}

TEST_F(Operation, TokensHoldWithoutTlsBehindAProxy) {
  MakeKeys();
  const Client client = Start({"--token-key", Path("token.key")});
  for (const auto& [method, request] : EveryMethod())
    EXPECT_EQ(CodeOf(client, method), StatusCode::kUnauthenticated) << method;
  EXPECT_THAT(client.WithToken([&] { return TokenFor(Role::kWriter); }).CreateWorld("w"),
              Succeeds());
}

TEST_F(ForeignTokens, FollowTheRfcs) {
  Start({"--token-key", Path("token.key")});
  const auto now_s = static_cast<double>(std::time(nullptr));
  const auto with = [&](const Json& claims, const Json& header = Json::object()) {
    return Try(Signed("HS256", "token.key", claims, header));
  };
  EXPECT_THAT(with({{"aud", {"billing", "footfall"}}}), Succeeds());
  EXPECT_THAT(with({{"nbf", now_s - 9.5}, {"exp", now_s + 3600.5}}), Succeeds());
  EXPECT_THAT(with({{"exp", 1e300}}, {{"typ", "at+jwt"}}), Succeeds());

  for (const Json& audience : {Json("billing"), Json{"billing"}, Json{{"a", "footfall"}}, Json()})
    EXPECT_THAT(with({{"aud", audience}}), Refused("\"aud\""));
  for (const Json& start : {Json(now_s + 3600.5), Json(1e300), Json("0")})
    EXPECT_THAT(with({{"nbf", start}}), Refused("\"nbf\""));
  EXPECT_THAT(with({{"exp", now_s - 0.5}}), Refused("expired"));
  EXPECT_THAT(with({{"exp", nullptr}}), Refused("\"exp\""));
  EXPECT_THAT(with({{"role", 3}}), Refused("\"role\""));
  EXPECT_THAT(with(Json::array()), Refused("no JSON object"));
  for (const Json& critical : {Json{"x"}, Json("x")})
    EXPECT_THAT(with(Json::object(), {{"crit", critical}, {"x", 1}}), Refused("\"crit\""));
  for (const Json& algorithm : {Json("none"), Json("HS512"), Json(1), Json()})
    EXPECT_THAT(with(Json::object(), {{"alg", algorithm}}), Refused("not signed"));
}

TEST_F(ForeignTokens, PublicKeyVerifiesOnlyItsOwnAlgorithm) {
  MakePair("rsa", "RSA -pkeyopt rsa_keygen_bits:2048");
  MakePair("ec", "EC -pkeyopt ec_paramgen_curve:P-256");
  const Client client =
      Start({"--token-public-key", Path("rsa.pub"), "--token-public-key", Path("ec.pub")});
  EXPECT_THAT(Try(Signed("RS256", "rsa.key")), Succeeds());
  EXPECT_THAT(Try(Signed("ES256", "ec.key")), Succeeds());
  EXPECT_THAT(Try(Signed("ES256", "stranger.key")), Refused("not signed"));
  EXPECT_THAT(Try(Signed("RS256", "ec.key")), Refused("not signed"));
  for (const std::string known_to_all : {"rsa.pub", "ec.pub"})
    EXPECT_THAT(Try(Signed("HS256", known_to_all)), Refused("not signed"));
  EXPECT_THAT(client.ListWorlds(), Refused("needs a token"));
  EXPECT_EQ(CodeOf(client, "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo"),
            StatusCode::kUnimplemented);
  EXPECT_THAT(CheckListeners({.listen = "192.0.2.1:1",
                              .access = {.certificate = "c", .token_public_keys = {"p"}}}),
              Succeeds());

  MakePair("weak", "RSA -pkeyopt rsa_keygen_bits:1024");
  MakePair("koblitz", "EC -pkeyopt ec_paramgen_curve:secp256k1");
  EXPECT_THAT(FailToStart("--token-public-key weak.pub").output, HasSubstr("at least 2048 bits"));
  EXPECT_THAT(FailToStart("--token-public-key koblitz.pub").output, HasSubstr("key for ES256"));
  EXPECT_THAT(FailToStart("--token-public-key ca.pem").output, HasSubstr("holds no public key"));
  EXPECT_THAT(FailToStart("--token-key rsa.pub").output, HasSubstr("anyone could sign with it"));
}

TEST_F(Operation, StreamsEndWithTheirTokenAndADriverRenewsIt) {
  MakeKeys();
  Start(GuardedFlags());
  std::atomic<int64_t> lifetime_s = 3600;
  const Client client =
      Bearer("").WithToken([&] { return TokenFor(Role::kWriter, "acme", "", lifetime_s); });
  ASSERT_THAT(client.CreateWorld("w"), Succeeds());
  ASSERT_THAT(client.CreateWorld("hosted", {.rate_hz = 30}), Succeeds());
  WatchStream frames =
      WatchStream::Open(Bearer(TokenFor(Role::kWatcher, "acme", "", 5)), "hosted").value();
  TickStream ticks = Bearer(TokenFor(Role::kWriter, "acme", "", 5)).Drive("w").value();
  TickResult result;
  ASSERT_THAT(ticks.Tick({}, result), Succeeds());
  lifetime_s = 5;
  Driver driver = Driver::Connect(client, "renewed", Patient()).value();
  TickAndWait(driver, {});
  lifetime_s = 3600;

  absl::Status end;
  while (end.ok()) end = frames.Receive().status();
  EXPECT_THAT(end, FailsWith(StatusCode::kUnauthenticated, "expired"));
  EXPECT_TRUE(Eventually([&] { return absl::IsUnauthenticated(ticks.Tick({}, result)); }));
  EXPECT_TRUE(Eventually([&] {
    TickAndWait(driver, {});
    return daemon_->Get("/metrics").find(R"({code="UNAUTHENTICATED",method="Drive"} 2)") !=
           std::string::npos;
  }));
  EXPECT_THAT(driver.Poll().status, Succeeds());
}

TEST_F(Operation, ClientCertificateMustBeSigned) {
  MakeKeys();
  Start({"--tls-cert", Path("server.pem"), "--tls-key", Path("server.key"), "--tls-client-ca",
         Path("ca.pem")});
  const std::string status = "status --server " + daemon_->address() + " --server-ca ca.pem";
  EXPECT_THAT(OutputOf(status + " --client-cert client.pem --client-key client.key"),
              HasSubstr("0 worlds"));
  ExpectRefusal(status, "(TLS) is unavailable");
  ExpectRefusal(status + " --client-cert stranger.pem --client-key stranger.key", "is unavailable");
}

TEST_F(Operation, MintedTokenOpensTheCommandsWhileAKeyIsRotated) {
  MakeKeys();
  const std::string key = Contents("token.key").substr(0, 64);
  Flags flags = GuardedFlags();
  flags.insert(flags.end(), {"--token-key", Save("old.key", std::string(40, 'k'))});
  Start(flags);
  ASSERT_THAT(Bearer(TokenFor(Role::kWriter)).CreateWorld("meadow", {.rate_hz = 30}), Succeeds());
  Save("windows.key", "\xEF\xBB\xBF" + key + "\r\n\r\n");
  const std::string server =
      " --server " + daemon_->address() + " --server-ca ca.pem --token-file t";
  for (const std::string file : {"token.key", "windows.key", "old.key"}) {
    Save("t", OutputOf("token --key " + file + " --tenant acme --role Watcher --expires-in 5m"));
    EXPECT_THAT(OutputOf("worlds" + server),
                testing::ContainsRegex("\nmeadow +hosted, 30 Hz +0 +0 +[0-9]+ +-\n"));
  }
  ExpectRefusal("status" + server, "GetUsage needs the role operator, and the token has watcher");

  Save("short.key", "secret");
  Save("wide.key", std::string("\xFF\xFEk\0k\0", 6));
  ExpectRefusal("token --role writer --key short.key", "short.key: a key needs at least 32");
  ExpectRefusal("token --role writer --key wide.key", "save it as UTF-8");
  ExpectRefusal("token --role writer --key token.key --expires-in 5", "as in 90s");
  ExpectRefusal("token --role writer --key token.key --world 'a b'", "world: needs a name");
  ExpectRefusal("token --role writer --key token.key --world ''", "needs a name", 2);
  EXPECT_THAT(FailToStart("--tls-cert server.pem --tls-key client.key").output,
              HasSubstr("client.key: is not the key of server.pem"));
  EXPECT_THAT(FailToStart("--tls-cert token.key --tls-key server.key").output,
              HasSubstr("token.key: holds no certificate"));
  EXPECT_THAT(FailToStart("--token-key nowhere").output, HasSubstr("nowhere: No such file"));
}

// Nothing here binds an address beyond loopback.
TEST_F(Operation, OpenListenerNeedsConsent) {
  const auto needs = [](const char* flag) {
    return FailsWith(StatusCode::kFailedPrecondition, flag);
  };
  const AccessOptions tls = {.certificate = "c", .key = "k"};
  const AccessOptions tokens = {.token_keys = {"t"}};
  const AccessOptions guarded = {.certificate = "c", .key = "k", .token_keys = {"t"}};
  for (const std::string open : {"0.0.0.0:1", "[::]:1", "192.0.2.1:1", "127.0.0.1.example:1"}) {
    for (const AccessOptions& half : {AccessOptions{}, tls, tokens, {.allow_open_metrics = true}}) {
      EXPECT_THAT(CheckListeners({.listen = open, .access = half}), needs("--allow-open does"));
    }
    EXPECT_THAT(CheckListeners({.listen = open, .access = guarded}), Succeeds());
    EXPECT_THAT(CheckListeners({.listen = open, .access = {.certificate = "c", .client_ca = "a"}}),
                Succeeds());
    EXPECT_THAT(CheckListeners({.listen = open, .metrics = open, .access = {.allow_open = true}}),
                Succeeds());
    EXPECT_THAT(CheckListeners({.metrics = open, .access = guarded}),
                needs("--allow-open-metrics"));
  }
  for (const std::string own : {"127.0.0.1:1", "127.8.8.8:1", "[::1]:1", "localhost:1"}) {
    EXPECT_THAT(CheckListeners({.listen = own, .metrics = own}), Succeeds());
  }
  EXPECT_THAT(CheckListeners({.metrics = "1,127.0.0.1:2"}), IsInvalid("not HOST:PORT"));

  const ShellResult refusal =
      RunShell(FOOTFALL_BIN_DIR "/footfalld --metrics '' --listen 192.0.2.1:0");
  EXPECT_EQ(refusal.exit_code, 1);
  EXPECT_THAT(refusal.output, HasSubstr("192.0.2.1:0 is beyond loopback"));
  EXPECT_THAT(Gateway::Start(Start({}), {}, {.host = "192.0.2.1"}), needs("--allow-open"));
}

}  // namespace
}  // namespace footfall
