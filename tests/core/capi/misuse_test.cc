#include <cstdlib>
#include <fstream>
#include <limits>
#include <new>
#include <set>

#include "core/creature_file/creature_file.h"
#include "core/replication/asset.h"
#include "tests/core/capi/library.h"

namespace {
thread_local long allocations_left = -1;  // Before one fails.
}

void* operator new(size_t size) {
  void* const memory = allocations_left-- == 0 ? nullptr : std::malloc(size);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}
void* operator new(size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return std::malloc(size);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, size_t /*size*/) noexcept {
  std::free(memory);
}

namespace footfall::capi {
namespace {

constexpr float kNan = std::numeric_limits<float>::quiet_NaN();

template <typename T, typename... Any>
concept OneOf = (std::is_same_v<T, Any> || ...);
template <typename T>
concept Handle = OneOf<T, FootfallRig, FootfallClip, FootfallBinding, FootfallGround, FootfallWorld,
                       FootfallEncoder, FootfallDecoder, FootfallCycles, FootfallReplicator>;

class Misuse : public Library {
 protected:
  // Spoils each argument in turn, and then makes the call as it is. Those of `may_be_null` may be.
  template <typename... Parameter>
  void Try(const char* name, FootfallStatus (*call)(Parameter...),
           std::tuple<std::type_identity_t<Parameter>...> good,
           const std::set<size_t>& may_be_null = {}) {
    SCOPED_TRACE(name);
    tried_.insert(name);
    const auto spoil = [&]<size_t kIndex>() {
      const auto refused = [&](std::tuple_element_t<kIndex, decltype(good)> bad) {
        auto arguments = good;
        std::get<kIndex>(arguments) = bad;
        ExpectRefused(std::apply(call, arguments), kIndex);
      };
      Spoil(std::get<kIndex>(good), may_be_null.contains(kIndex), refused);
    };
    [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
      (spoil.template operator()<kIndex>(), ...);
    }(std::index_sequence_for<Parameter...>());
    EXPECT_OK(std::apply(call, good));
  }

  template <typename T>
  void Spoil(T good, bool may_be_null, auto refused) {
    if constexpr (std::is_pointer_v<T>) {
      if (!may_be_null) refused(nullptr);
    }
    if constexpr (Handle<T>) {
      refused(reinterpret_cast<T>(stale_));
      refused(reinterpret_cast<T>(this));
      refused(reinterpret_cast<T>(OneOf<T, FootfallRig> ? static_cast<void*>(world_) : rig_));
    } else if constexpr (requires { good->size; }) {
      for (const uint32_t size : {0U, 7U, good->size + 8}) {
        auto resized = *good;
        resized.size = size;
        refused(&resized);
      }
    } else if constexpr (OneOf<T, int32_t>) {
      refused(-1);
    } else if constexpr (OneOf<T, double>) {
      refused(kNan);
    }
  }

  static void ExpectRefused(FootfallStatus status, size_t argument) {
    EXPECT_THAT(status, testing::AnyOf(FOOTFALL_INVALID_ARGUMENT, FOOTFALL_INVALID_HANDLE,
                                       FOOTFALL_SHORT_BUFFER))
        << "argument " << argument << ": " << footfall_last_error();
    EXPECT_THAT(footfall_last_error(), testing::ContainsRegex("^[][a-z_.0-9]+: ."));
  }

  FootfallWorld Destroyed() {
    const FootfallWorld world = MakeWorld();
    EXPECT_OK(footfall_world_destroy(world));
    return world;
  }

  void TryAssets();
  void TryInputs();
  void TryOutputs();
  void TrySharing();
  void TryReplication();

