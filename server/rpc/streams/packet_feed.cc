#include "server/rpc/streams/packet_feed.h"

#include <utility>

#include "core/replication/asset.h"
#include "proto/wire/fields.h"

namespace footfall {
namespace {

void SendAsset(const std::string& bytes, PacketFeed::Outbox& outbox) {
  constexpr size_t kChunkBytes = size_t{1} << 20;
  for (size_t at = 0; at < bytes.size(); at += kChunkBytes) {
    auto message = std::make_shared<v1::WatchResponse>();
    message->mutable_asset()->set_data(bytes.substr(at, kChunkBytes));
    message->mutable_asset()->set_last(at + kChunkBytes >= bytes.size());
    outbox.push_back(std::move(message));
  }
}

}  // namespace

absl::Status PacketFeed::SetInterest(Interest interest) {
  interest.max_rate_hz = 0;
  ReplicatorOptions options = {std::move(interest)};
  if (options_.bytes_per_s() != 0) options.bytes_per_s = options_.bytes_per_s();
  return WithPrefix("join.packets.", replicator_.SetOptions(std::move(options)));
}

absl::Status PacketFeed::Acknowledge(const std::string& bytes) {
  const absl::Status status = bytes.empty() ? absl::OkStatus() : replicator_.Receive(bytes);
  return status.ok() ? status : FieldError("acknowledgement.packets", status.message());
}

void PacketFeed::SendRig(const Rig& rig, Outbox& outbox) { SendAsset(WriteAsset(rig), outbox); }

void PacketFeed::SendClips(const EncodedFrame& encoded, const std::set<uint64_t>& rigs,
                           Library& library, Outbox& outbox) {
  for (const std::shared_ptr<const Clip>& clip : encoded.clips) {
    if (!rigs.contains(clip->rig) || !clips_.insert(clip->id).second) continue;
    if (const absl::StatusOr<SourcedClip> held = library.HeldClip(clip->id); held.ok()) {
      SendAsset(WriteAsset(*clip, *held->source), outbox);
    }
  }
}

void PacketFeed::WritePackets(const EncodedFrame& encoded, v1::Frame& frame) {
  for (const std::string& packet : replicator_.Write(*encoded.replication))
    frame.add_packets(packet);
}

}  // namespace footfall
