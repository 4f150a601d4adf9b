#include "tests/core/behaviours/puppets.h"

#include <cmath>

#include "tests/scenario/turns.h"

namespace footfall::scenario {

std::vector<Scenario> Puppets() {
  Creature biped = Calm(Biped());
  biped.spec.full_body.effectors = {{"chest", "spine3"}};
  biped.spec.full_body.bones = {{.joint = "spine2", .stiffness = 0.3f, .cone_deg = 20}};
  biped.spec.reaches = {{"peer", {"spine3", "neck1", "neck2", "head"}}};
  biped.spec.controls = {.channels = {{"tip", -90, 90, 0}},
                         .constraints = {{.name = "hat",
                                          .kind = ConstraintKind::kDrive,
                                          .joint = "crown",
                                          .axis = Vec3::UnitX(),
                                          .channel = "tip"}}};
  const Terrain wall = Walls({{{0.3, 0, -1}, {0.3, 0, 50}}});
  constexpr int kPuppets = 20;
  std::vector<Scenario> puppets;
  puppets.reserve(kPuppets);
  for (int i = 0; i < kPuppets; ++i) {
    puppets.push_back(Walking(biped, 0.3 + 0.02 * i).As(i + 1).On(wall).AnsweredBy(kLossy));
  }
  return puppets;
}

std::vector<Scenario> HandledPuppets() {
  const auto wave = [](Seconds time) {
    return ControlInput{.name = "R_wrist_ik",
                        .position_m = Point(-0.2, 0.8 + 0.1 * std::sin(5 * time.count()), 0.15)};
  };
  const Quat turn = TurnAbout({1, 1, 0}, 20_deg);
  const std::vector<ControlInput> holds = {
      {.name = "chest", .position_m = Point(0.05, 0.78, 0.1), .rotation = turn},
      {.name = "peer", .space = Space::kWorld, .position_m = Point(1, 1, 2)},
      {.name = "L_foot_ik", .position_m = Point(0.1, 0.1, 0.5)},
      {.name = "R_knee_pole", .position_m = Point(-0.5, 0.3, 0.5), .weight = 0.5f},
      {.name = "L_hip_fk", .rotation = turn},
      {.name = "pelvis_fk", .position_m = Point(0, 0.5, 0), .rotation = turn},
      {.name = "R_foot_ball", .rotation = turn}};
  std::vector<Scenario> puppets = Puppets();
  for (size_t i = 0; i < holds.size(); ++i) {
    Scenario& puppet = puppets[3 * i];
    puppet = puppet.Moving(wave)
                 .Holding(holds[i], 0.3s)
                 .Setting({"L_wrist_touches_walls", 1})
                 .Setting({"tip", 25}, 1s)
                 .Setting({"head_in_world", 1}, 1.5s)
                 .Setting({"R_foot_use_ik", i % 2}, 2s)
                 .Setting({"R_foot_use_ik"}, 2.5s);
  }
  return puppets;
}

}  // namespace footfall::scenario
