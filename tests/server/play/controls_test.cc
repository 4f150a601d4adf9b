// Controls, channels and stimuli, through a live server.
#include "tests/server/hosted_world.h"

namespace footfall {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;

class ServedControls : public SharedWorlds {
 protected:
  // The first of its kind, after `skipped` others.
  const Control& ControlOf(ControlKind kind, int skipped = 0) const {
    return *std::ranges::find_if(rig_->controls, [&](const Control& control) {
      return control.kind == kind && skipped-- == 0;
    });
  }

  const std::string& SwitchOf(const Control& control) const {
    return std::ranges::find_if(rig_->channels,
                                [&](const Channel& channel) {
                                  return channel.type == ChannelType::kSwitch &&
                                         channel.control == &control - rig_->controls.data();
                                })
        ->name;
  }

  // Takes hold at once, that far above the control's place at rest.
  static ControlInput Raise(const Control& control, double height_m) {
    return {.name = control.name,
            .position_m = control.rest_position.cast<double>() + Point(0, height_m, 0),
            .ease_s = 0};
  }

  Inspection Mind(const OverlayChoice& choice = {.controls = true}) {
    return Watch({.interest = {.overlays = choice}}).Receive().value().overlays.at(0).inspection;
  }

  // The name of each held control, and how far it has been raised, in centimetres.
  std::vector<std::pair<std::string, long>> Raised() {
    const double root_m = Look().poses.at(0).root.position_m.y();
    std::vector<std::pair<std::string, long>> raised;
    for (const Inspection::Held& held : Mind().controls) {
      const Control& control = rig_->controls.at(held.control);
      raised.emplace_back(control.name, std::lround(100 * (held.position_m.y() - root_m -
                                                           control.rest_position.y())));
    }
    return raised;
  }
};

TEST_F(ServedControls, DriverHoldsOneReadsItsMissAndIsRefusedAnUnknownName) {
  ASSERT_THAT(client_.CreateWorld("d"), Succeeds());
  TickStream stream = client_.Drive("d").value();
  TickResult result;
  ASSERT_THAT(stream.Tick({.spawns = {{.id = 1, .rig = rig_}}}, result), Succeeds());
  const auto set = [&](const ControlInput& input) {
    ASSERT_THAT(stream.Tick({.creatures = {{.id = 1, .controls = {input}}}}, result), Succeeds());
  };

  const Control& foot = ControlOf(ControlKind::kIk);
  set(Raise(foot, 0.1));
  ASSERT_EQ(result.controls.size(), 1);
  EXPECT_EQ(result.controls[0].creature, 1);
  EXPECT_EQ(client_.ListControls(rig_->id)->controls.at(result.controls[0].control).name,
            foot.name);
  EXPECT_LT(result.controls[0].missed_by_m, 0.001);

  set(Raise(foot, -5));
  EXPECT_THAT(result.failures, IsEmpty());
  EXPECT_THAT(result.controls.at(0).missed_by_m, testing::FloatNear(5, 0.5f));

  set({.name = "L_wing_ik", .position_m = Point::Zero()});
  ASSERT_EQ(result.failures.size(), 1);
  EXPECT_THAT(result.failures[0].status, IsInvalid("creatures[0].controls[0].name"));
  EXPECT_THAT(result.failures[0].status, IsInvalid("L_wing_ik"));
  EXPECT_EQ(result.controls.size(), 1);
}

TEST_F(ServedControls, CommandsBetweenTwoTicksMergeAndABadNameFailsAlone) {
  Player player = Join();
  const CreatureId id = SpawnRow(player, 1).at(0);
  const Control& first = ControlOf(ControlKind::kIk);
  const Control& second = ControlOf(ControlKind::kIk, 1);
  const Control& third = ControlOf(ControlKind::kIk, 2);
  Tell(player, {.creatures = {{.id = id, .controls = {Raise(first, 0.05), Raise(second, 0.06)}}}});
  Tell(player, {.creatures = {{.id = id, .controls = {Raise(first, 0.07)}}}});
  const ControlInput turn = {.name = second.name, .rotation = Quat::Identity(), .ease_s = 0};
  Tell(player, {.creatures = {{.id = id, .channels = {{SwitchOf(third), 0}}, .controls = {turn}}}});

  PlayerCommand misspelt = Ahead({id});
  misspelt.creatures[0].controls = {{.name = "L_wing_ik"}};
  EXPECT_THAT(Tell(player, misspelt).failures,
              ElementsAre(Refusal(absl::StatusCode::kInvalidArgument, "L_wing_ik")));
  EXPECT_THAT(Apply(player, {.creatures = {{.id = id, .controls = {Raise(second, NAN)}}}}).failures,
              ElementsAre(Refusal(absl::StatusCode::kInvalidArgument, "controls[0].position_m")));

  EXPECT_THAT(Raised(), testing::IsSupersetOf({Pair(first.name, 7), Pair(second.name, 6)}));
  EXPECT_EQ(rig_->channels.at(Mind().channels.at(0).channel).name, SwitchOf(third));
  EXPECT_GT(Look().poses.at(0).root.position_m.z(), 0);
  EXPECT_THAT(Apply(player, Ahead({id})).failures, IsEmpty());
}

TEST_F(ServedControls, SwitchThatFollowsAControlLetsItGo) {
  Player player = Join();
  const CreatureId id = SpawnRow(player, 1).at(0);
  const Control& foot = ControlOf(ControlKind::kIk);
  Apply(player, {.creatures = {{.id = id, .channels = {{SwitchOf(foot), 1}}}}});
  Tell(player, {.creatures = {{.id = id, .controls = {Raise(foot, 0.1)}}}});
  Apply(player, {.creatures = {{.id = id, .channels = {{SwitchOf(foot)}}}}});
  Step(kRateHz);
  EXPECT_THAT(Raised(), IsEmpty());
}

TEST_F(ServedControls, EffectorsComeOnlyWhenChosen) {
  Player player = Join();
  SpawnRow(player, 1);
  EXPECT_GE(Mind({.effectors = true}).effectors_m.size(), rig_->soles.size());
  EXPECT_THAT(Mind({.gaze = true}).effectors_m, IsEmpty());
}

TEST_F(SharedWorlds, FramesShowStimuliThatAreAliveAndNotHidden) {
  ASSERT_THAT(client_.CreateWorld("d"), Succeeds());
  TickStream stream = client_.Drive("d").value();
  const auto shown_after = [&](const std::vector<Stimulus>& stimuli) {
    TickResult result;
    EXPECT_THAT(stream.Tick({.dt_s = 0.1, .stimuli = stimuli}, result), Succeeds());
    return WatchStream::Open(client_, "d")->Receive().value().stimuli;
  };
  const auto id = [](uint64_t value) { return testing::Field(&Stimulus::id, value); };
  EXPECT_THAT(
      shown_after(
          {{.id = 1}, {.id = 2, .lifetime_s = 0.15f}, {.id = 3, .hidden = true, .lifetime_s = 9}}),
      ElementsAre(id(1), id(2)));
  EXPECT_THAT(shown_after({}), ElementsAre(id(2)));
  EXPECT_THAT(shown_after({}), IsEmpty());
}

}  // namespace
}  // namespace footfall
