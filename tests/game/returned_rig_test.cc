// A rig that a server returned is as good as one that was built here.
#include "client/sdk/driver.h"
#include "core/convention/convert.h"
#include "core/world/world.h"
#include "proto/wire/rig.h"
#include "tests/game/engines.h"
#include "tests/game/game_server.h"

namespace footfall {
namespace {

// Turns the head, and moves it by `shift`.
ClipSource HeadClip(const Skeleton& skeleton, const Engine& engine, const Bearing& shift) {
  const Transform& rest = skeleton.joints[FindJoint(skeleton, "head").value()].rest_local;
  const Quat turned = engine.Turn({1, 0, 0}, {1, 0.3f, 0.2f}) * rest.rotation;
  return {.name = "nod",
          .tracks = {{"head",
                      {0, 1},
                      {rest.rotation, turned},
                      {0, 1},
                      {rest.translation, rest.translation + engine.Vector(shift)}}}};
}

void WalkAndNod(World& world, const std::shared_ptr<const Rig>& rig,
                const std::shared_ptr<const Clip>& clip) {
  TickOutputs outputs;
  for (int i = 0; i < 20; ++i) {
    TickInputs inputs = {
        .creatures = {{1, Root{{0, 0, 0.02 * static_cast<double>(world.tick())}}}}};
    if (world.tick() == 0) {
      inputs.spawns = {{1, rig}};
      inputs.creatures[0].actions = {{.clip = clip}};
    }
    ASSERT_THAT(world.Step(inputs, outputs), Succeeds());
    ASSERT_THAT(outputs.failures, testing::IsEmpty());
  }
}

// `built` is the same rig, from `BuildRig`.
void ExpectWholeRig(const std::shared_ptr<const Rig>& rig, const Engine& engine,
                    const std::shared_ptr<const Rig>& built, uint64_t clip_id) {
  EXPECT_THAT(JointsToTranslate(*rig, HeadClip(rig->skeleton, engine, {.up = 0.1f})),
              testing::ElementsAre("head"));
  const ClipSource nod = HeadClip(rig->skeleton, engine, {});
  EXPECT_THAT(JointsToTranslate(*rig, nod), testing::IsEmpty());
  const auto clip = std::make_shared<const Clip>(BuildClip(*rig, nod).value());
  EXPECT_EQ(clip->id, clip_id);

  World world;
  World reference;
  WalkAndNod(world, rig, clip);
  WalkAndNod(reference, built, clip);
  ASSERT_THAT(world.Restore(world.Save(), {&rig, 1}, {&clip, 1}), Succeeds());
  WalkAndNod(world, rig, clip);
  WalkAndNod(reference, built, clip);
  EXPECT_EQ(world.StateHash(), reference.StateHash());
}

TEST_F(GameServers, SdkCallsTakeAnyRig) {
  for (const Engine& engine : {kGltfEngine, kUnrealEngine, kUnityEngine}) {
    SCOPED_TRACE(engine.name);
    const Client client = client_.WithConvention(engine.convention);
    const Skeleton skeleton = FromCore(engine.convention, skeleton_);
    const auto rig = client.RegisterRig(skeleton).value();
    const auto in_core = client_.GetRig(rig->id).value();
    const auto built = std::make_shared<const Rig>(BuildRig(in_core->skeleton, {}).value());
    const uint64_t clip_id = client.RegisterClip(*rig, HeadClip(skeleton, engine, {})).value()->id;
    ExpectWholeRig(rig, engine, built, clip_id);
    ExpectWholeRig(client.GetRig(rig->id).value(), engine, built, clip_id);
    Driver in_process = Driver::InProcess({}, {.convention = engine.convention}).value();
    ExpectWholeRig(in_process.RegisterRig(skeleton).value(), engine, built, clip_id);
  }
}

TEST_F(GameServers, WorldRefusesWhatItCannotRun) {
  const ClipSource nod = HeadClip(skeleton_, kGltfEngine, {});
  Rig unbuilt = *rig_;
  unbuilt.anatomy = nullptr;
  EXPECT_THAT(BuildClip(unbuilt, nod), FailsWith(absl::StatusCode::kFailedPrecondition, "rig"));

  TickInputs inputs = {.spawns = {{1, rig_}, {2, std::make_shared<const Rig>(unbuilt)}},
                       .creatures = {{1}}};
  inputs.creatures[0].actions = {{.clip = client_.RegisterClip(*rig_, nod).value()}};
  TickOutputs outputs;
  ASSERT_THAT(World().Step(inputs, outputs), Succeeds());
  ASSERT_THAT(outputs.failures, testing::SizeIs(2));
  EXPECT_THAT(outputs.failures[0].status, FailsWith(absl::StatusCode::kFailedPrecondition, "rig"));
  EXPECT_THAT(outputs.failures[1].status, IsInvalid("summary"));
}

}  // namespace
}  // namespace footfall
