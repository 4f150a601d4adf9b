#include "core/replication/replicator.h"

#include <utility>

#include "core/check_numbers.h"
#include "core/replication/sending/sender.h"

namespace footfall {

absl::Status CheckOptions(const ReplicatorOptions& options) {
  FOOTFALL_RETURN_IF_ERROR(CheckInterest(options.interest));
  return InRange("bytes_per_s", options.bytes_per_s, kMinReplicationBytesPerS,
                 kMaxReplicationBytesPerS);
}

Replicator::Replicator() : sender_(std::make_unique<replication::Sender>()) {}
Replicator::Replicator(Replicator&& other) noexcept = default;
Replicator& Replicator::operator=(Replicator&& other) noexcept = default;
Replicator::~Replicator() = default;

absl::Status Replicator::SetOptions(ReplicatorOptions options) {
  FOOTFALL_RETURN_IF_ERROR(CheckOptions(options));
  sender_->SetOptions(std::move(options));
  return absl::OkStatus();
}

std::span<const std::string> Replicator::Write(const ReplicationFrame& frame) {
  return sender_->Write(frame);
}

absl::Status Replicator::Receive(std::string_view acknowledgement) {
  FOOTFALL_ASSIGN_OR_RETURN(const auto read, replication::ReadAcknowledgement(acknowledgement));
  return sender_->Acknowledge(read);
}

absl::Status Replicator::SendState(const CreatureState& state) {
  constexpr size_t kProbeBytes = 64;
  constexpr size_t kMostBytes = replication::kMaxPieces * replication::kPieceBytes;
  const size_t bytes = state.snapshot.size() + (state.probes.size() + 1) * kProbeBytes;
  if (bytes > kMostBytes)
    return FieldError("state", bytes, " bytes, but the limit is ", kMostBytes);
  sender_->states.SetNext(state);
  return absl::OkStatus();
}

}  // namespace footfall
