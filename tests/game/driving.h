// A game's side of a driver, for tests.
#pragma once

#include <chrono>
#include <memory>
#include <utility>
#include <vector>

#include "client/cli/scene/crowd.h"
#include "client/sdk/driver.h"
#include "tests/support/matchers.h"

namespace footfall {

using Results = std::vector<std::shared_ptr<const TickResult>>;

// No test waits this long unless it fails.
inline constexpr std::chrono::seconds kPatience{120};

// So that a busy machine is not taken for a dead server.
inline DriverOptions Patient(DriverOptions options = {}) {
  options.reply_timeout = kPatience;
  return options;
}

inline const Update& AwaitAll(Driver& driver) {
  const bool answered = driver.Wait(kPatience);
  const Update& update = driver.Poll();
  EXPECT_TRUE(answered) << update.status << ", " << update.outage;
  return update;
}

inline std::shared_ptr<const TickResult> TickAndWait(Driver& driver, TickInputs inputs) {
  EXPECT_THAT(driver.Submit(std::move(inputs)), Succeeds());
  return AwaitAll(driver).newest;
}

inline Sample LevelGround(const Probe& probe) {
  const double down_m = (probe.origin_m.y() - probe.radius_m) / -probe.direction.y();
  if (!(down_m >= 0 && down_m <= probe.length_m)) return {};
  Point point_m = probe.origin_m + probe.direction.cast<double>() * down_m;
  point_m.y() = 0;
  return {.contact = Contact::kHit, .point_m = point_m};
}

// A crowd on hills whose probes the game answers. Each round submits several ticks and then waits
// for them, so the requests are the same on every run.
class CrowdGame {
 public:
  CrowdGame(Driver& driver, const Skeleton& skeleton, int creatures)
      : driver_(driver),
        crowd_(driver.RegisterRig(skeleton).value(), creatures),
        ground_(BuildGround(crowd_.Terrain()).value()) {}

  void Submit() {
    TickInputs inputs;
    crowd_.NextTick(inputs);
    ASSERT_THAT(driver_.Submit(std::move(inputs)), Succeeds());
  }

  void PlayRound(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) Submit();
    for (const auto& result : AwaitAll(driver_).results) results.push_back(result);
    driver_.AnswerProbes([&](const Probe& probe) { return ground_->Cast(probe); });
  }

  Results results;

 private:
  Driver& driver_;
  Crowd crowd_;
  std::unique_ptr<Ground> ground_;
};

inline void ExpectSameBits(const Results& expected, const Results& results) {
  ASSERT_EQ(results.size(), expected.size());
  size_t events = 0;
  for (size_t i = 0; i < results.size(); ++i) {
    ASSERT_EQ(results[i]->tick, i + 1);
    ASSERT_EQ(results[i]->state_hash.value(), expected[i]->state_hash.value()) << "tick " << i + 1;
    ASSERT_EQ(results[i]->events.size(), expected[i]->events.size());
    ASSERT_EQ(results[i]->poses.back().joints, expected[i]->poses.back().joints);
    events += results[i]->events.size();
  }
  EXPECT_GT(events, 0);
}

inline Results PlayInProcess(const Skeleton& skeleton, int creatures, int rounds,
                             int ticks_a_round) {
  Driver driver = Driver::InProcess({.want_state_hash = true}).value();
  CrowdGame game(driver, skeleton, creatures);
  for (int round = 0; round < rounds; ++round) game.PlayRound(ticks_a_round);
  return game.results;
}

}  // namespace footfall
