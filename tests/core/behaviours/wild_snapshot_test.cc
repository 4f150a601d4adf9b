// Anybody can mend a checksum, so a snapshot may hold any number in any field.
#include <gmock/gmock.h>

#include <cmath>
#include <limits>
#include <set>
#include <string>

#include "core/simulation/snapshot/archive.h"
#include "core/simulation/snapshot/check_snapshot.h"
#include "core/simulation/snapshot/snapshot.h"
#include "tests/core/behaviours/crowd.h"
#include "tests/core/behaviours/handover_scenes.h"
#include "tests/core/behaviours/physics_scenes.h"
#include "tests/core/behaviours/puppets.h"
#include "tests/scenario/bits.h"

namespace footfall::scenario {
namespace {

// Lists the paths of a creature's signed numbers, and overwrites those that have one path.
class Forger {
 public:
  Forger(std::string target, double number) : target_(std::move(target)), number_(number) {}

  void operator()(const char* name, auto& value, auto... /*limit*/) {
    const size_t before = path_.size();
    path_ += (before == 0 ? "" : ".") + std::string(name);
    Forge(value);
    path_.resize(before);
  }

  std::set<std::string> paths;

 private:
  template <typename T>
  void Forge(T& value) {
    if constexpr (std::is_signed_v<T>) {
      paths.insert(path_);
      if (path_ != target_) return;
      value = static_cast<T>(std::is_integral_v<T> ? std::fmin(std::fmax(number_, -1e9), 1e9)
                                                   : number_);
    } else if constexpr (Numbers<T>) {
      for (auto& part : value.reshaped()) Forge(part);
    } else if constexpr (List<T> || Array<T>) {
      for (auto& item : value) Forge(item);
    } else if constexpr (requires { value.Edit(); }) {
      if (value) Forge(value.Edit());
    } else if constexpr (requires { value.has_value(); }) {
      if (value) Forge(*value);
    } else if constexpr (std::is_class_v<T> && !std::is_same_v<T, std::string>) {
      value.Visit(*this);
    }
  }

  std::string target_;
  double number_;
  std::string path_;
};

// A creature in the middle of its story.
class Original {
 public:
  static constexpr size_t kTicksBefore = 90;

  explicit Original(const Scenario& scenario) : recording_(PlayTogether({scenario}, 2s)) {
    World world;
    TickOutputs outputs;
    for (size_t i = 0; i < kTicksBefore; ++i) StepOrThrow(world, recording_.ticks[i], outputs);
    rigs_ = world.rigs();
    clips_ = world.clips();
    snapshot_ = world.Save();
  }

  std::string Forged(Forger& forger) const {
    WorldState state = {SupportedInstructionSets().front()};
    EXPECT_EQ(ReadSnapshot(snapshot_, rigs_, clips_, state).status(), absl::OkStatus());
    state.store.by_id().front().creature().Visit(forger);
    return DraftSnapshot(state, state.store.by_id())();
  }

  absl::Status Restore(const std::string& snapshot, World& world) const {
    absl::Status status = world.Restore(snapshot, rigs_, clips_).status();
    EXPECT_EQ(CheckSnapshot(snapshot, rigs_, clips_), status);
    return status;
  }

  // What goes wrong in the rest of the story, if anything does.
  std::string FaultAfter(World& world, bool saves) const {
    TickOutputs outputs;
    for (size_t i = kTicksBefore; i < recording_.ticks.size(); ++i) {
      EXPECT_EQ(world.Step(recording_.ticks[i], outputs), absl::OkStatus());
      if (!IsFinite(outputs)) return "an output is not finite";
      if (!saves || i % 9 != 0) continue;
      const absl::Status status = CheckSnapshot(world.Save(), rigs_, clips_);
      if (!status.ok()) return std::string(status.message());
    }
    return "";
  }

 private:
  Recording recording_;
  std::vector<std::shared_ptr<const Rig>> rigs_;
  std::vector<std::shared_ptr<const Clip>> clips_;
  std::string snapshot_;
};

std::vector<Scenario> EveryKindOfState() {
  const std::vector<Scenario> crowd = Crowd();
  const Terrain walled = Strips({{.corners = {{-5, 0}, {1, 0}, {1, 3}, {30, 3}}}});
  const Scenario steered = Steered(Quadruped()).At(0s, Wanting({0, 0, 1}));
  const float mass_kg = HullOf(Quadruped()).mass_kg;
  Creature reactive = Hexapod();
  reactive.spec.stepping.mode = SteppingMode::kReactive;
  return {
      crowd[1],
      crowd[2],
      crowd[8],
      crowd[9],
      crowd[19],
      HandledPuppets()[0],
      Walking(reactive, 0.5).On(Stairs(0.05, 0.2, 4)),
      Walking(Biped(), 1).At(0.5s, [](const Cue& cue) { cue.input.glide = Glide::kSliding; }),
      Lent(
          Walking(Biped(), 1), {}, [](Seconds) { return LyingDown(Biped()); }, 1.4s, 1.7s),
      steered.On(walled).At(1.3s, Shoved({{0, 0, 2 * mass_kg}})),
      steered.At(1.3s, Shoved({{0, 2 * mass_kg, 0}})),
      steered.At(1.4s, StartingAt({0, -50, 0})),
      steered.On(walled).At(0s, [](const Cue& cue) { cue.input.clings = true; }),
      steered.At(1.1s,
                 [](const Cue& cue) {
                   cue.input.leap = {.landing_m = {0, 0, 3}};
                 }),
      Standing(Quadruped())
          .At(0.9s,
              [](const Cue& cue) {
                cue.input.posture = Posture::kLie;
                cue.input.mouth_at = {Point(0, 0, 0.6)};
              }),
      Walking(Centipede(), 0.3),
  };
}

TEST(NothingLost, WildSnapshotIsRefused) {
  std::set<std::string> paths;
  for (const Scenario& scenario : EveryKindOfState()) {
    const Original original(scenario);
    Forger lister("", 0);
    World world;
    ASSERT_EQ(original.Restore(original.Forged(lister), world), absl::OkStatus());
    for (const std::string& path : lister.paths) {
      for (const double number : {std::numeric_limits<double>::quiet_NaN(), -1e37, 1e37}) {
        if (!paths.contains(path)) {
          Forger forger(path, number);
          EXPECT_THAT(std::string(original.Restore(original.Forged(forger), world).message()),
                      testing::HasSubstr(path.substr(0, path.rfind('.'))))
              << path << " of " << number;
        }
      }
      paths.insert(path);
      for (const double number :
           {0.0, 1e-30, -1.0, 1e4, -1e9, 1e9, 0.9 * kAnyFloat.least, 0.9 * kAnyFloat.most}) {
        Forger forger(path, number);
        if (!original.Restore(original.Forged(forger), world).ok()) continue;
        // One that is just within the limit of all numbers may give another a rate beyond it.
        EXPECT_EQ(original.FaultAfter(world, /*saves=*/std::abs(number) <= 1e9), "")
            << path << " of " << number;
      }
    }
  }
  EXPECT_GT(paths.size(), 250);
}

}  // namespace
}  // namespace footfall::scenario
