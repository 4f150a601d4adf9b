#include "client/sdk/internal/driving/ledger.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "client/sdk/internal/driving/link.h"
#include "core/status_macros.h"

namespace footfall {

Ledger::Ledger(const WorldInfo& claimed, const DriverOptions& options,
               ResultReader::FetchRig fetch_rig, Mailbox& mailbox)
    : options_(options),
      epoch_(claimed.epoch),
      mailbox_(mailbox),
      answered_tick_(claimed.tick),
      reader_(std::move(fetch_rig)) {}

const v1::DriveRequest* Ledger::Next() {
  if (sent_ == unanswered_.size()) {
    const std::optional<UnsentTick> tick = mailbox_.Take();
    if (!tick) return nullptr;
    unanswered_.push_back(spare_ ? std::move(spare_) : std::make_unique<Request>());
    v1::TickInputs& request = *unanswered_.back()->Renew().mutable_inputs();
    WriteRequest(*tick, options_, request);
    request.set_tick(answered_tick_ + unanswered_.size());
    request.set_epoch(epoch_);
    reader_.NoteRigs(tick->inputs());
  }
  return &**unanswered_[sent_++];
}

absl::Status Ledger::Receive(const v1::DriveResponse& response) {
  if (!pieces_ && !response.more()) return Settle(response.outputs());
  if (!pieces_) pieces_.emplace();
  pieces_->MergeFrom(response.outputs());
  if (response.more()) return absl::OkStatus();
  return Settle(*std::exchange(pieces_, std::nullopt));
}

void Ledger::Rewind() {
  sent_ = 0;
  pieces_.reset();
}

absl::Status Ledger::Settle(const v1::TickOutputs& outputs) {
  if (sent_ == 0 || outputs.tick() != answered_tick_ + 1) {
    return absl::DataLossError(
        absl::StrCat("the server answered tick ", outputs.tick(), " after tick ", answered_tick_));
  }
  std::shared_ptr<TickResult> result = pool_.Get();
  FOOTFALL_RETURN_IF_ERROR(reader_.Read(outputs, *result));
  mailbox_.Deliver(std::move(result));
  ++answered_tick_;
  --sent_;
  spare_ = std::move(unanswered_.front());
  unanswered_.pop_front();
  return absl::OkStatus();
}

}  // namespace footfall
