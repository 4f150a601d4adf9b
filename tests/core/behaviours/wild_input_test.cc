// Input that is within the limits but makes no sense must still give a pose.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "core/simulation/snapshot/check_snapshot.h"
#include "core/world/world.h"
#include "tests/scenario/bits.h"
#include "tests/scenario/creatures.h"

namespace footfall::scenario {
namespace {

class WildGame {
 public:
  // Every other game goes to the limits of distance, time and force.
  WildGame(int seed, bool moves) : bits_(seed), extreme_(seed % 2 == 0), moves_(moves) {}

  TickInputs Spawning(const std::vector<std::shared_ptr<const Rig>>& rigs) {
    TickInputs tick = {.platforms = {{.id = 1}}};
    for (const auto& rig : rigs) {
      for (const BodyMode mode : {BodyMode::kPlaced, BodyMode::kSteered}) {
        if (mode == BodyMode::kSteered && rig->soles.empty() && !moves_) continue;
        const float leg_m = Often(0.5) ? 0.5f : 1.001f * Between(kMinLegM, 0.99f * kMaxLegM);
        tick.spawns.push_back({tick.spawns.size() + 1, rig, {}, leg_m / rig->leg_length, mode});
      }
    }
    spawns_ = tick.spawns;
    return tick;
  }

  TickInputs After(const TickOutputs& last) {
    TickInputs tick = {.dt_s = Often(0.8) ? 1.0 / 60 : Between(1.01e-4f, 0.3f)};
    if (extreme_ && Often(0.1)) tick.dt_s = Often(0.8) ? kMinTickS : kMaxTickS;
    if (Often(0.3)) {
      tick.platforms = {
          {1, Any(Rarely(1)).cast<double>(), Quat(Eigen::Vector4f(Any(1).homogeneous()))}};
    }
    for (const CreaturePose& pose : last.poses) tick.creatures.push_back(InputFor(pose));
    for (const Probe& probe : last.probes) {
      if (Often(0.1)) continue;
      const Vec3 along = probe.direction * (probe.length_m * Between(0.1f, 1));
      tick.samples.push_back(
          {.creature = probe.creature,
           .probe = Often(0.1) ? 0 : probe.id,
           .contact = Contact::kHit,
           .point_m =
               Moved(probe.origin_m, along + Any(Often(0.02) ? Rarely(1e4f) : probe.radius_m)),
           .normal =
               Often(0.1) ? Vec3::Unit(bits_() % 3) : Vec3(Any(Between(0.01f, 3)) + Vec3::UnitY()),
           .platform = Often(0.05) ? 1u : 0u});
      if (tick.samples.back().probe != 0 && Often(0.2)) {
        tick.samples.back().contact = Often(0.5) ? Contact::kMiss : Contact::kStartedInside;
      }
    }
    return tick;
  }

 private:
  bool Often(double chance) { return std::bernoulli_distribution(chance)(bits_); }
  float Signed(float most) { return std::uniform_real_distribution(-most, most)(bits_); }
  Vec3 Any(float most) { return {Signed(most), Signed(most), Signed(most)}; }
  // `usual_m`, or now and then up to as far as is allowed.
  float Rarely(float usual_m) { return extreme_ && Often(0.1) ? Between(1e3f, 9e8f) : usual_m; }

  // Every order of magnitude is as likely.
  float Between(float least, float most) {
    return least * std::pow(most / least, 0.5f + Signed(0.5f));
  }

  CreatureInput InputFor(const CreaturePose& pose) {
    const float leg_m = pose.scale * pose.rig->leg_length;
    CreatureInput input = {.id = pose.id, .teleport = Often(0.01)};
    if (spawns_[pose.id - 1].mode == BodyMode::kPlaced) {
      const Vec3 move = Any(leg_m * Between(1e-3f, Often(0.9) ? 0.2f : 10));
      input.root = {Moved(pose.root.position_m, move),
                    pose.root.yaw_rad + Signed(Between(1e-3f, 3)),
                    Often(0.02) ? 1 - pose.root.platform : pose.root.platform};
      if (Often(0.05)) input.velocity_mps = Any(Between(0.01f, kMaxSpeedMps));
      if (Often(0.05)) input.airborne = Often(0.3);
    } else if (Often(0.1)) {
      input.intent = Intent{Any(Between(0.01f, kMaxSpeedMps))};
      if (extreme_) input.impulse = {Any(Between(1e-6f, 9e17f)), Any(Between(1e-6f, 9e17f))};
    }
    if (extreme_ && Often(0.05)) {
      const std::vector<Joint>& joints = pose.rig->skeleton.joints;
      input.blows = {{joints[bits_() % joints.size()].name, Any(Between(1e-6f, 9e17f))}};
    }
    if (extreme_ && Often(0.01)) input.root = {Any(Between(1, 9e8f)).cast<double>(), Signed(9e4f)};
    if (extreme_ && Often(0.02)) input.glide = static_cast<Glide>(bits_() % 3);
    if (extreme_ && Often(0.05)) input.controls = {AnyControl(*pose.rig)};
    if (extreme_ && Often(0.05) && pose.rig->spec.stepping.mode == SteppingMode::kReactive) {
      input.steps = {{.position_m = Moved(pose.root.position_m, Any(Rarely(leg_m)))}};
    }
    if (Often(0.03)) {
      input.style = {Between(0.31f, 1.19f),
                     Between(0.31f, 1.99f),
                     2 + Signed(2),
                     2 + Signed(2),
                     static_cast<Gait>(bits_() % 8),
                     std::vector<float>(pose.rig->soles.size(), Often(0.5) ? 1 : 0)};
      input.look_at = {pose.root.position_m};
    }
    if (Often(0.03)) input.detail = static_cast<DetailLevel>(bits_() % 3);
    while (Often(0.05)) input.handovers.push_back(AnyHandover(pose.rig->skeleton));
    if (!input.handovers.empty() && Often(0.7)) input.pose = AnyPose(pose.rig->skeleton);
    if (moves_) AddAnyMoves(pose.root.position_m, leg_m, input);
    return input;
  }

