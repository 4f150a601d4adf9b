#include "client/sdk/internal/driving/in_flight_ticks.h"

#include <algorithm>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "core/status_macros.h"
#include "proto/wire/call.h"
#include "proto/wire/inputs.h"

namespace footfall {
namespace {

constexpr TickLimits kLimitsOfAnUnknownServer = {.bytes = 1 << 20};  // The least that any takes.

TickLimits LimitsOfServer(const grpc::ClientContext& stream) {
  TickLimits limits = kLimitsOfAnUnknownServer;
  for (const auto& [name, value] : stream.GetServerInitialMetadata()) {
    size_t most = 0;
    if (!absl::SimpleAtoi({value.data(), value.size()}, &most)) continue;
    if (name == kMaxMessageHeader) limits.bytes = most;
    if (name == kMaxSamplesHeader) limits.samples = most;
    if (name == kMaxStimuliHeader) limits.stimuli = most;
  }
  return limits;
}

}  // namespace

InFlightTicks::InFlightTicks(const WorldInfo& claimed, const DriverOptions& options,
                             ResultReader reader, Mailbox& mailbox)
    : options_(options),
      epoch_(claimed.epoch),
      mailbox_(mailbox),
      answered_tick_(claimed.tick),
      answered_s_(claimed.time_s),
      resent_(claimed.tick),
      caught_up_(claimed.tick),
      backlog_(options.resend_bytes),
      reader_(std::move(reader)) {
  mailbox_.SetLimits(kLimitsOfAnUnknownServer);
}

const v1::DriveRequest* InFlightTicks::Next() {
  if (caught_up_ < answered_tick_) return NextOfBacklog();
  if (sent_ == unanswered_.size()) {
    const std::optional<UnsentTick> tick = mailbox_.Take();
    if (!tick) return nullptr;
    unanswered_.push_back(spare_ ? std::move(spare_) : std::make_unique<Request>());
    v1::TickInputs& message = *unanswered_.back()->Renew().mutable_inputs();
    ToProto(tick->inputs(), message);
    message.mutable_want_states()->Assign(tick->wanted_states().begin(),
                                          tick->wanted_states().end());
    message.set_want_state_hash(options_.want_state_hash);
    if (options_.replicates) message.set_want_replication(reader_.TakeWantedReplication());
    reader_.NoteRigs(tick->inputs());
  }
  v1::DriveRequest& request = **unanswered_[sent_];
  request.set_unanswered_ticks(sent_);
  v1::TickInputs& inputs = *request.mutable_inputs();
  inputs.set_tick(answered_tick_ + ++sent_);
  inputs.set_epoch(epoch_);
  if (lost_s_ > 0 && sent_ == 1) {
    for (v1::CreatureInput& input : *inputs.mutable_creatures())
      input.set_teleport(input.teleport() || input.has_root());
  }
  return &request;
}

const v1::DriveRequest* InFlightTicks::NextOfBacklog() {
  if (resent_ == answered_tick_ || resent_ - caught_up_ == kMaxTicksInFlight) return nullptr;
  backlog_.Read(++resent_, resending_.Renew());
  return &*resending_;
}

absl::Status InFlightTicks::Receive(const v1::DriveResponse& response) {
  if (new_stream_) mailbox_.SetLimits(LimitsOfServer(*std::exchange(new_stream_, nullptr)));
  if (caught_up_ < answered_tick_) {  // The game has had these results.
    if (!response.more()) ++caught_up_;
    return absl::OkStatus();
  }
  if (!pieces_ && !response.more()) return Settle(response.outputs());
  if (!pieces_) pieces_.emplace();
  pieces_->MergeFrom(response.outputs());
  if (response.more()) return absl::OkStatus();
  return Settle(*std::exchange(pieces_, std::nullopt));
}

void InFlightTicks::Rewind(const grpc::ClientContext& stream) {
  new_stream_ = &stream;
  sent_ = 0;
  pieces_.reset();
}

void InFlightTicks::CatchUp(const WorldInfo& world) {
  if (world.tick < answered_tick_ && !backlog_.Holds(world.tick + 1)) {
    lost_s_ += std::exchange(answered_s_, world.time_s) - world.time_s;
    answered_tick_ = world.tick;
    backlog_ = Backlog(options_.resend_bytes);
  }
  resent_ = caught_up_ = std::min(world.tick, answered_tick_);
}

absl::Status InFlightTicks::Settle(const v1::TickOutputs& outputs) {
  if (sent_ == 0 || outputs.tick() != answered_tick_ + 1) {
    return absl::DataLossError(
        absl::StrCat("the server answered tick ", outputs.tick(), " after tick ", answered_tick_));
  }
  std::shared_ptr<TickResult> result = pool_.Get();
  FOOTFALL_RETURN_IF_ERROR(reader_.Read(outputs, *result));
  if (options_.replicates && result->replication == nullptr) {
    return absl::FailedPreconditionError("replicates: the server is of a release that cannot");
  }
  result->lost_s = std::exchange(lost_s_, 0);
  if (result->lost_s > 0) {
    for (Pose& pose : result->poses) pose.cut = true;
  }
  mailbox_.Deliver(std::move(result));
  if (outputs.has_durable_tick()) backlog_.Add(**unanswered_.front(), outputs.durable_tick());
  resent_ = caught_up_ = ++answered_tick_;
  answered_s_ = outputs.time_s();
  --sent_;
  spare_ = std::move(unanswered_.front());
  unanswered_.pop_front();
  return absl::OkStatus();
}

}  // namespace footfall
