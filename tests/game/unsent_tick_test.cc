#include "client/sdk/internal/driving/unsent_tick.h"

#include <gmock/gmock.h>

namespace footfall {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;
using testing::SizeIs;

TickInputs Merged(std::vector<TickInputs> ticks) {
  UnsentTick merged(ticks.front(), {});
  for (size_t i = 1; i < ticks.size(); ++i) merged.Absorb({ticks[i], {}});
  return merged.inputs();
}

TEST(UnsentTick, KeepsWhatHoldsAndAddsUpWhatDoesNot) {
  const Impulse shove{{1, 0, 0}};
  const TickInputs tick =
      Merged({{.creatures = {{.id = 1,
                              .root = Root{},
                              .velocity_mps = Vec3::UnitZ(),
                              .teleport = true,
                              .hidden = true,
                              .impulse = shove}}},
              {.creatures = {{.id = 2}, {.id = 1, .root = Root{{0, 0, 2}}, .impulse = shove}}}});
  EXPECT_DOUBLE_EQ(tick.dt_s, 2.0 / 60);
  ASSERT_THAT(tick.creatures, SizeIs(2));
  const CreatureInput& input = tick.creatures[0];
  EXPECT_EQ(input.root->position_m.z(), 2);
  EXPECT_FALSE(input.velocity_mps.has_value());
  EXPECT_TRUE(input.teleport);
  EXPECT_EQ(input.hidden, true);
  EXPECT_EQ(input.impulse->linear_ns.x(), 2);
}

TEST(UnsentTick, ReusedIdTakesNothingOfTheCreatureBefore) {
  const TickInputs tick =
      Merged({{.creatures = {{.id = 1, .hidden = true}}, .samples = {{.creature = 1}}},
              {.despawns = {1}, .spawns = {{.id = 1, .scale = 2}}},
              {.despawns = {1}, .spawns = {{.id = 1, .scale = 3}}, .creatures = {{.id = 1}}}});
  EXPECT_THAT(tick.despawns, ElementsAre(1));
  EXPECT_THAT(tick.spawns, ElementsAre(Field(&Spawn::scale, 3)));
  EXPECT_THAT(tick.creatures, ElementsAre(Field(&CreatureInput::hidden, std::nullopt)));
  EXPECT_THAT(tick.samples, IsEmpty());
}

TEST(UnsentTick, ChannelStaysAfterTheControlThatItFollowed) {
  const TickInputs hold = {.creatures = {{.id = 1, .controls = {{.name = "hand"}}}}};
  const TickInputs flip = {.creatures = {{.id = 1, .channels = {{.name = "use_ik"}}}}};
  EXPECT_THAT(Merged({hold, hold, hold}).creatures,
              ElementsAre(Field(&CreatureInput::controls, SizeIs(1))));
  EXPECT_THAT(Merged({hold, flip}).creatures, SizeIs(2));
}

TEST(UnsentTick, HandoverAndItsReturnAreBothKept) {
  const TickInputs get_up = {
      .creatures = {{.id = 1, .handovers = {{.blend_s = 0}, {.to_game = false}}}}};
  EXPECT_THAT(Merged({{.creatures = {{.id = 1}}}, get_up}).creatures.back().handovers,
              ElementsAre(Field(&Handover::to_game, true), Field(&Handover::to_game, false)));
}

TEST(UnsentTick, MisspeltNameTakesNoOtherInputAlong) {
  const TickInputs tick =
      Merged({{.creatures = {{.id = 1, .root = Root{{0, 0, 20}}, .teleport = true}}},
              {.creatures = {{.id = 1, .channels = {{.name = "typo"}}}}}});
  EXPECT_THAT(tick.creatures, ElementsAre(Field(&CreatureInput::channels, IsEmpty()),
                                          Field(&CreatureInput::teleport, false)));
}

TEST(UnsentTick, RemovalOfAPlatformKeepsItsPlaceInTime) {
  const UnsentTick adds({.platforms = {{7}}}, {});
  const UnsentTick removes({.removed_platforms = {7}}, {});
  EXPECT_FALSE(adds.CanAbsorb(removes));
  EXPECT_FALSE(removes.CanAbsorb(adds));
  EXPECT_TRUE(removes.CanAbsorb({{.platforms = {{8}}}, {}}));
}

TEST(UnsentTick, PlatformsAndStimuliEndAsTheyWouldHave) {
  const TickInputs tick =
      Merged({{.platforms = {{1}, {2}},
               .removed_platforms = {3},
               .stimuli = {{.id = 1}, {.id = 2, .lifetime_s = 2}}},
              {.dt_s = 0.5, .platforms = {{1, {0, 1, 0}}, {3}}, .removed_platforms = {2}}});
  EXPECT_THAT(tick.platforms,
              ElementsAre(Field(&Platform::id, 2), Field(&Platform::position_m, Point(0, 1, 0)),
                          Field(&Platform::id, 3)));
  EXPECT_THAT(tick.removed_platforms, ElementsAre(2));
  EXPECT_THAT(tick.stimuli,
              ElementsAre(Field(&Stimulus::hidden, true), Field(&Stimulus::lifetime_s, 1.5f)));
}

}  // namespace
}  // namespace footfall
