#include "tests/core/capi/library.h"

namespace footfall::capi {

JointArray::JointArray(Skeleton its_skeleton) : skeleton(std::move(its_skeleton)) {
  for (const Joint& joint : skeleton.joints) {
    std::vector<FootfallVec3>& points = skin_points.emplace_back();
    for (const Vec3& point : joint.skin_local) points.push_back(ToC(point));
    joints.push_back({.size = sizeof(FootfallJoint),
                      .parent = joint.parent,
                      .name = joint.name.c_str(),
                      .rest_local = ToC(joint.rest_local),
                      .skin_local = points.data(),
                      .skin_give = joint.skin_give.data(),
                      .skin_count = static_cast<int32_t>(points.size())});
  }
}

FootfallRigDef JointArray::RigDef(Convention convention) const {
  FootfallRigDef def = footfall_default_rig_def();
  def.convention = static_cast<FootfallConvention>(convention);
  def.joints = joints.data();
  def.joint_count = skeleton.size();
  return def;
}

ClipSource Nodding(const std::string& joint) {
  ClipSource source = {.name = "nod"};
  ClipTrack& track = source.tracks.emplace_back();
  track.joint = joint;
  track.rotation_times_s = {0, 0.5f, 1};
  track.rotations = {Quat::Identity(), Quat(0.96f, 0.28f, 0, 0), Quat::Identity()};
  source.markers = {{"low", 0.5f}};
  return source;
}

Heightfield Ramp() { return {{-20, -2, -20}, 40, 2, 2, {0, 0, 4, 4}, {7, 7, 7, 7}}; }

Library::~Library() {
  for (const auto& destroy : destroyers_) destroy();
}

FootfallRig Library::MakeRig(const Skeleton& skeleton, Convention convention,
                             const char* spec_json) {
  const JointArray array(skeleton);
  FootfallRigDef def = array.RigDef(convention);
  def.spec_json = spec_json;
  FootfallRig rig = nullptr;
  EXPECT_OK(footfall_rig_create(&def, &rig));
  return Own(rig, footfall_rig_destroy);
}

FootfallClip Library::MakeClip(FootfallRig rig, const ClipSource& source) {
  const ClipTrack& given = source.tracks.at(0);
  std::vector<FootfallQuat> rotations;
  rotations.reserve(given.rotations.size());
  for (const Quat& rotation : given.rotations) rotations.push_back(ToC(rotation));
  const FootfallTrack track = {sizeof track, given.joint.c_str(), given.rotation_times_s.data(),
                               rotations.data(), static_cast<int32_t>(rotations.size())};
  const FootfallMarker marker = {source.markers.at(0).name.c_str(), source.markers[0].time_s};
  const FootfallClipDef def = {sizeof def, 0, source.name.c_str(), &track, 1, &marker, 1};
  FootfallClip clip = nullptr;
  EXPECT_OK(footfall_clip_create(rig, &def, &clip));
  return Own(clip, footfall_clip_destroy);
}

FootfallGround Library::MakeGround(const Heightfield& field, Convention convention) {
  const FootfallHeightfield given = {sizeof given,         field.cell_m, ToC(field.origin_m),
                                     field.columns,        field.rows,   field.heights_m.data(),
                                     field.surfaces.data()};
  const FootfallGroundDef def = {sizeof def, static_cast<FootfallConvention>(convention), &given,
                                 1};
  FootfallGround ground = nullptr;
  EXPECT_OK(footfall_ground_create(&def, &ground));
  return Own(ground, footfall_ground_destroy);
}

FootfallWorld Library::MakeWorld(const FootfallWorldDef& def) {
  FootfallWorld world = nullptr;
  EXPECT_OK(footfall_world_create(&def, &world));
  return Own(world, footfall_world_destroy);
}

FootfallWorld Library::MakePeopledWorld(int count, FootfallBodyMode mode, FootfallWorldDef def) {
  def.history_s = 1;
  FootfallWorld world = MakeWorld(def);
  EXPECT_OK(footfall_world_set_ground(world, MakeGround(Ramp())));
  for (int i = 0; i < count; ++i) {
    const FootfallSpawn spawn = {sizeof spawn, mode, uint64_t{1} + i, rig_, {{1.0 * i, 0, 0}}, 1};
    EXPECT_OK(footfall_world_spawn(world, &spawn));
  }
  return world;
}

FootfallTick Library::Walk(FootfallWorld world, int from_tick, int to_tick, int count) {
  FootfallTick tick = footfall_default_tick();
  for (int number = from_tick; number < to_tick; ++number) {
    for (int i = 0; i < count; ++i) {
      const FootfallRoot root = {{1.0 * i, number * kDtS / 10, number * kDtS}};
      EXPECT_OK(footfall_creature_set_root(world, i + 1, &root));
    }
    EXPECT_OK(footfall_world_step(world, kDtS, &tick));
  }
  return tick;
}

std::vector<float> Library::PoseOf(FootfallWorld world, uint64_t creature) {
  std::vector<FootfallTransform> local(FOOTFALL_MAX_JOINTS);
  EXPECT_OK(footfall_world_copy_pose(world, creature, local.data(), FOOTFALL_MAX_JOINTS));
  std::vector<float> packed;
  for (const auto& [q, t, scale] : local) {
    if (scale.x != 0) packed.insert(packed.end(), {q.x, q.y, q.z, q.w, t.x, t.y, t.z});
  }
  return packed;
}

uint64_t Library::HashOf(FootfallWorld world) {
  uint64_t hash = 0;
  EXPECT_OK(footfall_world_hash(world, &hash));
  return hash;
}

}  // namespace footfall::capi
