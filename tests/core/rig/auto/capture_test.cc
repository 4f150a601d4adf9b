// The rest pose of a motion capture that only ever walks.
#include <gmock/gmock.h>

#include "client/assets/import/rest_pose.h"
#include "core/math/rotation.h"
#include "core/rig/rig.h"
#include "tests/core/rig/auto/sketch.h"

namespace footfall::sketch {
namespace {

// A person with flat zero-pose legs, who walks on a heading, in a file whose axes `turn` gives.
Model WalkingCapture(const Quat& turn) {
  constexpr int kFrames = 24;
  Model model = {.skeleton = Person().skeleton()};
  std::vector<ClipTrack>& tracks = model.clips.emplace_back().source.tracks;
  for (Joint& joint : model.skeleton.joints) {
    const bool thigh = joint.name.starts_with("thigh");
    ClipTrack& track = tracks.emplace_back(ClipTrack{.joint = joint.name});
    for (int frame = 0; frame < kFrames; ++frame) {
      const auto [sin, cos] = SinCos(2 * kPi * frame / kFrames + joint.name.ends_with("_l") * kPi);
      Quat rotation = joint.parent == kNoJoint ? turn * Yaw(0.7f) : Quat::Identity();
      if (thigh) rotation = Pitch(0.45f * cos - 0.4f * std::max(sin, 0.0f));
      if (joint.name.starts_with("shin")) rotation = Pitch(std::max(sin, 0.0f));
      track.rotations.push_back(rotation);
    }
    if (thigh) joint.rest_local.rotation = Bank(kPi / 2);
  }
  return model;
}

TEST(Capture, WalkStandsOnBothFeetWhicheverAxisIsUp) {
  for (const Quat& turn : {Pitch(0), Pitch(kPi / 2)}) {
    Model model = WalkingCapture(turn);
    PoseFromMotion(model);
    const Vec3 up = turn * Vec3::UnitY();
    for (const RigSpec& spec : {RigSpec(), RigSpec{.up = up}}) {
      const Rig rig = BuildRig(model.skeleton, spec).value();
      EXPECT_GT(rig.spec.up->dot(up), 0.999f);
      EXPECT_THAT(Legs(rig.spec),
                  testing::ElementsAre("thigh_l shin_l foot_l", "thigh_r shin_r foot_r"));
      EXPECT_NEAR(StandingPlace(rig, "foot_l").y(), 0.09f, 0.03f);
      EXPECT_NEAR(StandingPlace(rig, "foot_r").y(), StandingPlace(rig, "foot_l").y(), 0.005f);
    }
  }
}

TEST(Capture, SquareStanceThatStoopsIsPassedOver) {
  Model model = WalkingCapture(Pitch(0));
  for (ClipTrack& track : model.clips[0].source.tracks) {
    const bool is_root = track.joint == model.skeleton.joints[0].name;
    track.rotations.push_back(is_root ? track.rotations[0]
                                      : Pitch(track.joint == "spine" ? 1.2f : 0));
  }
  PoseFromMotion(model);
  const Rig upright = BuildRig(Person().skeleton(), {}).value();
  EXPECT_NEAR(StandingPlace(BuildRig(model.skeleton, {}).value(), "head").y(),
              StandingPlace(upright, "head").y(), 0.05f);
}

}  // namespace
}  // namespace footfall::sketch
