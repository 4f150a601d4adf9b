#include <array>
#include <cstddef>

#include "core/math/lane_matrix.h"
#include "core/pose/stages.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

Frame AgainstParent(int bone, int parent, const Posing& posing) {
  const Frame& own = posing.model[bone];
  const Quat into_parent = Inverse(posing.model[parent].rotation);
  return {into_parent * own.rotation, into_parent * (own.position - posing.model[parent].position)};
}

Mat3 SplatRows(const std::array<Float3, 3>& rows) {
  return {Splat(rows[0]), Splat(rows[1]), Splat(rows[2])};
}

void WriteJoint(const BoneOutput& output, const Frame& local, Posing& posing) {
  FrameRows& joint = posing.block->joints[output.joint];
  const Quat turn = Reframed(Splat(output.into_parent), Normalized(local.rotation));
  Store(turn * Splat(output.rest), joint.rotation, posing.first);
  if (!output.translates) return;
  Store(SplatRows(output.to_local) * (local.position - Splat(output.origin)), joint.position,
        posing.first);
}

// The linear map that takes a posed bone's skin back to rest: the images of the root's three axes.
struct Unposing {
  Vec3 operator()(const Vec3& a) const { return x * a.x + y * a.y + z * a.z; }
  Vec3 Posed(const Vec3& at_rest) const { return Solve(Transposed({x, y, z}), at_rest); }

  Vec3 x, y, z;
};

// The turn, in its parent's axes, by which a joint's bone points as `rotation` has it.
Quat ShearedTurn(const ShearedBone& bone, const Quat& rotation, const Mat3& to_local,
                 const Unposing& above) {
  const auto at_rest = [&](const Float3& axis) { return Normalized(to_local * Splat(axis)); };
  const auto wanted = [&](const Float3& axis) {
    return Normalized(to_local * above(rotation * Splat(axis)));
  };
  const Vec3 along = wanted(bone.along);
  const Quat swing = ShortestArc(at_rest(bone.along), along);
  return ShortestArc(Normalized(Across(swing * at_rest(bone.across), along)),
                     Normalized(Across(wanted(bone.across), along))) *
         swing;
}

// No turn of a joint under an uneven scale is rigid. So each is moved to where its bone is, and
// turned until the bone points as it should, through whatever the joints above have made of space.
void RewriteShearedJoints(Posing& posing) {
  const PoseRig& pose_rig = *posing.pose_rig;
  Unposing* const aboves = FOOTFALL_ON_STACK(Unposing, pose_rig.sheared.size());
  Unposing* const owns = FOOTFALL_ON_STACK(Unposing, pose_rig.sheared.size());
  for (size_t i = 0; i < pose_rig.sheared.size(); ++i) {
    const ShearedBone& sheared = pose_rig.sheared[i];
    const BoneOutput& output = pose_rig.outputs[sheared.bone];
    const Frame& own = posing.model[sheared.bone];
    const Frame parent =
        output.parent == kNoBone ? Frame{NoTurn(), {0, 0, 0}} : posing.model[output.parent];
    const Quat back = Inverse(parent.rotation);
    const Unposing& above = aboves[i] =
        sheared.above < 0 ? Unposing{back * UnitX(), back * UnitY(), back * UnitZ()}
                          : owns[sheared.above];
    const Mat3 to_local = SplatRows(output.to_local);
    // The game's own pose goes back to it as it came.
    const Goals& goals = posing.block->goals;
    const Float handed =
        goals.handed.empty() ? Float(0) : posing.Read(goals.handed[sheared.bone].weight);
    FrameRows& joint = posing.block->joints[output.joint];
    const Quat turn = Mix(ShearedTurn(sheared, own.rotation, to_local, above),
                          posing.Read(joint.rotation) * Inverse(Splat(output.rest)), handed);
    const Vec3 place = to_local * (above(own.position - parent.position) - Splat(output.origin));
    Store(turn * Splat(output.rest), joint.rotation, posing.first);
    Store(Mix(place, posing.Read(joint.position), handed), joint.position, posing.first);
    const auto unposed = [&](const Vec3& axis) {
      return SplatRows(sheared.from_local) * (Inverse(turn) * (to_local * axis));
    };
    owns[i] = {unposed(above.x), unposed(above.y), unposed(above.z)};
    if (sheared.leg_top < 0) continue;

    const Vec3 contact = Splat(sheared.contact);
    const Vec3 slip = aboves[sheared.leg_top](owns[i].Posed(contact) - own.rotation * contact);
    const BoneOutput& top = pose_rig.outputs[pose_rig.sheared[sheared.leg_top].bone];
    Row3& position = posing.block->joints[top.joint].position;
    Store(posing.Read(position) - SplatRows(top.to_local) * slip * (1 - handed), position,
          posing.first);
  }
}

}  // namespace

// A body that the game has, or that stands at ease, is on its root.
void MoveOffRoot(Posing& posing) {
  const Goals& goals = posing.block->goals;
  if (!goals.lags) return;
  const Float own = goals.handed.empty() ? Float(1) : 1 - posing.Read(goals.handed[0].weight);
  const Float share = own * posing.Motion();
  const Frame off = {PartOf(ShortWay(posing.Read(goals.off_root.rotation)), share),
                     posing.Read(goals.off_root.position) * share};
  for (const int top : {0, posing.pose_rig->floor}) {
    if (top != kNoBone) posing.local[top] = off * posing.local[top];
  }
  posing.Place(0, posing.pose_rig->legs_end);
}

void WriteJoints(Posing& posing) {
  for (int bone = 0; bone < posing.pose_rig->size(); ++bone) {
    const BoneOutput& output = posing.pose_rig->outputs[bone];
    if (output.parent == posing.pose_rig->carriers[bone]) {
      WriteJoint(output, posing.local[bone], posing);
    } else if (output.parent == kNoBone) {
      WriteJoint(output, posing.model[bone], posing);
    } else {
      WriteJoint(output, AgainstParent(bone, output.parent, posing), posing);
    }
  }
  if (!posing.pose_rig->sheared.empty()) RewriteShearedJoints(posing);
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