  const FootfallWorld stale_ = Destroyed();
  const FootfallWorld world_ = MakePeopledWorld();
  const int joint_count_ = fox_.skeleton.size();
  std::vector<FootfallTransform> local_{static_cast<size_t>(joint_count_)};
  std::set<std::string> tried_;
};

#define TRY(call, ...) Try(#call, call, __VA_ARGS__)

// For the length of a call.
template <typename T>
T* Lend(T&& value) {
  return &value;
}

void Misuse::TryAssets() {
  const JointArray array(fox_.skeleton);
  FootfallRig rig = nullptr;
  TRY(footfall_rig_create, {Lend(array.RigDef()), &rig});
  TRY(footfall_rig_destroy, {rig}, {0});
  TRY(footfall_rig_get_info, {rig_, Lend(footfall_default_rig_info())});
  TRY(footfall_rig_get_joint, {rig_, 0, Lend(footfall_default_joint())});
  TRY(footfall_rig_get_leg, {rig_, 0, Lend(footfall_default_leg())});
  TRY(footfall_rig_get_control, {rig_, 0, Lend(footfall_default_control_info())});
  TRY(footfall_rig_get_channel, {rig_, 0, Lend(footfall_default_channel_info())});
  TRY(footfall_rig_get_hitbox, {rig_, 0, Lend(footfall_default_hitbox())});
  const char* doubt = nullptr;
  TRY(footfall_rig_get_doubt, {MakeRig({{{"lonely"}, {"top", 0, {{0, 1, 0}}}}}), 0, &doubt});
  std::vector<FootfallMatrix> model(joint_count_);
  TRY(footfall_rig_local_to_model, {rig_, local_.data(), model.data(), joint_count_});

  const std::string file =
      WriteCreatureFile({fox_.skeleton, BuildRig(fox_.skeleton, {})->spec, {}, {Nodding("head")}});
  FootfallClip clip = nullptr;
  TRY(footfall_rig_load, {file.data(), file.size(), FOOTFALL_CONVENTION_UNITY, &rig});
  TRY(footfall_rig_get_clip, {Own(rig, footfall_rig_destroy), 0, &clip});
  TRY(footfall_clip_get_info, {clip, Lend(footfall_default_clip_info())});
  TRY(footfall_clip_destroy, {clip}, {0});
  TRY(footfall_rig_find_clip, {rig, "nod", &clip});
  EXPECT_OK(footfall_clip_destroy(clip));
  const FootfallQuat key = {0, 0, 0, 1};
  const float time_s = 1;
  const FootfallTrack track = {sizeof track, "head", &time_s, &key, 1};
  TRY(footfall_clip_create,
      {rig_, Lend(FootfallClipDef{sizeof(FootfallClipDef), 0, "", &track, 1}), &clip});
  Own(clip, footfall_clip_destroy);

  FootfallCycles cycles = nullptr;
  TRY(footfall_cycles_create, {rig_, 1, 30, &cycles, Lend(0)});
  TRY(footfall_cycles_get_info, {cycles, 0, Lend(footfall_default_cycle_info())});
  TRY(footfall_cycles_copy_pose, {cycles, 0, 0, local_.data(), joint_count_});
  TRY(footfall_cycles_destroy, {cycles}, {0});

  FootfallBinding binding = nullptr;
  TRY(footfall_binding_create, {rig_, array.joints.data(), joint_count_, &binding});
  TRY(footfall_binding_apply, {binding, local_.data(), joint_count_, local_.data(), joint_count_});
  TRY(footfall_binding_get_joint, {binding, 0, Lend(0)});
  TRY(footfall_binding_destroy, {binding}, {0});

  const std::vector<FootfallVec3> corners = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}};
  const std::vector<uint32_t> indices = {0, 1, 2};
  const FootfallMesh mesh = {sizeof mesh, 3, {}, corners.data(), indices.data(), nullptr, 1};
  FootfallGround ground = nullptr;
  TRY(footfall_ground_create,
      {Lend(FootfallGroundDef{.size = sizeof(FootfallGroundDef), .meshes = &mesh, .mesh_count = 1}),
       &ground});
  TRY(footfall_ground_cast,
      {ground, Lend(FootfallProbe{.size = sizeof(FootfallProbe), .direction = {0, -1, 0}}),
       Lend(footfall_default_sample())});
  TRY(footfall_world_set_ground, {world_, ground}, {1});
  TRY(footfall_ground_destroy, {ground}, {0});
}

