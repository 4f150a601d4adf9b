// What an operator sees: ports, health, metrics and signals.
#include "absl/strings/str_cat.h"
#include "client/cli/scene/crowd.h"
#include "grpc/health/v1/health.pb.h"
#include "grpcpp/generic/generic_stub.h"
#include "grpcpp/impl/codegen/proto_utils.h"
#include "tests/server/live_server.h"
#include "tests/support/shell.h"

namespace footfall {
namespace {

using testing::HasSubstr;

class Operations : public LiveServer {
 protected:
  std::string MetricsPage() const {
    return RunShell("curl -sS --noproxy '*' http://" + server_->metrics_address() + "/metrics")
        .output;
  }
};

TEST_F(Operations, MetricsCountTicksCreaturesStepsAndErrors) {
  Crowd crowd(rig_, 5);
  TickStream stream = client_.Drive("w").value();
  TickInputs inputs;
  TickResult result;
  ptrdiff_t steps = 0;
  for (int tick = 0; tick < 100; ++tick) {
    crowd.NextTick(inputs);
    if (tick == 50) inputs.creatures.push_back({.id = 99});
    ASSERT_THAT(stream.Tick(inputs, result), Succeeds());
    steps += std::ranges::count(result.events, EventType::kPlant, &Event::type);
  }
  ASSERT_GT(steps, 0);
  ASSERT_FALSE(client_.DestroyWorld("unknown").ok());

  const std::string page = MetricsPage();
  EXPECT_THAT(page, HasSubstr("\nfootfall_tick_duration_seconds_count 100\n"));
  EXPECT_THAT(page, HasSubstr("\nfootfall_creatures 5\n"));
  EXPECT_THAT(page, HasSubstr("\nfootfall_worlds 1\n"));
  EXPECT_THAT(page, HasSubstr("\nfootfall_rigs 1\n"));
  EXPECT_THAT(page, HasSubstr("\nfootfall_refused_inputs_total 1\n"));
  EXPECT_THAT(page, HasSubstr(absl::StrCat("\nfootfall_steps_total ", steps, "\n")));
  EXPECT_THAT(page, HasSubstr(R"(footfall_rpcs_total{code="NOT_FOUND",method="DestroyWorld"} 1)"));

  ASSERT_THAT(client_.DestroyWorld("w"), Succeeds());
  EXPECT_THAT(MetricsPage(), HasSubstr("\nfootfall_creatures 0\n"));
  EXPECT_THAT(MetricsPage(), HasSubstr("\nfootfall_worlds 0\n"));
}

TEST_F(Operations, HealthIsServing) {
  using grpc::health::v1::HealthCheckRequest;
  using grpc::health::v1::HealthCheckResponse;
  grpc::TemplatedGenericStub<HealthCheckRequest, HealthCheckResponse> stub(
      client_.connection()->channel());
  grpc::CompletionQueue queue;
  const auto context = client_.connection()->ForCall().value();
  const auto call =
      stub.PrepareUnaryCall(context.get(), "/grpc.health.v1.Health/Check", {}, &queue);
  HealthCheckResponse response;
  grpc::Status status;
  call->StartCall();
  call->Finish(&response, &status, &status);
  void* tag = nullptr;
  bool finished = false;
  ASSERT_TRUE(queue.Next(&tag, &finished));
  EXPECT_EQ(response.status(), HealthCheckResponse::SERVING) << status.error_message();
}

TEST_F(Operations, TakenPortIsRefused) {
  EXPECT_THAT(Server::Start({.listen = server_->address()}),
              FailsWith(absl::StatusCode::kUnavailable, server_->address()));
  EXPECT_THAT(Server::Start({.metrics = server_->metrics_address()}),
              FailsWith(absl::StatusCode::kUnavailable, server_->metrics_address()));
}

TEST(Footfalld, AddressNeedsBothHostAndPort) {
  for (const char* address : {"", "127.0.0.1", "127.0.0.1:", "127.0.0.1:65536", "127.0.0.1:http"}) {
    EXPECT_THAT(Server::Start({.listen = address}), IsInvalid("is not HOST:PORT")) << address;
  }
}

TEST(Footfalld, DefaultsToLoopback) {
  const ShellResult help = RunShell(FOOTFALL_BIN_DIR "/footfalld --help");
  EXPECT_THAT(help.output, HasSubstr("127.0.0.1:50051"));
  EXPECT_THAT(help.output, HasSubstr("127.0.0.1:9464"));
}

TEST(Footfalld, StopsCleanlyOnSigterm) {
  const ShellResult run = RunShell("timeout --preserve-status -k 60 2 " FOOTFALL_BIN_DIR
                                   "/footfalld --listen 127.0.0.1:0 --metrics 127.0.0.1:0");
  EXPECT_EQ(run.exit_code, 0);
  EXPECT_THAT(run.output, HasSubstr("listening on 127.0.0.1:"));
  EXPECT_THAT(run.output, HasSubstr("stopping"));
}

}  // namespace
}  // namespace footfall
