#include <gtest/gtest.h>

#include "server/limits/allowance.h"
#include "server/pacer.h"
#include "server/worlds/job_mutex.h"
#include "server/worlds/record_queue.h"
#include "server/worlds/world_history.h"
#include "tests/scenario/creatures.h"
#include "tests/threads/threads.h"

namespace footfall {
namespace {

// One creature that is a metre farther along +Z at each tick.
class SessionThreads : public testing::Test {
 protected:
  static constexpr double kTickS = 0.125;

  void Tick() {
    const auto tick = static_cast<double>(session_.world().tick() + 1);
    TickInputs inputs = {.dt_s = kTickS, .creatures = {{1, Root{Point(0, 0, tick)}}}};
    if (tick == 1) inputs.spawns = {{1, rig_}};
    request_.Clear();
    ToProto(inputs, request_);
    const auto find_rig = [&](uint64_t /*id*/) { return rig_; };
    const auto no_clip = [](uint64_t /*id*/) { return std::shared_ptr<const Clip>(); };
    ASSERT_EQ(session_.Tick(request_, find_rig, no_clip), absl::OkStatus());
  }

  std::shared_ptr<const Rig> rig_ = scenario::Snake().Build();
  v1::TickInputs request_;
  Session session_;
};

TEST_F(SessionThreads, HistoryIsQueriedWhileItsTicksAreReused) {
  WorldHistory kept(2 * kTickS);
  const auto play = [&] {
    Tick();
    kept.OnTick(session_);
  };
  play();
  ReadWhileWriting(100, play, [&] {
    const History history = kept.Read().value();
    const double time_s = history.oldest_s();
    EXPECT_EQ(history.PoseAt(1, time_s).value().root.position_m.z(), time_s / kTickS);
  });
}

TEST_F(SessionThreads, ReplyIsReusedOnlyOnceItsStreamHasLetGo) {
  for (uint64_t tick = 1; tick <= uint64_t{2} * kKeptReplies; ++tick) {
    Tick();
    std::atomic<bool> sent = false;
    const std::jthread stream([&sent, tick, reply = session_.Reply(request_)]() mutable {
      EXPECT_EQ(reply->tick(), tick);
      reply.reset();
      sent.store(true, std::memory_order_relaxed);
    });
    while (!sent.load(std::memory_order_relaxed)) std::this_thread::yield();
    // The stream is not joined yet, so only the count of owners orders its read before this write.
    EXPECT_EQ(session_.Reply(request_)->tick(), tick);
  }
}

TEST(Threads, EachRecorderTakesEveryTickInOrder) {
  static constexpr uint64_t kTicks = 500;
  RecordQueues queues;
  std::vector<std::jthread> recorders;
  recorders.reserve(kMaxRecordersPerWorld);
  for (size_t i = 0; i < kMaxRecordersPerWorld; ++i) {
    recorders.emplace_back([queue = queues.Start(0, nullptr, /*resumable=*/i % 2 == 0).value()] {
      uint64_t taken = 0;
      while (queue->Await(taken, std::chrono::minutes(2))) {
        const SharedTick tick = queue->After(taken).value();
        if (tick == nullptr) break;
        EXPECT_EQ(tick->tick, ++taken);
      }
      EXPECT_EQ(taken, kTicks);
    });
  }
  for (uint64_t tick = 1; tick <= kTicks && queues.Running(); ++tick) queues.Push({.tick = tick});
  queues.EndAll(absl::OkStatus());
}

TEST(Threads, EveryPostedJobRunsOnceUnderTheMutex) {
  constexpr int kRounds = 2000;
  JobMutex mutex;
  int count = 0;
  OnThreads(kThreads, [&](int /*thread*/) {
    for (int i = 0; i < kRounds; ++i) {
      mutex.Post([&] { ++count; });
      const std::lock_guard lock(mutex);
      ++count;
    }
  });
  EXPECT_EQ(count, 2 * kRounds * kThreads);
}

TEST(Threads, AllowanceGivesOutExactlyItsLimit) {
  Metrics metrics;
  Limits limits;
  limits.calls = 1000;
  const Limiter limiter(limits, metrics);
  Allowance calls(limiter, &Limits::calls, metrics.open_calls);
  std::array<std::vector<Allowance::Share>, kThreads> held;
  OnThreads(kThreads, [&](int i) {
    for (auto share = calls.Take(1); share.ok(); share = calls.Take(1)) {
      held[i].push_back(*std::move(share));
    }
  });
  size_t given = 0;
  for (const auto& shares : held) given += shares.size();
  EXPECT_EQ(given, limits.calls);

  OnThreads(kThreads, [&](int i) { held[i].clear(); });
  EXPECT_EQ(calls.room(), limits.calls);
  EXPECT_EQ(metrics.open_calls.Value(), 0);
}

TEST(Threads, PacerAdmitsExactlyOneSecondsWorthAtOnce) {
  Pacer pacer(1000);
  const Pacer::Clock::time_point now = Pacer::Clock::now();
  std::atomic<int> admitted = 0;
  OnThreads(kThreads, [&](int /*thread*/) {
    while (pacer.Admit(now)) admitted.fetch_add(1, std::memory_order_relaxed);
  });
  EXPECT_EQ(admitted, 1000);
}

}  // namespace
}  // namespace footfall
