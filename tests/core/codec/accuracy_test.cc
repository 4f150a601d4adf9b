// What the codec costs, and what it loses.
#include <gmock/gmock.h>

#include <iostream>
#include <map>
#include <random>

#include "client/cli/scene/crowd.h"
#include "core/codec/encoding/encoder_rows.h"
#include "tests/core/codec/crowd_frames.h"
#include "tests/core/codec/wire_error.h"
#include "tests/scenario/creatures.h"

namespace footfall {
namespace {

// Sends poses to one watcher, and keeps the account.
class Wire {
 public:
  explicit Wire(std::shared_ptr<const Rig> rig) { decoder_.AddRig(std::move(rig)); }

  Pose Carry(const CreaturePose& pose) {
    const std::string frame = senders_[pose.id].Send(pose);
    bytes_ += frame.size();
    ++poses_;
    Pose got = decoder_.Decode(frame).value().at(0);
    error_.Measure(pose, got);
    EXPECT_EQ(
        std::tie(got.id, got.root.platform, got.scale, got.gait, got.planted_legs, got.cut),
        std::tie(pose.id, pose.root.platform, pose.scale, pose.gait, pose.planted_legs, pose.cut));
    return got;
  }

  double bytes_per_pose() const { return static_cast<double>(bytes_) / poses_; }

  void ExpectWithin(double metres) const {
    EXPECT_LE(error_.place_m.value, metres) << error_.place_m;
    EXPECT_LE(error_.turn_deg.value, 0.5) << error_.turn_deg;
  }

  void Report() const {
    std::cout << bytes_per_pose() << " bytes a pose; worst " << error_.place_m << " (m) and "
              << error_.turn_deg << " (degrees)\n";
  }

