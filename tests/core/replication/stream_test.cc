// Packets that are bad, and worlds and followers that do not fit each other.
#include <random>

#include "core/replication/asset.h"
#include "core/replication/encoder.h"
#include "core/replication/frame.h"
#include "tests/core/replication/stories.h"
#include "tests/core/replication/viewing.h"
#include "tests/support/matchers.h"

namespace footfall::scenario {
namespace {

using replication::Kind;

void ExpectSameFrames(const Viewing& seen, const Viewing& expected) {
  ASSERT_EQ(seen.shown.size(), expected.shown.size());
  for (size_t i = 0; i < seen.shown.size(); ++i) {
    ASSERT_EQ(seen.shown[i].time_s, expected.shown[i].time_s);
    ASSERT_EQ(seen.shown[i].events.size(), expected.shown[i].events.size());
    ASSERT_TRUE(std::ranges::equal(seen.shown[i].poses, expected.shown[i].poses, {}, &Pose::joints,
                                   &Pose::joints))
        << "frame " << i;
  }
}

TEST(Replication, WildPacketChangesNothing) {
  const Creature dog = Lively(Quadruped());
  const Recording recording = PlayTogether({Winding(dog)}, 3s);
  const std::vector<Sent> strangers =
      View(PlayTogether({OnStairs(dog).Facing(1).On(Stage{.origin_m = {1, 0, 0}})}, 4s)).packets;
  std::mt19937_64 bits(1);
  size_t seen = 0;
  const auto spoil = [&](Seconds, std::string& packet, Follower& follower) {
    for (size_t size = 0; size < packet.size(); ++size) {
      EXPECT_TRUE(absl::IsDataLoss(follower.Receive(packet.substr(0, size))));
      std::string damaged = packet;
      damaged[size] = static_cast<char>(damaged[size] ^ 1 << bits() % 8);
      EXPECT_TRUE(absl::IsDataLoss(follower.Receive(damaged)));
    }
    // Sound records, and then half of one.
    std::string cut = packet.substr(0, packet.size() - replication::kChecksumBytes) + '\0';
    replication::SealPacket(cut);
    EXPECT_THAT(follower.Receive(cut), FailsWith(absl::StatusCode::kDataLoss, "malformed"));
    std::string later = '\2' + packet.substr(1, packet.size() - 1 - replication::kChecksumBytes);
    replication::SealPacket(later);
    EXPECT_THAT(follower.Receive(later),
                FailsWith(absl::StatusCode::kFailedPrecondition, "has format 2"));
    if (seen++ == 0) return;
    EXPECT_THAT(follower.Receive(strangers[seen + 9].bytes),
                FailsWith(absl::StatusCode::kFailedPrecondition, "another replicator"));
  };
  ExpectSameFrames(View(recording, {.on_packet = spoil}), View(recording));
  EXPECT_GT(seen, 80);
}

TEST(Replication, WildAcknowledgementChangesNothing) {
  const Recording recording = PlayTogether({Winding(Lively(Quadruped()))}, 2s);
  const Viewing other =
      View(PlayTogether({Standing(Spider()).On(Stage{.origin_m = {1, 0, 0}})}, 2s));
  const auto spoil = [&](const World&, Replicator& replicator) {
    const std::string& reply = other.acknowledgements.back().bytes;
    EXPECT_TRUE(absl::IsFailedPrecondition(replicator.Receive(reply)));
    EXPECT_TRUE(absl::IsDataLoss(replicator.Receive(reply.substr(1))));
    EXPECT_TRUE(absl::IsDataLoss(replicator.Receive(other.packets.back().bytes)));
  };
  ExpectSameFrames(View(recording, {.on_tick = spoil}), View(recording));
}

// Each end hears from the other that its simulation is another.
TEST(Replication, OtherSimulationVersionGetsPoses) {
  const auto from_newer = [](Seconds, std::string& bytes, Follower&) {
    const std::string was = bytes;
    replication::Packet packet;
    ASSERT_EQ(replication::ReadPacket(was, packet), absl::OkStatus());
    ++packet.header.simulation;
    replication::BeginPacket(packet.header, packet.stamp, bytes);
    for (const replication::WireRecord& record : packet.records)
      replication::AppendRecord(record, packet.stamp, bytes);
    replication::SealPacket(bytes);
  };
  const auto from_older = [](std::string& bytes) {
    replication::Acknowledgement read = replication::ReadAcknowledgement(bytes).value();
    --read.header.simulation;
    bytes = replication::WriteAcknowledgement(read);
  };
  const Creature person = Lively(Biped(kHumanLegs));
  const Viewing viewing =
      View(PlayTogether({OnStairs(person).As(1), OnATurntable(person).As(2)}, 8s),
           {.on_packet = from_newer, .on_acknowledgement = from_older});
  EXPECT_EQ(CountOf(viewing, Kind::kStep, 0.2s), 0);
  EXPECT_GE(CountOf(viewing, Kind::kPose, 1s, 7s), 2 * 6 * 30 - 2);
  EXPECT_LT(ErrorsOf(viewing, 1s, kForever, 2).joints.p99_m, 20_mm);
  EXPECT_LT(ErrorsOf(viewing, 1s, kForever, 2).planted_feet.p99_m, 5_mm);
  ExpectSameEvents(viewing, 1s, 7s);
}

// A world and one viewer, with nothing between them.
class Linked : public testing::Test {
 protected:
  void Tick() {
    inputs_.creatures = {{.id = 1, .root = Root{{0, 0, world_.time_s()}}}};
    StepOrThrow(world_, inputs_, outputs_);
    inputs_.spawns.clear();
    for (const std::string& packet : replicator_.Write(*encoder_.Encode(world_, outputs_))) {
      ASSERT_EQ(follower_.Receive(packet), absl::OkStatus());
    }
    replicator_.Receive(follower_.Acknowledge()).IgnoreError();
  }

