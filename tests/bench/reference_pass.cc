// The reference pass on the solvers that the tick uses. It is built once for each instruction set.
#include <array>

#include "core/pose/ik/aim.h"
#include "core/pose/ik/hierarchy.h"
#include "core/pose/ik/two_bone.h"
#include "tests/bench/reference_block.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

using reference::kHead;
using reference::kParents;
using Pose = std::array<Frame, reference::kJoints>;

constexpr std::array<AimLink, 3> kNeck = {{{kHead, kParents[kHead], 0.5f},
                                           {kHead - 1, kParents[kHead - 1], 0.5f},
                                           {kHead - 2, kParents[kHead - 2], 1}}};

void SolveLeg(int hip, const Vec3& foot, const Vec3& normal, const Pose& model, Pose& local) {
  const Frame& thigh = model[hip];
  const Frame& shin = model[hip + 1];
  const TwoBoneSolution turns =
      SolveTwoBone(shin.position - thigh.position, model[hip + 2].position - shin.position,
                   foot - thigh.position, UnitX());
  const Quat upper = turns.upper * thigh.rotation;
  const Quat lower = turns.lower * shin.rotation;
  const Quat ankle = lower * local[hip + 2].rotation;
  local[hip].rotation = Inverse(model[kParents[hip]].rotation) * upper;
  local[hip + 1].rotation = Inverse(upper) * lower;
  local[hip + 2].rotation =
      Inverse(lower) * Aim(ankle * UnitY(), ankle * UnitX(), normal, UnitX()) * ankle;
}

}  // namespace

void SolveReference(reference::Block& block) {
  Pose local;
  Pose model;
  for (int first = 0; first < kRowWidth; first += kLanes) {
    for (int joint = 0; joint < reference::kJoints; ++joint) {
      local[joint] = {Load(block.local[joint].rotation, first),
                      Load(block.local[joint].position, first)};
    }
    LocalToModel(kParents, local.data(), model.data());
    for (int leg = 0; leg < reference::kLegs; ++leg) {
      SolveLeg(reference::kHips[leg], Load(block.feet[leg], first), Load(block.normals[leg], first),
               model, local);
    }
    SolveAimChain({kNeck, {1, 0, 0}, {0, 1, 0}}, Load(block.look, first), model.data(),
                  local.data());
    LocalToModel(kParents, local.data(), model.data());
    for (int joint = 0; joint < reference::kJoints; ++joint) {
      Store(model[joint].rotation, block.model[joint].rotation, first);
      Store(model[joint].position, block.model[joint].position, first);
    }
  }
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
