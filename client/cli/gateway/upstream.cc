#include "client/cli/gateway/upstream.h"

#include <chrono>
#include <utility>

#include "client/sdk/internal/call_once.h"
#include "core/status_macros.h"
#include "footfall/v1/world_service.grpc.pb.h"
#include "proto/wire/call.h"

namespace footfall {
namespace {

// The queue's poller takes it back.
void* Tag(Upstream::Done done) { return new Upstream::Done(std::move(done)); }

// All browsers share it, and none can get past it while it is dead without having closed.
Connection StreamingConnection(const Client& client) {
  constexpr std::chrono::seconds kPing{2};
  return {client.connection()->address(), client.connection()->options(), kPing};
}

}  // namespace

Upstream::Call::Call(Upstream& upstream, std::unique_ptr<grpc::ClientContext> context,
                     const char* method)
    : upstream_(upstream),
      context_(std::move(context)),
      stream_(grpc::GenericStub(upstream.streaming_.channel())
                  .PrepareCall(context_.get(), method, &upstream.queue_)) {
  upstream_.calls_.insert(this);
}

Upstream::Call::~Call() { upstream_.calls_.erase(this); }

void Upstream::Call::Start(Done done) { stream_->StartCall(Tag(std::move(done))); }

void Upstream::Call::Write(std::string_view message, Done done) {
  const grpc::Slice slice(message.data(), message.size());
  stream_->Write(grpc::ByteBuffer(&slice, 1), Tag(std::move(done)));
}

void Upstream::Call::EndWrites(Done done) { stream_->WritesDone(Tag(std::move(done))); }

void Upstream::Call::Read(std::function<void(absl::StatusOr<std::optional<std::string>>)> done) {
  const auto on_finish = [this, done](bool) {
    if (status_.ok()) return done(std::optional<std::string>());
    done(upstream_.client_.connection()->Explain(status_));
  };
  stream_->Read(&received_, Tag([this, done = std::move(done), on_finish](bool ok) {
    grpc::Slice slice;
    if (ok && received_.DumpToSingleSlice(&slice).ok()) {
      return done(std::optional(std::string(slice.begin(), slice.end())));
    }
    stream_->Finish(&status_, Tag(on_finish));
  }));
}

Upstream::Upstream(Client client, Post post)
    : client_(std::move(client)), streaming_(StreamingConnection(client_)) {
  poller_ = std::jthread([this, post = std::move(post)] {
    void* tag = nullptr;
    for (bool ok = false; queue_.Next(&tag, &ok);) {
      post([done = std::shared_ptr<Done>(static_cast<Done*>(tag)), ok] { (*done)(ok); });
    }
  });
}

absl::StatusOr<std::unique_ptr<Upstream::Call>> Upstream::Prepare(
    const char* method, const std::optional<std::string>& world, const std::string& token) {
  // A channel that has failed refuses every call until its own back-off is over.
  if (streaming_.channel()->GetState(/*try_to_connect=*/false) == GRPC_CHANNEL_TRANSIENT_FAILURE)
    streaming_ = StreamingConnection(client_);
  const Connection connection =
      streaming_.WithToken(token.empty() ? TokenSource() : [&token] { return token; });
  FOOTFALL_ASSIGN_OR_RETURN(Connection::Context context, connection.ForStream(world));
  if (connection.options().tenant.empty()) context->AddMetadata(kTenantHeader, tenant_);
  return std::make_unique<Call>(*this, std::move(context), method);
}

absl::StatusOr<bool> Upstream::Greet() {
  FOOTFALL_ASSIGN_OR_RETURN(
      const v1::ListWorldsResponse own,
      CallOnce(*client_.connection(), &v1::WorldService::Stub::ListWorlds, std::nullopt));
  tenant_ = own.tenant();
  const absl::Status without_token = client_.WithToken(nullptr).ListWorlds().status();
  if (without_token.ok() || absl::IsUnauthenticated(without_token)) return !without_token.ok();
  return without_token;
}

void Upstream::CheckToken(const std::string& token, std::function<void(absl::Status)> done) {
  auto prepared = Prepare("/footfall.v1.WorldService/ListWorlds", std::nullopt, token);
  if (!prepared.ok()) return done(prepared.status());
  const std::shared_ptr<Call> call = *std::move(prepared);
  call->Start([call, done = std::move(done)](bool) {
    call->Write("", [call, done](bool) {
      call->Read([call, done](const absl::StatusOr<std::optional<std::string>>& reply) {
        done(reply.status());
      });
    });
  });
}

void Upstream::Stop() {
  for (Call* call : calls_) call->Cancel();
  queue_.Shutdown();
  poller_.join();
}

}  // namespace footfall
