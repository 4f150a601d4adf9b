// The scales of stretchy legs, through the codec.
#include <gmock/gmock.h>

#include <cmath>
#include <iostream>

#include "core/world/world.h"
#include "tests/core/codec/wire_error.h"
#include "tests/scenario/play.h"
#include "tests/scenario/quirks.h"
#include "tests/scenario/turns.h"

namespace footfall::scenario {
namespace {

// Each bone has skin around its far end, where an error in its scale shows most.
Creature FleshedDuck() {
  Creature creature = WithStretchyLegs(Biped());
  for (const LegSpec& leg : creature.spec.legs) {
    const Vec3 end = Offset(creature.PlaceOf(leg.joints[0]), creature.PlaceOf(leg.joints[1]));
    creature.skeleton.joints[creature.IndexOf(leg.joints[0])].skin_local = {
        end + Vec3(0.03f, 0.05f, 0.03f), end + Vec3(-0.03f, 0.05f, -0.03f)};
  }
  return creature;
}

TEST(Codec, StretchyLegSpansToItsFoot) {
  const Creature duck = FleshedDuck();
  for (const Creature& creature : {duck, InReverseOrder(WithRandomBoneAxes(duck)),
                                   UnderArmature(duck, 0.01f, TurnAbout(Point::UnitX(), 90_deg))}) {
    // It walks, and then a control pulls one leg from squashed to as long as it goes.
    const Scenario scenario = Walking(creature, 0.8, 2s).Moving([](Seconds time) {
      const double pulled_s = std::max(time.count() - 3, 0.0);
      return ControlInput{.name = "L_foot_ik",
                          .position_m = Point(0.1, 0.45, 1.2 * pulled_s),
                          .weight = pulled_s > 0 ? 1.0f : 0.0f};
    });
    const Recording recording = PlayTogether({scenario}, 5s);
    World world;
    TickOutputs outputs;
    Sender sender;
    PoseDecoder decoder;
    decoder.AddRig(recording.traces[0].rig);
    WireError error;
    float longest = 0;
    for (const TickInputs& tick : recording.ticks) {
      StepOrThrow(world, tick, outputs);
      const Pose got = decoder.Decode(sender.Send(outputs.poses[0])).value().at(0);
      error.Measure(outputs.poses[0], got);
      longest = std::max(longest, got.scales.at(0).maxCoeff());
    }
    EXPECT_NEAR(longest, 4, 0.01) << creature.name;
    EXPECT_LE(error.place_m.value, 1_mm) << creature.name << ": " << error.place_m;
    EXPECT_LE(error.turn_deg.value, 0.5) << creature.name << ": " << error.turn_deg;
    std::cout << "worst " << error.place_m << " (m) and " << error.turn_deg << " (degrees)\n";
  }
}

TEST(Codec, ScalesAreBlended) {
  Pose from = {.rig = FleshedDuck().Build(), .scales = {{1, 1, 1}, {1, 2, 1}}};
  Pose to = from;
  to.scales[1].y() = 3;
  EXPECT_EQ(Blend(from, to, 0.25f).scales[1], Vec3(1, 2.25f, 1));
}

}  // namespace
}  // namespace footfall::scenario
