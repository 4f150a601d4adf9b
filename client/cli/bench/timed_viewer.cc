#include "client/cli/bench/timed_viewer.h"

#include "core/status_macros.h"

namespace footfall {
namespace {

constexpr size_t kUdpHeaderBytes = 28;

NetworkFaults FaultsOfBench(double lost_share) {
  return {.delay = std::chrono::milliseconds(50), .lost_share = lost_share};
}

}  // namespace

TimedViewer::TimedViewer(const World& world, double lost_share)
    : world_(world), down_(FaultsOfBench(lost_share), 0), up_(FaultsOfBench(lost_share), 1) {
  replicator_.SetOptions({.bytes_per_s = kMaxReplicationBytesPerS}).IgnoreError();
  for (const std::shared_ptr<const Rig>& rig : world.rigs())
    follower_.Register({rig, world.clips()});
}

absl::Status TimedViewer::Follow(const TickOutputs& outputs, double dt_s, ParallelFor threads) {
  using Clock = std::chrono::steady_clock;
  const Network::Seconds now(outputs.time_s);
  const std::vector<std::string> replies = up_.Receive(now);
  const std::vector<std::string> arrivals = down_.Receive(now);

  const Clock::time_point start = Clock::now();
  const std::shared_ptr<const ReplicationFrame> frame = encoder_.Encode(world_, outputs, threads);
  const Clock::time_point encoded = Clock::now();
  for (const std::string& reply : replies) FOOTFALL_RETURN_IF_ERROR(replicator_.Receive(reply));
  const std::span<const std::string> packets = replicator_.Write(*frame);
  const Clock::time_point written = Clock::now();
  for (const std::string& packet : arrivals) FOOTFALL_RETURN_IF_ERROR(follower_.Receive(packet));
  const std::string reply = follower_.Acknowledge();
  FOOTFALL_RETURN_IF_ERROR(follower_.Step(dt_s, threads));
  totals.following += Clock::now() - written;
  totals.writing += written - encoded;
  totals.encoding += encoded - start;

  const auto send = [&](Network& way, const std::string& bytes) {
    way.Send(now, bytes);
    totals.bytes += bytes.size() + kUdpHeaderBytes;
  };
  for (const std::string& packet : packets) send(down_, packet);
  if (!reply.empty()) send(up_, reply);
  const std::vector<Failure>& failures = follower_.outputs().failures;
  return failures.empty() ? absl::OkStatus() : failures.front().status;
}

}  // namespace footfall
