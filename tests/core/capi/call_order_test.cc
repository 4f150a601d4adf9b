// Calls mean the same in whatever order a game makes them.
#include "tests/core/capi/library.h"

namespace footfall::capi {
namespace {

class CallOrder : public Library {
 protected:
  FootfallStatus Step(FootfallWorld world) { return footfall_world_step(world, kDtS, &tick_); }
  FootfallSpawn SpawnAt(uint64_t id, double x_m) const {
    return {sizeof(FootfallSpawn), FOOTFALL_BODY_PLACED, id, rig_, {{x_m, 0, 0}}, 1};
  }

  const FootfallWorld world_ = MakePeopledWorld(3);
  FootfallTick tick_ = Walk(world_, 0, 5, 3);
};

TEST_F(CallOrder, CreatureByCreatureIsInputByInput) {
  const FootfallWorld twin = MakePeopledWorld(3);
  Walk(twin, 0, 5, 3);
  const FootfallVec3 velocity = {0, 0, 300};
  const FootfallStyle style = footfall_default_style();
  const std::vector<uint64_t> ids = {3, 1, 2};
  const std::vector<FootfallRoot> roots = {{{2, 0, 5}}, {{0, 0, 5}}, {{1, 0, 5}}};
  EXPECT_OK(footfall_world_set_roots(twin, ids.data(), roots.data(), 3));
  for (const uint64_t id : ids) EXPECT_OK(footfall_creature_set_velocity(twin, id, &velocity));
  for (size_t i = 0; i < ids.size(); ++i) {
    EXPECT_OK(footfall_creature_set_velocity(world_, ids[i], &velocity));
    EXPECT_OK(footfall_creature_set_root(world_, ids[i], &roots[i]));
    EXPECT_OK(footfall_creature_set_style(world_, ids[i], &style));
  }
  for (const FootfallWorld world : {world_, twin}) {
    EXPECT_OK(Step(world));
    EXPECT_FALSE(tick_.poses[0].cut);
  }
  EXPECT_EQ(HashOf(world_), HashOf(twin));
}

TEST_F(CallOrder, MisspeltChannelLeavesTheRoot) {
  const FootfallRoot root = {{0, 0, 0.1}};
  EXPECT_OK(footfall_creature_set_root(world_, 1, &root));
  EXPECT_OK(footfall_creature_set_channel(world_, 1, "typo", nullptr));
  EXPECT_THAT(Step(world_), Gives(FOOTFALL_INPUTS_REFUSED, "typo"));
  EXPECT_EQ(tick_.poses[0].root.position_m.z, 0.1);
}

TEST_F(CallOrder, DespawnTakesBackWhatWaits) {
  const FootfallRoot far = {{50, 0, 0}};
  const FootfallSpawn brief = SpawnAt(4, 0);
  const FootfallSpawn again = SpawnAt(1, -9);
  EXPECT_OK(footfall_world_spawn(world_, &brief));
  for (const uint64_t id : {1, 2, 4}) {
    EXPECT_OK(footfall_creature_set_root(world_, id, &far));
    EXPECT_OK(footfall_creature_set_hidden(world_, id, true));
    EXPECT_OK(footfall_world_despawn(world_, id));
  }
  EXPECT_OK(footfall_world_spawn(world_, &again));
  EXPECT_OK(footfall_creature_set_airborne(world_, 1, false));
  EXPECT_OK(Step(world_));
  ASSERT_EQ(tick_.pose_count, 2);
  EXPECT_EQ(tick_.poses[0].root.position_m.x, -9);
  EXPECT_EQ(tick_.poses[1].creature, 3);
}

TEST_F(CallOrder, ExcessStimulusLeavesAPlatformThatWasSetLast) {
  FootfallStimulus stimulus = footfall_default_stimulus();
  stimulus.lifetime_s = 9;
  for (stimulus.id = 1; stimulus.id <= kMaxStimuli; ++stimulus.id)
    EXPECT_OK(footfall_world_add_stimulus(world_, &stimulus));
  EXPECT_OK(Step(world_));
  const FootfallPlatform lift = {sizeof lift, 5, {0, 1, 0}, {0, 0, 0, 1}};
  EXPECT_OK(footfall_world_remove_platform(world_, 5));
  EXPECT_OK(footfall_world_set_platform(world_, &lift));
  EXPECT_OK(footfall_world_add_stimulus(world_, &stimulus));
  EXPECT_THAT(Step(world_), Gives(FOOTFALL_LIMIT, "stimuli"));
  EXPECT_OK(Step(world_));
  FootfallRoot root = {.platform = 5};
  EXPECT_OK(footfall_world_locate_root(world_, &root, &root));
  EXPECT_EQ(root.position_m.y, 1);
}

TEST_F(CallOrder, CutBetweenTwoFramesReachesTheViewer) {
  FootfallEncoder encoder = nullptr;
  FootfallDecoder decoder = nullptr;
  EXPECT_OK(footfall_encoder_create(&encoder));
  EXPECT_OK(footfall_decoder_create(FOOTFALL_CONVENTION_GLTF, &decoder));
  Own(encoder, footfall_encoder_destroy);
  EXPECT_OK(footfall_decoder_add_rig(Own(decoder, footfall_decoder_destroy), rig_));
  const auto next_frame_cuts = [&] {
    for (int i = 0; i < 3; ++i) EXPECT_OK(Step(world_));
    FootfallRecords records = footfall_default_records();
    FootfallFrame frame = footfall_default_frame();
    EXPECT_OK(footfall_encoder_encode(encoder, world_));
    EXPECT_OK(footfall_encoder_get_records(encoder, 0, &records));
    EXPECT_OK(footfall_decoder_decode(decoder, records.key, records.key_bytes, &frame));
    EXPECT_OK(footfall_decoder_decode(decoder, records.delta, records.delta_bytes, &frame));
    return frame.poses[0].cut;
  };
  EXPECT_TRUE(next_frame_cuts());
  EXPECT_FALSE(next_frame_cuts());
  const FootfallRoot far = {{0, 0, 15}};
  EXPECT_OK(footfall_creature_teleport(world_, 1, &far));
  EXPECT_TRUE(next_frame_cuts());
}

TEST_F(CallOrder, PredictorRefusesABadStateAndReplaysRevisedRoots) {
  FootfallPredictorDef def = footfall_default_predictor_def();
  def.rig = rig_;
  def.cut_past_m = 0.01f;
  FootfallWorld predictor = nullptr;
  EXPECT_OK(footfall_predictor_create(&def, &predictor));
  EXPECT_OK(footfall_world_set_ground(Own(predictor, footfall_world_destroy), MakeGround(Ramp())));
  FootfallCreatureState state = footfall_default_creature_state();
  EXPECT_OK(footfall_world_get_creature_state(world_, 1, &state));
  EXPECT_OK(footfall_predictor_correct(predictor, &state));
  tick_ = Walk(predictor, 5, 10);

  FootfallCreatureState bad = state;
  bad.creature = 2;
  EXPECT_THAT(footfall_predictor_correct(predictor, &bad),
              Gives(FOOTFALL_INVALID_ARGUMENT, "not of creature 2"));
  bad = state;
  bad.time_s = tick_.time_s;
  bad.snapshot_bytes = 10;
  EXPECT_EQ(footfall_predictor_correct(predictor, &bad), FOOTFALL_DAMAGED);

  const FootfallRoot aside = {{0.2, 0, 0.15}};
  EXPECT_OK(footfall_predictor_revise_root(predictor, tick_.time_s, &aside));
  EXPECT_OK(footfall_predictor_correct(predictor, &state));
  EXPECT_OK(Step(predictor));
  EXPECT_EQ(tick_.poses[0].root.position_m.x, 0.2);
}

}  // namespace
}  // namespace footfall::capi