  void AddAnyMoves(const Point& here_m, float leg_m, CreatureInput& input) {
    if (Often(0.02)) input.posture = static_cast<Posture>(bits_() % 6);
    if (Often(0.01)) input.clings = Often(0.5);
    if (Often(0.02)) input.mouth_at = MouthAt();
    if (Often(0.02)) input.mouth_at = {Moved(here_m, Any(Rarely(2 * leg_m)))};
    if (Often(0.02)) {
      input.leap = {.landing_m = Moved(here_m, Any(Rarely(leg_m * Between(1e-3f, 30))))};
      if (Often(0.5)) input.leap->takes_off_in_s = Often(0.2) ? 0 : Between(1e-4f, 1);
      if (Often(0.5)) input.leap->lands_in_s = Between(1e-3f, 3);
    }
    if (input.root && Often(0.1)) {
      input.root->tilt =
          Quat(Eigen::Vector4f(Any(Between(1e-4f, 1e4f)).homogeneous())).normalized();
    }
  }

  ControlInput AnyControl(const Rig& rig) {
    const Control& control = rig.controls[bits_() % rig.controls.size()];
    ControlInput input = {control.name, Often(0.5) ? Space::kModel : Space::kWorld};
    if (control.moves) input.position_m = Any(Rarely(1)).cast<double>();
    if (control.turns) input.rotation = Quat(Eigen::Vector4f(Any(10).homogeneous()));
    input.weight = Often(0.5) ? 0 : 1;
    input.ease_s = Between(1e-5f, 1);
    return input;
  }

  Handover AnyHandover(const Skeleton& skeleton) {
    Handover handover = {.to_game = Often(0.4),
                         .blend_s = Often(0.2) ? 0 : Between(1e-4f, 0.99f * kMaxEaseS)};
    for (auto* names : {&handover.mask.joints, &handover.mask.except}) {
      while (Often(0.5)) names->push_back(skeleton.joints[bits_() % skeleton.size()].name);
    }
    return handover;
  }

  std::vector<float> AnyPose(const Skeleton& skeleton) {
    std::vector<float> floats;
    for (int joint = 0; joint < skeleton.size(); ++joint) {
      const Vec3 turn = Any(Between(1e-3f, 1e3f));
      const Vec3 place = Any(Between(1e-3f, Often(0.9) ? 1 : 9e8f));
      floats.insert(floats.end(),
                    {turn.x(), turn.y(), turn.z(), 1, place.x(), place.y(), place.z()});
    }
    return floats;
  }

  std::mt19937 bits_;
  bool extreme_;
  bool moves_;
  std::vector<Spawn> spawns_;
};

void ExpectFinite(int seed, bool moves, const std::vector<std::shared_ptr<const Rig>>& rigs) {
  WildGame game(seed, moves);
  World world;
  TickOutputs outputs;
  ASSERT_EQ(world.Step(game.Spawning(rigs), outputs), absl::OkStatus());
  while (world.tick() < 400) {
    SCOPED_TRACE(testing::Message() << "seed " << seed << ", after tick " << world.tick());
    ASSERT_EQ(world.Step(game.After(outputs), outputs), absl::OkStatus());
    ASSERT_TRUE(IsFinite(outputs));
    // This covers the state that no output shows.
    if (world.tick() % 5 != 0) continue;
    ASSERT_EQ(CheckSnapshot(world.Save(), rigs, {}), absl::OkStatus());
  }
}

TEST(BadInput, WildInputStaysFinite) {
  Creature reactive = Hexapod();
  reactive.spec.stepping.mode = SteppingMode::kReactive;
  const std::vector rigs = {Biped().Build(), Dog().Build(), Spider().Build(), Snake().Build(),
                            reactive.Build()};
  for (const int seed : {1, 2, 3, 4, 5, 6, 7, 8, 12, 30, 44, 48}) ExpectFinite(seed, false, rigs);
}

TEST(BadInput, WildMovesStayFinite) {
  const std::vector rigs = {Biped().Build(), Dog().Build(), Spider().Build(), LongSnake().Build(),
                            Centipede().Build()};
  for (int seed = 1; seed <= 24; ++seed) ExpectFinite(seed, true, rigs);
}

}  // namespace
}  // namespace footfall::scenario
