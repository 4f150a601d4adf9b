// The C library, as tests use it.
#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <string>
#include <vector>

#include "client/assets/model.h"
#include "core/capi/footfall.h"
#include "core/capi/structs.h"

namespace footfall::capi {

inline constexpr double kDtS = 1.0 / 60;

MATCHER(IsOk, "") {
  if (arg != FOOTFALL_OK) *result_listener << footfall_last_error();
  return arg == FOOTFALL_OK;
}

MATCHER_P2(Gives, status, words, "") {
  *result_listener << footfall_last_error();
  return arg == status && std::string(footfall_last_error()).find(words) != std::string::npos;
}

#define EXPECT_OK(call) EXPECT_THAT(call, IsOk())

// A skeleton, as the arrays that a game would hold.
struct JointArray {
  explicit JointArray(Skeleton its_skeleton);
  JointArray(const JointArray&) = delete;

  FootfallRigDef RigDef(Convention convention = Convention::kGltf) const;

  Skeleton skeleton;
  std::vector<std::vector<FootfallVec3>> skin_points;
  std::vector<FootfallJoint> joints;
};

// A second of one joint turning to and fro, with a marker half way.
ClipSource Nodding(const std::string& joint);

// A slope that rises a tenth along +Z, under 40 m by 40 m.
Heightfield Ramp();

// What these make is destroyed at the end of the test.
class Library : public testing::Test {
 protected:
  ~Library() override;

  FootfallRig MakeRig(const Skeleton& skeleton, Convention convention = Convention::kGltf,
                      const char* spec_json = nullptr);
  FootfallClip MakeClip(FootfallRig rig, const ClipSource& source);
  FootfallGround MakeGround(const Heightfield& field, Convention convention = Convention::kGltf);
  FootfallWorld MakeWorld(const FootfallWorldDef& def = footfall_default_world_def());

  // On the ramp, with a second of history. Its creatures are 1 to `count`, a metre apart.
  FootfallWorld MakePeopledWorld(int count = 1, FootfallBodyMode mode = FOOTFALL_BODY_PLACED,
                                 FootfallWorldDef def = footfall_default_world_def());

  // Moves placed creatures up the ramp, at a metre a second.
  static FootfallTick Walk(FootfallWorld world, int from_tick, int to_tick, int count = 1);

  static std::vector<float> PoseOf(FootfallWorld world, uint64_t creature = 1);
  static uint64_t HashOf(FootfallWorld world);

  template <typename Handle>
  Handle Own(Handle handle, FootfallStatus (*destroy)(Handle)) {
    destroyers_.push_back([=] { destroy(handle); });
    return handle;
  }

  std::vector<std::function<void()>> destroyers_;
  const Model fox_ = LoadModel("quadruped").value();
  const FootfallRig rig_ = MakeRig(fox_.skeleton);
};

}  // namespace footfall::capi
