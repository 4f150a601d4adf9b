#include "client/sdk/tick_stream.h"

#include <utility>

#include "client/sdk/internal/connection.h"
#include "core/status_macros.h"
#include "footfall/v1/world_service.grpc.pb.h"
#include "proto/wire/controls.h"
#include "proto/wire/inputs.h"
#include "proto/wire/outputs.h"

namespace footfall {
namespace {

void ReadPose(const v1::CreaturePose& message, Pose& pose) {
  pose.id = message.id();
  pose.rig = message.rig();
  pose.root = FromProto(message.root());
  pose.scale = message.scale();
  const float* floats = message.joints().data();
  pose.joints.assign(floats, floats + message.joints_size());
  pose.scales.clear();
  for (int i = 0; i + 3 <= message.scales_size(); i += 3) {
    pose.scales.emplace_back(message.scales().data() + i);
  }
  pose.gait = static_cast<Gait>(message.gait());
  pose.planted_legs = message.planted_legs();
  pose.missed_by_m = message.missed_by_m();
  pose.cut = message.cut();
}

void ReadResult(const v1::TickOutputs& outputs, TickResult& result) {
  result.tick = outputs.tick();
  result.time_s = outputs.time_s();
  result.poses.resize(outputs.poses_size());
  for (int i = 0; i < outputs.poses_size(); ++i) ReadPose(outputs.poses(i), result.poses[i]);
  result.events.clear();
  for (const v1::Event& message : outputs.events()) {
    // A newer server may have kinds of event that this SDK lacks.
    if (const auto event = FromProto(message); event.ok()) result.events.push_back(*event);
  }
  result.probes.clear();
  for (const v1::Probe& probe : outputs.probes()) result.probes.push_back(FromProto(probe));
  result.controls.clear();
  for (const v1::ControlResult& held : outputs.controls())
    result.controls.push_back(FromProto(held));
  result.root_motions.clear();
  for (const v1::RootMotion& motion : outputs.root_motions()) {
    result.root_motions.push_back(FromProto(motion));
  }
  result.failures.clear();
  for (const v1::Failure& failure : outputs.failures()) {
    result.failures.push_back(FromProto(failure));
  }
  result.state_hash.reset();
  if (outputs.has_state_hash()) result.state_hash = outputs.state_hash();
}

}  // namespace

struct TickStream::Call {
  ~Call() {
    if (!status.ok()) return;
    context->TryCancel();
    stream->Finish();
  }

  // Once a read or a write has failed, asks the server why.
  absl::Status End() {
    while (stream->Read(&response)) continue;  // Finish waits for every message to be read.
    status = connection->Explain(stream->Finish());
    if (status.ok()) status = absl::UnavailableError("the server ended the stream");
    return status;
  }

  std::shared_ptr<const Connection> connection;
  DriveOptions options;
  Connection::Context context;
  std::unique_ptr<grpc::ClientReaderWriter<v1::DriveRequest, v1::DriveResponse>> stream;
  uint64_t sent = 0;
  uint64_t received = 0;
  absl::Status status;
  v1::DriveRequest request;  // These two are kept for their memory.
  v1::DriveResponse response;
};

absl::StatusOr<TickStream> TickStream::Open(std::shared_ptr<const Connection> connection,
                                            const std::string& world, const DriveOptions& options) {
  FOOTFALL_ASSIGN_OR_RETURN(Connection::Context context, connection->ForStream(world));
  auto call = std::make_unique<Call>();
  call->stream = v1::WorldService::Stub(connection->channel()).Drive(context.get());
  call->connection = std::move(connection);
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
  const DriveOptions& options = call_->options;
  v1::TickInputs& message = *call_->request.mutable_inputs();
  message.Clear();
  message.set_tick(options.first_tick + call_->sent++);
  message.set_epoch(options.epoch);
  message.set_pose_format(options.want_joints ? v1::POSE_FORMAT_PACKED_FLOATS
                                              : v1::POSE_FORMAT_NONE);
  message.set_want_state_hash(options.want_state_hash);
  ToProto(inputs, message);
  return call_->stream->Write(call_->request) ? absl::OkStatus() : call_->End();
}

absl::Status TickStream::Receive(TickResult& result) {
  FOOTFALL_RETURN_IF_ERROR(call_->status);
  if (call_->received == call_->sent) {
    return absl::FailedPreconditionError("every tick that was sent has been received");
  }
  v1::DriveResponse& response = call_->response;
  if (!call_->stream->Read(&response)) return call_->End();
  for (v1::DriveResponse piece; response.more(); response.set_more(piece.more())) {
    if (!call_->stream->Read(&piece)) return call_->End();
    response.mutable_outputs()->MergeFrom(piece.outputs());
  }
  ++call_->received;
  ReadResult(response.outputs(), result);
  return absl::OkStatus();
}

}  // namespace footfall
