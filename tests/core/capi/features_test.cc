#include <cstddef>
#include <sstream>
#include <thread>

#include "tests/core/capi/library.h"
#include "tests/support/shell.h"

namespace footfall::capi {
namespace {

FootfallRigInfo InfoOf(FootfallRig rig) {
  FootfallRigInfo info = footfall_default_rig_info();
  EXPECT_OK(footfall_rig_get_info(rig, &info));
  return info;
}

// Where the joint is in the world, if the root does not turn.
Point PlaceOf(FootfallRig rig, const FootfallPose& pose, const FootfallTransform* local,
              int joint) {
  std::vector<FootfallMatrix> model(pose.joint_count);
  EXPECT_OK(footfall_rig_local_to_model(rig, local, model.data(), pose.joint_count));
  const float* const m = model[joint].m;
  return FromC(pose.root.position_m) + Point(m[12], m[13], m[14]);
}

TEST_F(Library, PlainCProgramWalks) {
  const ShellResult result =
      RunShell("set -e; cd \"$(mktemp -d)\"; trap 'rm -r \"$PWD\"' EXIT; PATH='" FOOTFALL_BIN_DIR
               "':$PATH\n"
               "test $(wc -l < '" FOOTFALL_SOURCE_DIR
               "/client/examples/c/walk.c') -lt 60\n"
               "footfall pack biped --out biped.creature >log 2>&1; walk biped.creature");
  ASSERT_EQ(result.exit_code, 0) << result.output;
  std::istringstream lines(result.output);
  std::string word;
  int steps = 0;
  int last_leg = -1;
  double ahead_m = 0;
  double height_m = 0;
  for (int leg = 0; lines >> word >> leg >> word >> height_m >> ahead_m; last_leg = leg, ++steps) {
    EXPECT_NE(leg, last_leg);
    EXPECT_NEAR(height_m, ahead_m / 10, 0.005);
  }
  EXPECT_GE(steps, 7);
  EXPECT_NEAR(ahead_m, 5, 0.7);
}

TEST_F(Library, HitsPlatformsAndCompactPosesKeepATilt) {
  const FootfallWorld world = MakePeopledWorld(0);
  const Quat twist(Eigen::AngleAxisf(1, Vec3::UnitY()));
  const Quat tilt(Eigen::AngleAxisf(-1.5f, Vec3::UnitX()));
  const FootfallPlatform lift = {sizeof lift, 5, {0, 9, 0}, ToC(twist)};
  const FootfallSpawn spawn = {sizeof spawn, FOOTFALL_BODY_PLACED,  1,
                               rig_,         {{}, 0, 5, ToC(tilt)}, 1};
  FootfallTick tick = footfall_default_tick();
  EXPECT_OK(footfall_world_set_platform(world, &lift));
  EXPECT_OK(footfall_world_spawn(world, &spawn));
  ASSERT_THAT(footfall_world_step(world, kDtS, &tick), IsOk());
  const auto rotation_of = [](const FootfallRoot& root) {
    return FromC(root.tilt) * Quat(Eigen::AngleAxisf(root.yaw_rad, Vec3::UnitY()));
  };
  FootfallRoot located = {};
  EXPECT_OK(footfall_world_locate_root(world, &tick.poses[0].root, &located));
  EXPECT_LT(rotation_of(located).angularDistance(twist * tilt), 1e-3);

  FootfallPose past = footfall_default_pose();
  std::vector<FootfallTransform> local(fox_.skeleton.size());
  EXPECT_OK(footfall_world_copy_past_pose(world, 1, tick.time_s, &past, local.data(),
                                          fox_.skeleton.size()));
  EXPECT_LT(rotation_of(past.root).angularDistance(twist * tilt), 1e-3);
  const auto& joints = fox_.skeleton.joints;
  const int head = std::ranges::find(joints, "head", &Joint::name) - joints.begin();
  const Point root_m = FromC(past.root.position_m);
  const Point upright_m = PlaceOf(rig_, past, local.data(), head) - root_m;
  const auto is_hit = [&](const Quat& turn) {
    const FootfallHitQuery query = {sizeof query, 0.01f, tick.time_s,
                                    ToC(Point(root_m + turn.cast<double>() * upright_m))};
    FootfallHit hit = footfall_default_hit();
    int32_t count = 0;
    EXPECT_OK(footfall_world_overlap(world, &query, &hit, 1, &count));
    return count == 1;
  };
  EXPECT_TRUE(is_hit(twist * tilt));
  EXPECT_FALSE(is_hit(twist));

  FootfallEncoder encoder = nullptr;
  FootfallDecoder decoder = nullptr;
  FootfallRecords records = footfall_default_records();
  FootfallFrame frame = footfall_default_frame();
  EXPECT_OK(footfall_encoder_create(&encoder));
  EXPECT_OK(footfall_encoder_encode(Own(encoder, footfall_encoder_destroy), world));
  EXPECT_OK(footfall_encoder_get_records(encoder, 0, &records));
  EXPECT_OK(footfall_decoder_create(FOOTFALL_CONVENTION_GLTF, &decoder));
  EXPECT_OK(footfall_decoder_add_rig(Own(decoder, footfall_decoder_destroy), rig_));
  EXPECT_OK(footfall_decoder_decode(decoder, records.key, records.key_bytes, &frame));
  ASSERT_THAT(footfall_decoder_decode(decoder, records.delta, records.delta_bytes, &frame), IsOk());
  EXPECT_LT(rotation_of(frame.poses[0].root).angularDistance(tilt), 1e-3);
}

TEST_F(Library, RigTellsWhatItFound) {
  const Rig built = BuildRig(fox_.skeleton, {}).value();
  const FootfallRigInfo info = InfoOf(rig_);
  EXPECT_EQ(info.id, built.id);
  ASSERT_EQ(info.leg_count, 4);
  EXPECT_EQ(InfoOf(MakeRig(fox_.skeleton, Convention::kGltf, info.spec_json)).id, built.id);

  FootfallLeg leg = footfall_default_leg();
  FootfallJoint hip = footfall_default_joint();
  EXPECT_OK(footfall_rig_get_leg(rig_, 2, &leg));
  EXPECT_OK(footfall_rig_get_joint(rig_, leg.joints[0], &hip));
  EXPECT_EQ(hip.name, built.spec.legs[2].joints[0]);
  EXPECT_EQ(FromC(leg.toe), built.soles[2].toe);
  FootfallHitbox hitbox = footfall_default_hitbox();
  EXPECT_OK(footfall_rig_get_hitbox(rig_, info.hitbox_count - 1, &hitbox));
  EXPECT_EQ(hitbox.radius, built.hitboxes.back().radius);
}

TEST_F(Library, RigTellsHowItStandsOnItsRoot) {
  Skeleton moved = fox_.skeleton;
  Transform& top = moved.joints[0].rest_local;
  const Vec3 standing = BuildRig(moved, {})->rest_pose[0].translation;
  const Quat about_face(0, 0, 1, 0);
  top.translation = about_face * top.translation + Vec3(0, -2, 0);
  top.rotation = about_face * top.rotation;

  const Transform to_root = FromC(InfoOf(MakeRig(moved)).to_root);
  EXPECT_LT(to_root.rotation.angularDistance(about_face), 1e-3);
  EXPECT_LT((to_root.ToAffine() * top.translation - standing).norm(), 1e-3);
}

TEST_F(Library, SkinsGiveTheRigThatTheModelDoes) {
  Skeleton bare = fox_.skeleton;
  for (Joint& joint : bare.joints) joint.skin_local.clear(), joint.skin_give.clear();
  std::vector<std::vector<int32_t>> joints;
  std::vector<std::vector<FootfallMatrix>> binds;
  std::vector<FootfallSkin> skins;
  for (const Mesh& mesh : fox_.meshes) {
    joints.emplace_back();
    binds.emplace_back();
    for (const auto& [joint, inverse_bind] : mesh.bindings) {
      joints.back().push_back(joint);
      Eigen::Map<Eigen::Matrix4f>(binds.back().emplace_back().m) << inverse_bind.matrix(), 0, 0, 0,
          1;
    }
    skins.push_back({sizeof(FootfallSkin), static_cast<int32_t>(mesh.positions.size()),
                     reinterpret_cast<const FootfallVec3*>(mesh.positions.data()),
                     mesh.slots[0].data(), mesh.weights[0].data(), joints.back().data(),
                     binds.back().data(), static_cast<int32_t>(mesh.bindings.size())});
  }
  const JointArray array(bare);
  FootfallRigDef def = array.RigDef();
  def.skins = skins.data();
  def.skin_count = static_cast<int32_t>(skins.size());
  FootfallRig rig = nullptr;
  ASSERT_THAT(footfall_rig_create(&def, &rig), IsOk());
  EXPECT_EQ(InfoOf(Own(rig, footfall_rig_destroy)).id, InfoOf(rig_).id);

  joints[0][0] = 99;
  EXPECT_THAT(footfall_rig_create(&def, &rig),
              Gives(FOOTFALL_INVALID_ARGUMENT, "skins[0].joints[0]: 99"));
}

TEST_F(Library, PastPoseIsWhatARayHits) {
  const FootfallWorld world = MakePeopledWorld();
  const double then_s = Walk(world, 0, 30).time_s;
  Walk(world, 30, 80);
  FootfallPose pose = footfall_default_pose();
  std::vector<FootfallTransform> local(FOOTFALL_MAX_JOINTS);
  EXPECT_OK(
      footfall_world_copy_past_pose(world, 1, then_s, &pose, local.data(), FOOTFALL_MAX_JOINTS));
  const int head = FindJoint(fox_.skeleton, "head").value();
  const Point head_m = PlaceOf(rig_, pose, local.data(), head);

  FootfallHitQuery query = {sizeof query, 0, then_s, ToC(Point(head_m + Point(5, 0, 0.03))),
                            {-1, 0, 0},   10};
  FootfallHit hit = footfall_default_hit();
  EXPECT_OK(footfall_world_cast(world, &query, &hit));
  EXPECT_EQ(hit.creature, 1);
  EXPECT_EQ(hit.joint, head);
  EXPECT_NEAR(hit.distance_m, 4.9, 0.1);

  const uint64_t shooter = 1;
  query.ignore = &shooter;
  query.ignore_count = 1;
  EXPECT_OK(footfall_world_cast(world, &query, &hit));
  EXPECT_EQ(hit.creature, 0);

  query = {sizeof query, 0.2f, then_s, ToC(head_m)};
  int32_t count = 0;
  EXPECT_OK(footfall_world_overlap(world, &query, &hit, 1, &count));
  EXPECT_EQ(count, 1);
  query.time_s = 0.1;
  EXPECT_EQ(footfall_world_overlap(world, &query, &hit, 1, &count), FOOTFALL_OUT_OF_RANGE);
}

TEST_F(Library, RestoredWorldGoesOnToTheSameBits) {
  const FootfallWorld first = MakePeopledWorld(3);
  const FootfallClip nod = MakeClip(rig_, Nodding("head"));
  FootfallAction action = footfall_default_action();
  action.clip = nod;
  EXPECT_OK(footfall_creature_play(first, 2, &action));
  for (int saved_at = 1; saved_at < 25; ++saved_at) {  // Some of those have answers waiting.
    const void* bytes = nullptr;
    size_t byte_count = 0;
    Walk(first, 2 * saved_at - 2, 2 * saved_at - 1, 3);
    EXPECT_OK(footfall_world_save(first, &bytes, &byte_count));
    const FootfallWorld second = MakePeopledWorld(0);
    EXPECT_THAT(footfall_world_restore(second, bytes, byte_count, &rig_, 1, nullptr, 0),
                Gives(FOOTFALL_NOT_FOUND, "clip"));
    EXPECT_EQ(footfall_world_restore(second, bytes, byte_count - 1, &rig_, 1, &nod, 1),
              FOOTFALL_DAMAGED);
    EXPECT_OK(footfall_world_restore(second, bytes, byte_count, &rig_, 1, &nod, 1));
    for (const FootfallWorld world : {first, second})
      Walk(world, 2 * saved_at - 1, 2 * saved_at, 3);
    ASSERT_EQ(HashOf(second), HashOf(first));
    EXPECT_EQ(PoseOf(second, 2), PoseOf(first, 2));
  }
}

TEST_F(Library, PredictorRunsAheadToTheAuthoritysPose) {
  const FootfallWorld authority = MakePeopledWorld(1, FOOTFALL_BODY_STEERED);
  FootfallPredictorDef def = footfall_default_predictor_def();
  def.rig = rig_;
  def.context = MakeGround(Ramp());
  def.cast = [](void* ground, const FootfallProbe* probe, FootfallSample* sample) {
    EXPECT_OK(footfall_ground_cast(static_cast<FootfallGround>(ground), probe, sample));
  };
  FootfallWorld predictor = nullptr;
  EXPECT_OK(footfall_predictor_create(&def, &predictor));
  Own(predictor, footfall_world_destroy);
  FootfallTick tick = footfall_default_tick();
  EXPECT_EQ(footfall_world_step(predictor, kDtS, &tick), FOOTFALL_WRONG_STATE);

  EXPECT_OK(footfall_world_step(authority, kDtS, &tick));
  FootfallCreatureState state = footfall_default_creature_state();
  EXPECT_OK(footfall_world_get_creature_state(authority, 1, &state));
  EXPECT_OK(footfall_predictor_correct(predictor, &state));
  const FootfallVec3 velocity = {0, 0, 1.5f};
  for (const FootfallWorld world : {predictor, authority}) {
    EXPECT_OK(footfall_creature_set_intent(world, 1, &velocity, nullptr));
    for (int i = 0; i < 60; ++i) EXPECT_OK(footfall_world_step(world, kDtS, &tick));
    EXPECT_GT(tick.poses[0].root.position_m.z, 0.5);
  }
  EXPECT_THAT(PoseOf(predictor), testing::Pointwise(testing::FloatNear(1e-6f), PoseOf(authority)));
}

TEST_F(Library, DecodedPosesAreWithinAMillimetre) {
  const FootfallWorld world = MakePeopledWorld(2);
  const FootfallTick tick = Walk(world, 0, 40, 2);
  FootfallEncoder encoder = nullptr;
  FootfallDecoder decoder = nullptr;
  EXPECT_OK(footfall_encoder_create(&encoder));
  EXPECT_OK(footfall_decoder_create(FOOTFALL_CONVENTION_GLTF, &decoder));
  EXPECT_OK(footfall_encoder_encode(Own(encoder, footfall_encoder_destroy), world));
  EXPECT_OK(footfall_decoder_add_rig(Own(decoder, footfall_decoder_destroy), rig_));
  std::string packet;
  for (int i = 0; i < tick.pose_count; ++i) {
    FootfallRecords records = footfall_default_records();
    EXPECT_OK(footfall_encoder_get_records(encoder, i, &records));
    packet.append(static_cast<const char*>(records.key), records.key_bytes);
    packet.append(static_cast<const char*>(records.delta), records.delta_bytes);
  }
  FootfallFrame frame = footfall_default_frame();
  EXPECT_OK(footfall_decoder_decode(decoder, packet.data(), packet.size(), &frame));
  ASSERT_EQ(frame.joint_count, tick.joint_count);
  std::vector<FootfallTransform> sent(tick.joint_count);
  std::vector<FootfallTransform> got(tick.joint_count);
  EXPECT_OK(footfall_world_copy_poses(world, sent.data(), tick.joint_count));
  EXPECT_OK(footfall_decoder_copy_poses(decoder, got.data(), frame.joint_count));
  for (int j = 0; j < fox_.skeleton.size(); ++j) {
    const Point was = PlaceOf(rig_, tick.poses[1], &sent[tick.poses[1].first_joint], j);
    const Point is = PlaceOf(rig_, frame.poses[1], &got[frame.poses[1].first_joint], j);
    EXPECT_LT((is - was).norm(), 0.001) << j;
  }
}

TEST_F(Library, AllPosesAtOnceAreEachPoseInTurn) {
  const FootfallWorld world = MakePeopledWorld(19);
  const FootfallSpawn other = {
      sizeof other, FOOTFALL_BODY_PLACED, 7, MakeRig(LoadModel("biped")->skeleton), {}, 1};
  Walk(world, 0, 1, 19);
  EXPECT_OK(footfall_world_despawn(world, 7));
  EXPECT_OK(footfall_world_spawn(world, &other));
  const FootfallTick tick = Walk(world, 1, 30, 19);
  std::vector<FootfallTransform> all(tick.joint_count);
  EXPECT_OK(footfall_world_copy_poses(world, all.data(), tick.joint_count));
  for (const FootfallPose& pose : std::span(tick.poses, tick.pose_count)) {
    std::vector<FootfallTransform> one(pose.joint_count);
    EXPECT_OK(footfall_world_copy_pose(world, pose.creature, one.data(), pose.joint_count));
    EXPECT_EQ(std::memcmp(one.data(), &all[pose.first_joint], one.size() * sizeof one[0]), 0);
  }
}

TEST_F(Library, CallersThreadsGiveTheSameBits) {
  int jobs = 0;
  FootfallWorldDef def = footfall_default_world_def();
  def.context = &jobs;
  def.parallel_for = [](void* context, int32_t count, FootfallWork work, void* job) {
    ++*static_cast<int*>(context);
    std::vector<std::jthread> threads;
    for (int32_t i = count; i-- > 0;) threads.emplace_back(work, job, i);
  };
  const FootfallWorld threaded = MakePeopledWorld(40, FOOTFALL_BODY_PLACED, def);
  def = footfall_default_world_def();
  def.instruction_set = "scalar";
  const FootfallWorld alone = MakePeopledWorld(40, FOOTFALL_BODY_PLACED, def);
  for (const FootfallWorld world : {threaded, alone}) Walk(world, 0, 20, 40);
  EXPECT_GE(jobs, 20);
  EXPECT_EQ(HashOf(threaded), HashOf(alone));
}

TEST_F(Library, WorldOutlivesItsRigClipAndGround) {
  const FootfallWorld world = MakePeopledWorld();
  FootfallAction action = footfall_default_action();
  action.clip = MakeClip(rig_, Nodding("head"));
  EXPECT_OK(footfall_creature_play(world, 1, &action));
  const auto others = std::exchange(destroyers_, {destroyers_[1]});
  for (const int i : {0, 2, 3}) others[i]();
  EXPECT_EQ(footfall_rig_destroy(rig_), FOOTFALL_INVALID_HANDLE);
  EXPECT_EQ(Walk(world, 0, 30).poses[0].joint_count, fox_.skeleton.size());
}

// It allocates only what it knows of, so AddressSanitizer sees a read or a write past that.
template <typename Struct>
struct Shortened {
  Shortened(const Struct& whole, uint32_t size) : words(size / sizeof size) {
    std::memcpy(words.data(), &whole, size);
    words[0] = size;
  }
  Struct* get() { return reinterpret_cast<Struct*>(words.data()); }