 private:
  PoseDecoder decoder_;
  std::map<CreatureId, Sender> senders_;
  WireError error_;
  size_t bytes_ = 0;
  int poses_ = 0;
};

Quat RandomTurn(std::mt19937& random) {
  std::normal_distribution<float> normal;
  return Quat{normal(random), normal(random), normal(random), normal(random)}.normalized();
}

TEST(Codec, QuadrupedCostsAtMost96BytesAFrame) {
  const std::shared_ptr<const Rig> rig = BuiltinRig("quadruped");
  Wire wire(rig);
  WatchCrowd(rig, 16, 20, [&](const CreaturePose& pose) { wire.Carry(pose); });
  EXPECT_LE(wire.bytes_per_pose(), 96);
  wire.ExpectWithin(0.001);
  wire.Report();
}

// The same walk with every joint astir on all three axes: by 10 degrees if the rig holds it still.
TEST(Codec, QuadrupedKeepsItsBudgetWhenEveryJointMoves) {
  const std::shared_ptr<const Rig> rig = BuiltinRig("quadruped");
  const auto lively = std::make_shared<Rig>(*rig);
  for (int joint = 1; joint < rig->skeleton.size(); ++joint) {
    lively->motion[joint].rotates = true;
    lively->motion[joint].idles = false;
  }
  Wire wire(lively);
  HandPose stirred(lively);
  std::map<CreatureId, float> times_s;
  WatchCrowd(rig, 8, 20, [&](const CreaturePose& pose) {
    const float time_s = times_s[pose.id] += 1.0f / 30;
    for (int joint = 1; joint < rig->skeleton.size(); ++joint) {
      const Vec3 phases = Vec3(5, 7, 9) * time_s + Vec3::Constant(joint);
      const bool moves = rig->motion[joint].rotates && !rig->motion[joint].idles;
      const Vec3 turn = phases.array().sin() * Radians(moves ? 1 : 10);
      const Quat stir(Eigen::AngleAxisf(turn.norm(), turn.normalized()));
      stirred.Set(joint, pose.joints.rotation(joint) * stir, pose.joints.translation(joint));
    }
    stirred.pose.id = pose.id;
    stirred.pose.root = pose.root;
    stirred.pose.scale = pose.scale;
    wire.Carry(stirred.pose);
  });
  EXPECT_LE(wire.bytes_per_pose(), 96);
  wire.ExpectWithin(0.001);
  wire.Report();
}

TEST(Codec, FeetStayPlantedAfterDecoding) {
  for (const auto& rig : {BuiltinRig("biped"), BuiltinRig("hexapod"), scenario::Dog().Build()}) {
    Wire wire(rig);
    int stances = 0;
    WatchCrowd(rig, 4, 6, [&](CreaturePose pose) {
      pose.root.position_m += Point(100e3, 2e3, -100e3);
      stances += wire.Carry(pose).planted_legs != 0;
    });
    EXPECT_GT(stances, 600);
    wire.ExpectWithin(0.001);
    wire.Report();
  }
}

TEST(Codec, RotationsSurviveTheWire) {
  const std::shared_ptr<const Rig> rig = scenario::Biped().Build();
  const int body = FindJoint(rig->skeleton, rig->spec.body).value();
  Wire wire(rig);
  HandPose hand(rig);
  const Pose at_rest = wire.Carry(hand.pose);
  EXPECT_EQ(at_rest.root.yaw_rad, 0);
  for (int joint = 0; joint < rig->skeleton.size(); ++joint) {
    EXPECT_EQ(at_rest.rotation(joint).coeffs(), Quat::Identity().coeffs()) << joint;
  }

  const auto yaw = [](float degrees) {
    return Quat(Eigen::AngleAxisf(Radians(degrees), Vec3::UnitY()));
  };
  const auto turned = [&](float degrees) {
    hand.pose.root.yaw_rad = Radians(degrees);
    hand.Set(body, yaw(degrees), rig->rest_pose[body].translation);
    return wire.Carry(hand.pose);
  };
  for (const float middle : {-90.0f, 180.0f, 0.0f}) {
    const Pose between = Blend(turned(middle + 1), turned(middle - 1), 0.5f);
    EXPECT_NEAR(std::remainder(Degrees(between.root.yaw_rad) - middle, 360), 0, 0.01) << middle;
    EXPECT_LT(Degrees(between.rotation(body).angularDistance(yaw(middle))), 0.25) << middle;
  }
  wire.ExpectWithin(0.001);
}

TEST(Codec, AnyPoseOfAnySizeIsWithinTolerance) {
  std::mt19937 random(1);
  const std::shared_ptr<const Rig> rig = scenario::Spider().Build();
  for (const float scale : {0.004f, 0.1f, 1.0f, 20.0f}) {
    Wire wire(rig);
    HandPose hand(rig);
    hand.pose.scale = scale;
    for (int frame = 0; frame < 200; ++frame) {
      for (int joint = 0; joint < rig->skeleton.size(); ++joint) {
        if (!rig->motion[joint].rotates) continue;
        hand.Set(joint, RandomTurn(random), rig->rest_pose[joint].translation);
      }
      hand.pose.root.position_m += Point(1, -2, 3) * (frame % 50 == 0 ? 1e7 : scale);
      hand.pose.root.yaw_rad += 0.7f;
      hand.pose.root.platform = frame / 70;
      hand.pose.cut = frame % 50 == 0;
      wire.Carry(hand.pose);
    }
    wire.ExpectWithin(std::min(0.001f, scale * rig->leg_length / 256));
  }
}

TEST(Codec, TiltedCreatureIsWithinTolerance) {
  std::mt19937 random(4);
  const std::shared_ptr<const Rig> rig = BuiltinRig("hexapod");
  const Quat on_the_ceiling(0, 1, 0, 0);
  for (const float scale : {0.01f, 1.0f, 20.0f}) {
    Wire wire(rig);
    int frame = 0;
    WatchCrowd(rig, 1, 6, [&](CreaturePose pose) {
      pose.scale = scale;
      pose.root.position_m = Point(100e3, 2e3, -100e3) + Point(1, -2, 3) * (++frame * scale / 4);
      pose.root.tilt = frame % 20 == 0 ? on_the_ceiling : RandomTurn(random);
      EXPECT_LT(Degrees(wire.Carry(pose).root.tilt.angularDistance(pose.root.tilt)), 0.002);
    });
    wire.ExpectWithin(std::min(0.001f, scale * rig->leg_length / 256));
    wire.Report();
  }
}

TEST(Codec, MirroredJointsInCentimetresAreWithinTolerance) {
  scenario::Creature creature = scenario::Quadruped();
  for (Joint& joint : creature.skeleton.joints) {
    if (joint.parent == kNoJoint) joint.rest_local.scale = {-0.01f, 0.01f, 0.01f};
    if (joint.parent != kNoJoint) joint.rest_local.translation *= 100;
    for (Vec3& point : joint.skin_local) point *= 100;
  }
  const std::shared_ptr<const Rig> rig = creature.Build();
  Wire wire(rig);
  WatchCrowd(rig, 2, 6, [&](const CreaturePose& pose) { wire.Carry(pose); });
  wire.ExpectWithin(0.001);
  EXPECT_LE(wire.bytes_per_pose(), 96);
}

TEST(Codec, JointsThatNeverMoveCostNothing) {
  const auto bytes_with = [](int whiskers) {
    scenario::Creature creature = scenario::Quadruped();
    for (int i = 0; i < whiskers; ++i) {
      const std::string& head = creature.spec.head;
      creature.AddJoint("whisker_" + std::to_string(i), head, creature.PlaceOf(head));
    }
    return Sender().Send(HandPose(creature.Build()).pose).size();
  };
  EXPECT_EQ(bytes_with(100), bytes_with(0));
}

// The biped, with a finger of three idle joints on its head.
class IdleJoints : public testing::Test {
 protected:
  IdleJoints() {
    scenario::Creature creature = scenario::Biped();
    first_ = creature.skeleton.size();
    for (std::string parent = creature.spec.head; const char* name : {"a", "b", "c"}) {
      creature.AddJoint(name, parent, creature.PlaceOf(parent) + Point(0.3, 0, 0));
      creature.skeleton.joints.back().skin_local = {{0.3f, 0.1f, 0}};
      parent = name;
    }
    *idle_ = *rigid_ = *creature.Build();
    for (int joint = first_; joint < idle_->skeleton.size(); ++joint) {
      idle_->motion[joint] = {.rotates = true, .idles = true};
      rigid_->motion[joint] = {};
    }
  }