  void Run(int ticks) {
    for (int i = 0; i < ticks; ++i) {
      Tick();
      ASSERT_EQ(follower_.Step(inputs_.dt_s, shown_), absl::OkStatus());
      failures_.insert(failures_.end(), shown_.failures.begin(), shown_.failures.end());
      empty_frames_ += shown_.poses.empty() ? 1 : 0;
    }
  }

  void ExpectInStep() const {
    ASSERT_EQ(shown_.poses.size(), 1);
    EXPECT_NEAR(shown_.time_s, world_.time_s() - 0.1, 0.02);
    EXPECT_NEAR(shown_.poses[0].root.position_m.z(), shown_.time_s - inputs_.dt_s, 5_mm);
  }

  const std::shared_ptr<const Rig> rig_ = Quadruped().Build();
  World world_;
  TickInputs inputs_ = {.spawns = {{1, rig_}}};
  TickOutputs outputs_;
  ReplicationEncoder encoder_;
  Replicator replicator_;
  Follower follower_;
  TickResult shown_;
  std::vector<Failure> failures_;
  int empty_frames_ = 0;
};

TEST_F(Linked, CreatureWaitsForItsRigAndSaysSoOnce) {
  Run(60 * 90);
  EXPECT_TRUE(shown_.poses.empty());
  ASSERT_EQ(failures_.size(), 1);
  EXPECT_EQ(failures_[0].creature, 1);
  EXPECT_THAT(failures_[0].status,
              FailsWith(absl::StatusCode::kNotFound, std::to_string(rig_->id)));
  EXPECT_FALSE(follower_.RegisterAsset(WriteAsset(*rig_).substr(1)).ok());
  ASSERT_EQ(follower_.RegisterAsset(WriteAsset(*rig_)).status(), absl::OkStatus());
  Run(2);
  ExpectInStep();
}

TEST_F(Linked, FollowerGoesBackWithARestoredWorld) {
  follower_.Register({rig_});
  Run(60);
  const std::string snapshot = world_.Save();
  Run(240);
  empty_frames_ = 0;
  ASSERT_EQ(world_.Restore(snapshot, world_.rigs()).status(), absl::OkStatus());
  Run(60);
  ExpectInStep();
  EXPECT_EQ(empty_frames_, 0);
}

TEST_F(Linked, EachRestoreStartsAnEpoch) {
  Run(10);
  const uint64_t epoch = encoder_.Encode(world_, outputs_)->epoch;
  const std::string snapshot = world_.Save();
  for (int i = 0; i < 2; ++i)
    ASSERT_EQ(world_.Restore(snapshot, {{rig_}}).status(), absl::OkStatus());
  EXPECT_NE(encoder_.Encode(world_, outputs_)->epoch, epoch);
}

TEST_F(Linked, FollowerSoonFallsBehindAnAuthorityThatHasStalled) {
  follower_.Register({rig_});
  Run(120);
  for (int frame = 0; frame < 60; ++frame)
    ASSERT_EQ(follower_.Step(inputs_.dt_s), absl::OkStatus());
  EXPECT_GT(follower_.outputs().time_s, world_.time_s() + 0.3);
  Run(45);
  EXPECT_LT(shown_.time_s, world_.time_s());
}

TEST_F(Linked, LongFrameLeavesAFollowerInStep) {
  follower_.Register({rig_});
  Run(60);
  for (int tick = 0; tick < 24; ++tick) Tick();
  ASSERT_EQ(follower_.Step(24 * inputs_.dt_s), absl::OkStatus());
  for (int frame = 0; frame < 60; ++frame) {
    Run(1);
    EXPECT_NEAR(shown_.time_s, world_.time_s() - 0.1, 0.02);
  }
}

TEST_F(Linked, ViewerThatNeverAcknowledgesIsNotRememberedWithoutEnd) {
  for (CreatureId id = 2; id <= 100; ++id) inputs_.spawns.push_back({id, rig_});
  uint32_t last_handle = 0;
  for (int tick = 0; tick < 200; ++tick) {
    StepOrThrow(world_, inputs_, outputs_);
    inputs_.spawns.clear();
    const Interest interest = tick % 2 == 0 ? Interest() : Interest{.creatures = {999}};
    ASSERT_EQ(replicator_.SetOptions({interest, kMaxReplicationBytesPerS}), absl::OkStatus());
    for (const std::string& bytes : replicator_.Write(*encoder_.Encode(world_, outputs_))) {
      replication::Packet packet;
      ASSERT_EQ(ReadPacket(bytes, packet), absl::OkStatus());
      for (const auto& record : packet.records) last_handle = std::max(last_handle, record.handle);
    }
  }
  EXPECT_EQ(last_handle, 4099);
}

TEST_F(Linked, ResetFollowerTakesANewReplicator) {
  follower_.Register({rig_});
  Run(60);
  empty_frames_ = 0;
  replicator_ = Replicator();
  follower_.Reset();
  Run(60);
  ExpectInStep();
  EXPECT_EQ(empty_frames_, 0);
}

}  // namespace
}  // namespace footfall::scenario