void Misuse::TryInputs() {
  FootfallWorld world = nullptr;
  const FootfallRoot root = {};
  const FootfallVec3 vector = {};
  const uint64_t id = 1;
  const float number = 0;
  TRY(footfall_world_create, {Lend(footfall_default_world_def()), &world}, {0});
  TRY(footfall_world_spawn, {world, Lend(FootfallSpawn{sizeof(FootfallSpawn), 0, 1, rig_, {}, 1})});
  TRY(footfall_world_despawn, {world, 1});
  TRY(footfall_world_add_samples, {world, Lend(footfall_default_sample()), 1});
  TRY(footfall_world_set_platform,
      {world, Lend(FootfallPlatform{sizeof(FootfallPlatform), 1, {}, {0, 0, 0, 1}})});
  TRY(footfall_world_remove_platform, {world, 1});
  TRY(footfall_world_add_stimulus, {world, Lend(footfall_default_stimulus())});
  TRY(footfall_world_set_roots, {world, &id, &root, 1});
  TRY(footfall_creature_set_root, {world, 1, &root});
  TRY(footfall_creature_teleport, {world, 1, &root});
  TRY(footfall_creature_set_velocity, {world, 1, &vector});
  TRY(footfall_creature_set_airborne, {world, 1, true});
  TRY(footfall_creature_set_intent, {world, 1, &vector, &number}, {3});
  TRY(footfall_creature_add_impulse, {world, 1, &vector, &vector}, {3});
  TRY(footfall_creature_add_blow, {world, 1, "head", &vector});
  TRY(footfall_creature_look_at, {world, 1, &root.position_m}, {2});
  TRY(footfall_creature_mouth_at, {world, 1, &root.position_m}, {2});
  TRY(footfall_creature_set_posture, {world, 1, FOOTFALL_POSTURE_COLLAPSE});
  TRY(footfall_creature_set_clings, {world, 1, true});
  TRY(footfall_creature_leap, {world, 1, Lend(footfall_default_leap())});
  TRY(footfall_creature_set_hidden, {world, 1, true});
  TRY(footfall_creature_set_style, {world, 1, Lend(footfall_default_style())});
  TRY(footfall_creature_set_glide, {world, 1, FOOTFALL_GLIDE_SLIDING});
  TRY(footfall_creature_set_detail, {world, 1, FOOTFALL_DETAIL_LEGS});
  TRY(footfall_creature_set_control,
      {world, 1, Lend(FootfallControl{sizeof(FootfallControl), 1, "head_fk"})});
  TRY(footfall_creature_set_channel, {world, 1, "any", &number}, {3});
  TRY(footfall_creature_command_step, {world, 1, Lend(footfall_default_step())});
  TRY(footfall_creature_set_base, {world, 1, Lend(footfall_default_base())});
  TRY(footfall_creature_play, {world, 1, Lend(footfall_default_action())});
  TRY(footfall_creature_hand_over, {world, 1, Lend(footfall_default_handover())});
  TRY(footfall_creature_set_pose, {world, 1, local_.data(), joint_count_});
  TRY(footfall_world_destroy, {world}, {0});
}

void Misuse::TryOutputs() {
  FootfallTick tick = footfall_default_tick();
  const FootfallPlatform lift = {sizeof lift, 1, {}, {0, 0, 0, 1}};
  EXPECT_OK(footfall_world_set_platform(world_, &lift));
  TRY(footfall_world_step, {world_, kDtS, &tick});
  TRY(footfall_world_copy_pose, {world_, 1, local_.data(), joint_count_});
  TRY(footfall_world_copy_poses, {world_, local_.data(), joint_count_});
  TRY(footfall_world_get_platform, {world_, lift.id, Lend(footfall_default_platform())});
  TRY(footfall_world_locate_root, {world_, Lend(FootfallRoot()), Lend(FootfallRoot())});
  const FootfallHitQuery query = {sizeof query, 1, tick.time_s, {}, {1, 0, 0}, 1};
  TRY(footfall_world_cast, {world_, &query, Lend(footfall_default_hit())});
  TRY(footfall_world_overlap, {world_, &query, Lend(footfall_default_hit()), 1, Lend(0)});
  TRY(footfall_world_copy_past_pose,
      {world_, 1, tick.time_s, Lend(footfall_default_pose()), local_.data(), joint_count_});
  TRY(footfall_world_hash, {world_, Lend(uint64_t{0})});
}