  int first_ = 0;
  std::shared_ptr<Rig> idle_ = std::make_shared<Rig>();
  std::shared_ptr<Rig> rigid_ = std::make_shared<Rig>();
};

TEST_F(IdleJoints, CostNothingWhileTheyRest) {
  Sender with_idle;
  Sender with_rigid;
  WatchCrowd(rigid_, 1, 3, [&](CreaturePose pose) {
    const std::string expected = with_rigid.Send(pose);
    pose.rig = idle_.get();
    EXPECT_TRUE(with_idle.Send(pose) == expected);
  });
}

TEST_F(IdleJoints, WakeWithinToleranceAndGoBackToSleep) {
  std::mt19937 random(3);
  Wire wire(idle_);
  HandPose hand(idle_);
  PoseEncoder encoder;
  const auto key_bytes = [&] {
    wire.Carry(hand.pose);
    encoder.Encode({&hand.pose, 1});
    return encoder.key(0)->size();
  };
  const size_t asleep = key_bytes();
  for (int frame = 0; frame < 90; ++frame) {
    const int joint = first_ + 2 - frame / 30;
    const Quat nudge(Eigen::AngleAxisf(0.004f, Vec3::UnitY()));  // Just over a millimetre.
    const Transform& rest = idle_->rest_pose[joint];
    hand.Set(joint, rest.rotation * (frame % 30 == 0 ? nudge : RandomTurn(random)),
             rest.translation);
    EXPECT_GT(key_bytes(), asleep);
  }
  for (int joint = first_; joint < first_ + 3; ++joint) {
    hand.Set(joint, idle_->rest_pose[joint].rotation, idle_->rest_pose[joint].translation);
  }
  for (int frame = 1; frame < codec::kFramesUntilSleep; ++frame) EXPECT_GT(key_bytes(), asleep);
  EXPECT_EQ(key_bytes(), asleep);
  wire.ExpectWithin(0.001);
}

// Creatures come and go, so those that stay change lanes and neighbours.
TEST(Codec, BytesAreTheSameInAnyLaneCompanyAndInstructionSet) {
  const std::shared_ptr<const Rig> rig = BuiltinRig("quadruped");
  HandPose still(rig);
  Crowd crowd(rig, 40);
  World world;
  TickInputs inputs;
  TickOutputs outputs;
  std::vector<PoseEncoder> together(SupportedInstructionSets().begin(),
                                    SupportedInstructionSets().end());
  std::map<CreatureId, PoseEncoder> alone;
  for (int tick = 0; tick < 200; ++tick) {
    crowd.Replace(tick % 10 == 9 ? 1 : 0);
    crowd.NextTick(inputs);
    ASSERT_TRUE(world.Step(inputs, outputs).ok());
    for (PoseEncoder& encoder : together) encoder.Encode(outputs.poses);
    for (size_t i = 0; i < outputs.poses.size(); ++i) {
      const CreaturePose& pose = outputs.poses[i];
      for (int joint = 0; joint < rig->skeleton.size(); ++joint)
        still.Set(joint, pose.joints.rotation(joint), pose.joints.translation(joint));
      CreaturePose in_one_lane = pose;
      in_one_lane.joints = still.pose.joints;
      PoseEncoder& own = alone[pose.id];
      own.Encode({&in_one_lane, 1});
      for (const PoseEncoder& encoder : together) {
        ASSERT_EQ(*encoder.key(i), *own.key(0)) << "tick " << tick;
        ASSERT_EQ(encoder.delta(i), own.delta(0)) << "tick " << tick;
      }
    }
  }
}

TEST(Codec, NothingIsBlendedAcrossACutOrOntoAPlatform) {
  const std::shared_ptr<const Rig> rig = scenario::Biped().Build();
  const Pose from = Wire(rig).Carry(HandPose(rig).pose);
  Pose to = from;
  to.root.position_m.x() = 10;
  EXPECT_EQ(Blend(from, to, 0.5f).root.position_m.x(), 5);
  to.cut = true;
  EXPECT_EQ(Blend(from, to, 0.5f).root.position_m.x(), 0);
  EXPECT_EQ(Blend(from, to, 1).root.position_m.x(), 10);
  to.cut = false;
  to.root.platform = 3;
  EXPECT_EQ(Blend(from, to, 0.5f).root.position_m.x(), 0);
}

}  // namespace
}  // namespace footfall
