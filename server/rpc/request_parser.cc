#include "server/rpc/request_parser.h"

#include <memory>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "grpcpp/server_context.h"
#include "proto/wire/call.h"
#include "proto/wire/fields.h"
#include "proto/wire/message_parser.h"
#include "proto/wire/parse_budget.h"
#include "server/exhaustion.h"

namespace footfall {
namespace {

using CallShape = grpc::experimental::ServerRpcInfo::Type;

struct RequestReading {
  const Limiter* limiter = nullptr;
  CallShape shape = CallShape::UNARY;
  ParseBudget budget;
  absl::Status refusal;
};

thread_local RequestReading thread_reading;

absl::Status CheckRequestBytes(grpc::ByteBuffer& bytes, const google::protobuf::Descriptor& type) {
  RequestReading& reading = thread_reading;
  const size_t size = bytes.Length();
  const size_t most = reading.limiter->limits().message_mib << 20;
  if (size > most) {
    return MarkFinal(
        WithPrefix(absl::StrCat("a request has ", size, " bytes, not up to ", most, ": "),
                   reading.limiter->Refuse(&Limits::message_mib)));
  }
  if (reading.shape != CallShape::CLIENT_STREAMING) {  // An upload's messages are kept together.
    if (ParseBudget::SurelyHolds(type, size)) return absl::OkStatus();
    reading.budget = {};
  }
  grpc::ProtoBufferReader reader(&bytes);
  return reading.budget.Charge(type, reader, size);
}

// gRPC would skip the handler of a call whose only request fails, and the call guard with it.
grpc::Status ParseRequest(grpc::ByteBuffer& bytes, google::protobuf::Message& request) {
  RequestReading& reading = thread_reading;
  reading.refusal = CatchExhaustion([&] {
    FOOTFALL_RETURN_IF_ERROR(CheckRequestBytes(bytes, *request.GetDescriptor()));
    const bool parsed =
        grpc::SerializationTraits<google::protobuf::Message>::Deserialize(&bytes, &request).ok();
    return parsed ? absl::OkStatus() : UnreadableMessage(*request.GetDescriptor());
  });
  bytes.Clear();
  const bool alone =
      reading.shape == CallShape::UNARY || reading.shape == CallShape::SERVER_STREAMING;
  return alone ? grpc::Status::OK : ToGrpc(reading.refusal);
}

void BeginReading(const Limiter& limiter, CallShape shape) {
  thread_reading = {&limiter, shape};
  thread_message_parser = ParseRequest;
}

// It intercepts nothing: gRPC asks it on each call's thread, just before that reads a request.
class CallStart final : public grpc::experimental::ServerInterceptorFactoryInterface {
 public:
  explicit CallStart(const Limiter& limiter) : limiter_(limiter) {}

  grpc::experimental::Interceptor* CreateServerInterceptor(
      grpc::experimental::ServerRpcInfo* call) override {
    if (!absl::StartsWith(call->method(), "/footfall.")) return nullptr;
    BeginReading(limiter_, call->type());
    if (call->type() == CallShape::BIDI_STREAMING) TellLimits(*call->server_context());
    return nullptr;
  }

 private:
  void TellLimits(grpc::ServerContextBase& context) const {
    const Limits& limits = limiter_.limits();
    context.AddInitialMetadata(kMaxMessageHeader, absl::StrCat(limits.message_mib << 20));
    context.AddInitialMetadata(kMaxSamplesHeader, absl::StrCat(limits.samples));
    context.AddInitialMetadata(kMaxStimuliHeader, absl::StrCat(limits.stimuli));
  }

  const Limiter& limiter_;
};

}  // namespace

void CheckRequestsOf(grpc::ServerBuilder& builder, const Limiter& limiter) {
  // gRPC applies its own limit only once it holds the whole message, and tells no handler.
  builder.SetMaxReceiveMessageSize(-1);
  // It would also inflate a message to any size.
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_DEFLATE, false);
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_GZIP, false);
  builder.AddChannelArgument(GRPC_ARG_ENABLE_PER_MESSAGE_DECOMPRESSION, 0);
  std::vector<std::unique_ptr<grpc::experimental::ServerInterceptorFactoryInterface>> factories;
  factories.push_back(std::make_unique<CallStart>(limiter));
  builder.experimental().SetInterceptorCreators(std::move(factories));
}

void CheckRequestsOnThisThread(const Limiter& limiter) {
  BeginReading(limiter, CallShape::BIDI_STREAMING);
}

absl::Status TakeRequestRefusal() { return std::exchange(thread_reading.refusal, {}); }

}  // namespace footfall
