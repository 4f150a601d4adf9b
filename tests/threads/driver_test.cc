#include "client/sdk/driver.h"

#include <gtest/gtest.h>

#include <mutex>

#include "client/cli/scene/crowd.h"
#include "tests/scenario/creatures.h"
#include "tests/threads/threads.h"

namespace footfall {
namespace {

class DriverThreads : public testing::Test {
 protected:
  static constexpr int kCreatures = kBlockSize + 1;

  void Submit() {
    TickInputs inputs;
    crowd_.NextTick(inputs);
    ASSERT_EQ(driver_.Submit(std::move(inputs)), absl::OkStatus());
  }

  const Update& Settle() {
    EXPECT_TRUE(driver_.Wait(std::chrono::minutes(2)));
    return driver_.Poll();
  }

  // With a short history, results go back to the pool and are filled again.
  Driver driver_ = Driver::InProcess({.history_s = 0.05}, {.parallel_for = OnThreads}).value();
  scenario::Creature biped_ = scenario::Biped();
  Crowd crowd_{driver_.RegisterRig(biped_.skeleton, biped_.spec).value(), kCreatures};
};

TEST_F(DriverThreads, GameThatSeldomWaitsGetsEachResultOnceAndLosesNoTime) {
  constexpr int kSubmitted = 120;
  uint64_t last_tick = 0;
  for (int i = 1; i <= kSubmitted; ++i) {
    Submit();
    if (i == kSubmitted / 2) {
      ASSERT_EQ(driver_.UploadGround({{crowd_.Terrain()}}), absl::OkStatus());
    }
    const Update& update = i % 20 == 0 ? Settle() : driver_.Poll();
    ASSERT_EQ(update.status, absl::OkStatus());
    for (const auto& result : update.results) {
      EXPECT_EQ(result->tick, ++last_tick);
      EXPECT_EQ(result->poses.size(), kCreatures);
    }
    driver_.AnswerProbes([](const Probe& /*probe*/) { return Sample(); });
  }
  EXPECT_NEAR(Settle().newest->time_s, kSubmitted / Crowd::kRateHz, 1e-9);
}

TEST_F(DriverThreads, CopiesOfItsHistoryAreQueriedAndLetGoElsewhere) {
  std::mutex mutex;
  History published;
  const auto play = [&] {
    Submit();
    Settle();
    const std::lock_guard lock(mutex);
    published = driver_.history();
  };
  play();
  ReadWhileWriting(30, play, [&] {
    const History history = [&] {
      const std::lock_guard lock(mutex);
      return published;
    }();
    const double time_s = (history.oldest_s() + history.newest_s()) / 2;
    const Point root_m = history.PoseAt(1, time_s).value().root.position_m;
    EXPECT_FALSE(history.Overlap({time_s, root_m, 1}).value().empty());
  });
}

TEST_F(DriverThreads, ResultsOutliveADriverThatEndsWithTicksInFlight) {
  Submit();
  const std::shared_ptr<const TickResult> result = Settle().newest;
  for (int i = 0; i < kMaxTicksInFlight; ++i) Submit();
  { const Driver ending = std::move(driver_); }
  EXPECT_EQ(result->tick, 1);
  EXPECT_EQ(result->poses.size(), kCreatures);
}

}  // namespace
}  // namespace footfall