void Misuse::TrySharing() {
  FootfallEncoder encoder = nullptr;
  FootfallDecoder decoder = nullptr;
  FootfallRecords records = footfall_default_records();
  TRY(footfall_encoder_create, {&encoder});
  TRY(footfall_encoder_encode, {encoder, world_});
  TRY(footfall_encoder_get_records, {encoder, 0, &records});
  const std::string packet =
      std::string(static_cast<const char*>(records.key), records.key_bytes)
          .append(static_cast<const char*>(records.delta), records.delta_bytes);
  TRY(footfall_encoder_destroy, {encoder}, {0});
  TRY(footfall_decoder_create, {FOOTFALL_CONVENTION_UNREAL, &decoder});
  TRY(footfall_decoder_add_rig, {decoder, rig_});
  TRY(footfall_decoder_decode,
      {decoder, packet.data(), packet.size(), Lend(footfall_default_frame())});
  TRY(footfall_decoder_copy_poses, {decoder, local_.data(), joint_count_});
  TRY(footfall_decoder_forget, {decoder, 1});
  TRY(footfall_decoder_destroy, {decoder}, {0});

  FootfallCreatureState state = footfall_default_creature_state();
  FootfallPredictorDef def = footfall_default_predictor_def();
  def.rig = rig_;
  FootfallWorld predictor = nullptr;
  TRY(footfall_world_get_creature_state, {world_, 1, &state});
  TRY(footfall_predictor_create, {&def, &predictor});
  TRY(footfall_predictor_correct, {Own(predictor, footfall_world_destroy), &state});

  TRY(footfall_predictor_revise_root, {predictor, 1.0, Lend(FootfallRoot())});

  const void* bytes = nullptr;
  size_t byte_count = 0;
  const FootfallClip clip = MakeClip(rig_, Nodding("head"));
  TRY(footfall_world_save, {world_, &bytes, &byte_count});
  TRY(footfall_world_restore, {world_, bytes, byte_count, &rig_, 1, &clip, 1});
}

void Misuse::TryReplication() {
  FootfallReplicator replicator = nullptr;
  FootfallCreatureState state = footfall_default_creature_state();
  const FootfallBytes* packets = nullptr;
  int32_t count = 0;
  TRY(footfall_replicator_create, {world_, Lend(footfall_default_replicator_def()), &replicator},
      {1});
  TRY(footfall_replicator_change, {replicator, Lend(footfall_default_replicator_def())}, {1});
  EXPECT_OK(footfall_world_step(world_, kDtS, Lend(footfall_default_tick())));
  EXPECT_OK(footfall_world_get_creature_state(world_, 1, &state));
  TRY(footfall_replicator_send_state, {replicator, &state});
  TRY(footfall_replicator_write, {replicator, &packets, &count});
  ASSERT_GT(count, 0);

  FootfallWorld follower = nullptr;
  FootfallRig rig = nullptr;
  FootfallBytes reply = {};
  const FootfallClip clip = MakeClip(rig_, Nodding("head"));
  const std::string asset = WriteAsset(BuildRig(fox_.skeleton, {}).value());
  TRY(footfall_follower_create, {Lend(footfall_default_follower_def()), &follower}, {0});
  TRY(footfall_follower_add_rig, {Own(follower, footfall_world_destroy), rig_, &clip, 1});
  TRY(footfall_follower_add_asset, {follower, asset.data(), asset.size(), &rig}, {3});
  Own(rig, footfall_rig_destroy);
  TRY(footfall_follower_receive, {follower, packets->data, packets->count});
  TRY(footfall_follower_acknowledge, {follower, &reply});
  TRY(footfall_replicator_receive, {replicator, reply.data, reply.count});
  TRY(footfall_follower_get_state, {follower, &state});
  TRY(footfall_follower_reset, {follower});
  TRY(footfall_replicator_destroy, {replicator}, {0});
}

