#include "client/sdk/tick_stream.h"

#include <utility>

#include "client/sdk/internal/connection.h"
#include "client/sdk/internal/result_reader.h"
#include "core/status_macros.h"
#include "footfall/v1/world_service.grpc.pb.h"
#include "proto/wire/inputs.h"
#include "proto/wire/reused_message.h"

namespace footfall {

struct TickStream::Call {
  explicit Call(const Client& client)
      : connection(client.connection()),
        reader([client](uint64_t id) { return client.GetRig(id); }) {}
  ~Call() {
    if (!status.ok()) return;
    context->TryCancel();
    stream->Finish();
  }

  // Once a read or a write has failed, asks the server why.
  absl::Status End() {
    while (stream->Read(&response.Renew())) continue;  // Finish waits for every message to be read.
    status = connection->Explain(stream->Finish());
    if (status.ok()) status = StreamEnded();
    return status;
  }

  std::shared_ptr<const Connection> connection;
  ResultReader reader;
  TickStreamOptions options;
  Connection::Context context;
  std::unique_ptr<grpc::ClientReaderWriter<v1::DriveRequest, v1::DriveResponse>> stream;
  uint64_t sent = 0;
  uint64_t received = 0;
  absl::Status status;
  ReusedMessage<v1::DriveRequest> request;
  ReusedMessage<v1::DriveResponse> response;
};

absl::StatusOr<TickStream> TickStream::Open(const Client& client, const std::string& world,
                                            const TickStreamOptions& options) {
  const Connection& connection = *client.connection();
  FOOTFALL_ASSIGN_OR_RETURN(Connection::Context context, connection.ForStream(world));
  auto call = std::make_unique<Call>(client);
  call->stream = v1::WorldService::Stub(connection.channel()).Drive(context.get());
  call->options = options;
  call->context = std::move(context);
  return TickStream(std::move(call));
}

TickStream::TickStream(std::unique_ptr<Call> call) : call_(std::move(call)) {}
TickStream::TickStream(TickStream&& other) noexcept = default;
TickStream& TickStream::operator=(TickStream&& other) noexcept = default;
TickStream::~TickStream() = default;

absl::Status TickStream::Tick(const TickInputs& inputs, TickResult& result) {
  FOOTFALL_RETURN_IF_ERROR(Send(inputs));
  return Receive(result);
}

absl::Status TickStream::Send(const TickInputs& inputs) {
  FOOTFALL_RETURN_IF_ERROR(call_->status);
  const TickStreamOptions& options = call_->options;
  v1::TickInputs& message = *call_->request.Renew().mutable_inputs();
  message.set_tick(options.first_tick + call_->sent++);
  message.set_epoch(options.epoch);
  message.set_pose_format(options.want_joints ? v1::POSE_FORMAT_PACKED_FLOATS
                                              : v1::POSE_FORMAT_NONE);
  message.set_want_state_hash(options.want_state_hash);
  ToProto(inputs, message);
  call_->reader.NoteRigs(inputs);
  return call_->stream->Write(*call_->request) ? absl::OkStatus() : call_->End();
}

absl::Status TickStream::Receive(TickResult& result) {
  FOOTFALL_RETURN_IF_ERROR(call_->status);
  if (call_->received == call_->sent) {
    return absl::FailedPreconditionError("every tick that was sent has been received");
  }
  v1::DriveResponse& response = call_->response.Renew();
  if (!call_->stream->Read(&response)) return call_->End();
  for (v1::DriveResponse piece; response.more(); response.set_more(piece.more())) {
    if (!call_->stream->Read(&piece)) return call_->End();
    response.mutable_outputs()->MergeFrom(piece.outputs());
  }
  ++call_->received;
  return call_->reader.Read(response.outputs(), result);
}

}  // namespace footfall