  std::vector<uint32_t> words;
};

TEST_F(Library, OlderCallerKeepsWorking) {
  const FootfallWorld today = MakeWorld();
  FootfallWorld older = nullptr;
  Shortened def(footfall_default_world_def(), offsetof(FootfallWorldDef, history_s));
  ASSERT_THAT(footfall_world_create(def.get(), &older), IsOk());
  Own(older, footfall_world_destroy);

  FootfallSpawn spawn = {sizeof spawn, FOOTFALL_BODY_PLACED, 1, rig_, {}, 1};
  FootfallStyle style = footfall_default_style();
  style.height = 0.7f;
  EXPECT_OK(footfall_world_spawn(today, &spawn));
  EXPECT_OK(footfall_creature_set_style(today, 1, &style));
  EXPECT_OK(footfall_world_spawn(older, Shortened(spawn, offsetof(FootfallSpawn, scale)).get()));
  EXPECT_OK(footfall_creature_set_style(older, 1,
                                        Shortened(style, offsetof(FootfallStyle, stride)).get()));

  FootfallTick whole = footfall_default_tick();
  whole.probe_size = offsetof(FootfallProbe, origin_m);
  Shortened tick(whole, offsetof(FootfallTick, control_count));
  EXPECT_OK(footfall_world_step(older, kDtS, tick.get()));
  whole = footfall_default_tick();
  EXPECT_OK(footfall_world_step(today, kDtS, &whole));
  EXPECT_EQ(HashOf(older), HashOf(today));

  FootfallTick seen = {};
  std::memcpy(&seen, tick.get(), tick.words[0]);
  ASSERT_EQ(seen.probe_count, whole.probe_count);
  ASSERT_GT(seen.probe_count, 1);
  FootfallProbe second = {};
  std::memcpy(&second, reinterpret_cast<const char*>(seen.probes) + seen.probe_size,
              seen.probe_size);
  EXPECT_EQ(second.size, seen.probe_size);
  EXPECT_EQ(second.id, whole.probes[1].id);
}

}  // namespace
}  // namespace footfall::capi