TEST_F(Misuse, MisuseIsAnErrorCode) {
  TryOutputs();
  TryAssets();
  TryInputs();
  TrySharing();
  TryReplication();

  std::ifstream header(FOOTFALL_SOURCE_DIR "/core/capi/footfall.h");
  const std::string_view start = "FOOTFALL_API FootfallStatus ";
  std::set<std::string> declared;
  for (std::string line; std::getline(header, line);) {
    if (line.starts_with(start))
      declared.insert(line.substr(start.size(), line.find('(') - start.size()));
  }
  EXPECT_EQ(tried_, declared);
}

TEST_F(Misuse, BadValueIsNamedAndChangesNothing) {
  const FootfallWorld twin = MakePeopledWorld();
  for (const FootfallWorld world : {world_, twin}) Walk(world, 0, 10);
  const FootfallRoot nowhere = {{kNan, 0, 0}};
  EXPECT_OK(footfall_creature_set_root(world_, 1, &nowhere));
  EXPECT_OK(footfall_creature_set_hidden(world_, 2, true));
  const FootfallPlatform lift = {sizeof lift, 1, {0, kNan, 0}, {0, 0, 0, 1}};
  EXPECT_THAT(footfall_world_set_platform(world_, &lift),
              Gives(FOOTFALL_INVALID_ARGUMENT, "position_m: not finite"));
  FootfallTick tick = footfall_default_tick();
  EXPECT_THAT(
      footfall_world_step(world_, kDtS, &tick),
      Gives(FOOTFALL_INPUTS_REFUSED, "creatures[0].root.position_m: not finite (and 1 more)"));
  ASSERT_EQ(tick.failure_count, 2);
  EXPECT_EQ(tick.failures[1].status, FOOTFALL_NOT_FOUND);
  EXPECT_EQ(tick.failures[1].creature, 2);
  EXPECT_OK(footfall_world_step(twin, kDtS, &tick));
  EXPECT_EQ(HashOf(world_), HashOf(twin));

  EXPECT_THAT(footfall_world_copy_pose(world_, 1, local_.data(), 3),
              Gives(FOOTFALL_SHORT_BUFFER, "local: room for 3"));
  local_[2].scale.y = kNan;
  std::vector<FootfallMatrix> model(joint_count_);
  EXPECT_THAT(footfall_rig_local_to_model(rig_, local_.data(), model.data(), joint_count_),
              Gives(FOOTFALL_INVALID_ARGUMENT, "local[2]: not finite"));
  const FootfallProbe probe = {.size = sizeof probe, .direction = {0, -1, 0}, .length_m = kNan};
  EXPECT_THAT(footfall_ground_cast(MakeGround(Ramp()), &probe, Lend(footfall_default_sample())),
              Gives(FOOTFALL_INVALID_ARGUMENT, "length_m: not finite"));

  JointArray array(fox_.skeleton);
  FootfallRigDef def = array.RigDef();
  FootfallRig rig = nullptr;
  def.spec_json = R"({"lgs": []})";
  EXPECT_THAT(footfall_rig_create(&def, &rig), Gives(FOOTFALL_INVALID_ARGUMENT, "lgs"));
  def.spec_json = nullptr;
  array.joints[3].rest_local.translation.x = kNan;
  EXPECT_THAT(footfall_rig_create(&def, &rig), Gives(FOOTFALL_INVALID_ARGUMENT, "joints[3]"));
  array.joints[3].name = nullptr;
  EXPECT_THAT(footfall_rig_create(&def, &rig),
              Gives(FOOTFALL_INVALID_ARGUMENT, "joints[3].name: is null"));
  EXPECT_EQ(rig, nullptr);
}

