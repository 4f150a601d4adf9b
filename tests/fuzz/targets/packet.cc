// An input is packets without their checksums, each after its size as a varint.
#include <algorithm>
#include <cmath>

#include "core/replication/encoder.h"
#include "core/replication/follower.h"
#include "core/replication/format/bytes.h"
#include "core/replication/frame.h"
#include "core/replication/replicator.h"
#include "tests/fuzz/targets/cast.h"
#include "tests/fuzz/targets/promises.h"
#include "tests/fuzz/targets/script.h"
#include "tests/fuzz/targets/targets.h"

namespace footfall::fuzz {
namespace {

constexpr int kMostPackets = 16;

void ShowFrame(double dt_s, Follower& follower) {
  TickResult shown;
  Require(follower.Step(dt_s, shown).ok(), "a follower steps");
  for (const Pose& pose : shown.poses) {
    Require(pose.root.position_m.allFinite() &&
                std::ranges::all_of(pose.joints, [](float x) { return std::isfinite(x); }),
            "a followed pose is finite");
  }
  for (const Event& event : shown.events) {
    Require(shown.Find(event.creature) != nullptr &&
                event.leg < std::ssize(shown.Find(event.creature)->rig->soles),
            "an event is of a creature and a leg that are there");
  }
}

// The same bytes, as what a server sends a driver.
void WriteFromFrame(std::string_view bytes) {
  absl::StatusOr<ReplicationFrame> frame = replication::ReadFrame(bytes);
  if (!frame.ok()) return;
  frame->demand = std::make_shared<replication::Demand>();
  Replicator replicator;
  for (const std::string& packet : replicator.Write(*frame)) {
    Require(packet.size() <= kMaxPacketBytes, "no packet passes its size");
  }
}

}  // namespace

absl::Status TryPackets(std::string_view bytes) {
  WriteFromFrame(bytes);
  Follower follower({.delay_s = 0});
  for (const auto& rig : TheCast().rigs) follower.Register({rig, TheCast().clips});
  absl::Status status;
  replication::ByteReader reader(bytes);
  for (int count = 0; count < kMostPackets && reader.ok() && !reader.rest().empty(); ++count) {
    std::string packet(reader.Sized());
    Require(!Replicator().Receive(packet).ok(), "a packet is no acknowledgement");
    replication::SealPacket(packet);
    const absl::Status received = follower.Receive(packet);
    Require(received.ok() || follower.Acknowledge().empty(),
            "a packet that is refused is not acknowledged");
    follower.Acknowledge();
    status.Update(received);
    ShowFrame(1.0 / 60, follower);
  }
  for (const double dt_s : {0.01, 0.1, 0.3}) ShowFrame(dt_s, follower);
  return status;
}

std::vector<std::string> MakePackets() {
  std::vector<std::string> inputs(1);
  ReplicationEncoder encoder;
  Replicator replicator;
  PlayCorpus([&](const Session& session, const CapturedTick& /*tick*/, int left) {
    for (const std::string& packet :
         replicator.Write(*encoder.Encode(session.world(), session.outputs()))) {
      replication::AppendSized({packet.data(), packet.size() - replication::kChecksumBytes},
                               inputs.back());
    }
    if (left > 0) return;
    inputs.emplace_back();
    encoder = ReplicationEncoder();
    replicator = Replicator();
  });
  return inputs;
}

}  // namespace footfall::fuzz