TEST_F(Misuse, BadMoveIsRefusedAlone) {
  const auto step = [&] {
    return footfall_world_step(world_, kDtS, Lend(footfall_default_tick()));
  };
  EXPECT_THAT(footfall_creature_set_posture(world_, 1, FOOTFALL_POSTURE_COLLAPSE + 1),
              Gives(FOOTFALL_INVALID_ARGUMENT, "posture"));
  const FootfallRoot spoilt = {.tilt = {kNan, 0, 0, 1}};
  EXPECT_OK(footfall_creature_set_root(world_, 1, &spoilt));
  EXPECT_THAT(step(), Gives(FOOTFALL_INPUTS_REFUSED, "root.tilt"));

  FootfallLeap leap = footfall_default_leap();
  leap.lands_in_s = kNan;
  EXPECT_OK(footfall_creature_leap(world_, 1, &leap));
  const FootfallRoot moved = {{0, 0, 0.01}};
  EXPECT_OK(footfall_creature_set_root(world_, 1, &moved));
  FootfallTick tick = footfall_default_tick();
  EXPECT_THAT(footfall_world_step(world_, kDtS, &tick),
              Gives(FOOTFALL_INPUTS_REFUSED, "leap.lands_in_s"));
  EXPECT_EQ(tick.poses[0].root.position_m.z, 0.01);
}

TEST_F(Misuse, CallbackCannotChangeTheWorldThatIsStepping) {
  FootfallWorld world = nullptr;
  FootfallWorldDef def = footfall_default_world_def();
  def.context = &world;
  def.parallel_for = [](void* context, int32_t count, FootfallWork work, void* job) {
    const FootfallWorld stepping = *static_cast<FootfallWorld*>(context);
    EXPECT_THAT(footfall_world_destroy(stepping), Gives(FOOTFALL_WRONG_STATE, "middle of a step"));
    EXPECT_EQ(footfall_world_despawn(stepping, 1), FOOTFALL_WRONG_STATE);
    for (int32_t i = 0; i < count; ++i) work(job, i);
  };
  world = MakePeopledWorld(20, FOOTFALL_BODY_PLACED, def);
  EXPECT_EQ(Walk(world, 0, 2, 20).pose_count, 20);
}

TEST_F(Misuse, HandlesRunOutAndComeBack) {
  std::vector<FootfallEncoder> made;
  FootfallEncoder encoder = nullptr;
  while (footfall_encoder_create(&encoder) == FOOTFALL_OK) made.push_back(encoder);
  EXPECT_THAT(footfall_encoder_create(&encoder), Gives(FOOTFALL_LIMIT, "65536 handles"));
  for (const FootfallEncoder each : made) EXPECT_OK(footfall_encoder_destroy(each));
  EXPECT_OK(footfall_encoder_create(&encoder));
  EXPECT_EQ(footfall_encoder_destroy(made[0]), FOOTFALL_INVALID_HANDLE);
  EXPECT_OK(footfall_encoder_destroy(encoder));
}

TEST_F(Misuse, LackOfMemoryIsAnErrorCode) {
  const JointArray array(fox_.skeleton);
  const FootfallRigDef def = array.RigDef();
  FootfallStatus status = FOOTFALL_OUT_OF_MEMORY;
  for (long allowed = 0; status != FOOTFALL_OK; allowed += 1 + allowed / 40) {
    FootfallSpawn spawn = {sizeof spawn, FOOTFALL_BODY_STEERED, 1, nullptr, {}, 1};
    FootfallWorld world = nullptr;
    FootfallTick tick = footfall_default_tick();
    allocations_left = allowed;
    status = footfall_rig_create(&def, &spawn.rig);
    allocations_left = status == FOOTFALL_OK ? -1 : allowed;
    footfall_rig_destroy(std::exchange(spawn.rig, rig_));
    FootfallStatus stepped = footfall_world_create(nullptr, &world);
    if (stepped == FOOTFALL_OK) stepped = footfall_world_spawn(world, &spawn);
    if (stepped == FOOTFALL_OK) stepped = footfall_world_step(world, kDtS, &tick);
    allocations_left = -1;
    EXPECT_OK(footfall_world_destroy(world));
    ASSERT_THAT((std::array{status, stepped}),
                testing::Each(testing::AnyOf(FOOTFALL_OK, FOOTFALL_OUT_OF_MEMORY)))
        << footfall_last_error();
  }
}

}  // namespace
}  // namespace footfall::capi
