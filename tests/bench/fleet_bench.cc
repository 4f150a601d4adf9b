// Times a fleet on loopback: the hop of a forwarded call, a handover, and the loss of a node.
#include <algorithm>
#include <atomic>
#include <chrono>
#include <filesystem>
#include <thread>

#include "absl/strings/str_format.h"
#include "client/assets/model.h"
#include "client/cli/scene/crowd.h"
#include "client/sdk/driver.h"
#include "client/sdk/player.h"
#include "client/sdk/resuming_watch.h"
#include "tests/support/local_fleet.h"

namespace footfall {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;  // NOLINT(google-build-using-namespace)

constexpr int kCreatures = 500;
constexpr int kRepeats = 5;
constexpr auto kTick = 16667us;

double MsSince(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

void Report(const std::string& what, std::vector<double> times_ms) {
  std::ranges::sort(times_ms);
  absl::PrintF("%-48s median %8.2f ms, worst %8.2f ms\n", what, times_ms[times_ms.size() / 2],
               times_ms.back());
}

void Must(const absl::Status& status) {
  if (!status.ok()) throw std::runtime_error(status.ToString());
}

std::shared_ptr<const Rig> Quadruped(const Client& client) {
  return client.RegisterRig(LoadModel("quadruped").value().skeleton).value();
}

void Create(const Client& client, const std::string& world, double rate_hz, const Crowd& crowd) {
  Must(client.CreateWorld(world, {.rate_hz = rate_hz}));
  const GroundPart hills = crowd.Terrain();
  Must(client.UploadGround(world, {&hills, 1}));
}

// One world is ticked at 60 Hz, for a second by each way in turn.
void TimeHop(LocalFleet& fleet, int creatures) {
  const Client owner(fleet.AddressOf(1));
  Crowd crowd(Quadruped(owner), creatures);
  Create(owner, "hop", 0, crowd);
  const std::array ways = {owner, Client(fleet.AddressOf(2))};
  std::array<std::vector<double>, 2> times_ms;
  TickInputs inputs;
  TickResult result;
  for (uint64_t second = 0; second < 13; ++second) {
    TickStream stream = ways[second % 2].Drive("hop", {.first_tick = 1 + 60 * second}).value();
    for (int tick = 0; tick < 60; ++tick) {
      crowd.NextTick(inputs);
      const Clock::time_point start = Clock::now();
      Must(stream.Tick(inputs, result));
      if (second > 0 && tick > 0) times_ms[second % 2].push_back(MsSince(start));
      std::this_thread::sleep_until(start + kTick);
    }
  }
  Report(absl::StrFormat("a tick of %d, at the owner", creatures), times_ms[0]);
  Report(absl::StrFormat("a tick of %d, forwarded", creatures), times_ms[1]);
  Must(owner.DestroyWorld("hop"));
}

// The longest that a watcher waits for a tick that it has not seen.
class PauseMeter {
 public:
  PauseMeter(const Client& client, const std::string& world)
      : frames_(ResumingWatch::Open(client, world, {.interest = {.creatures = {1}}}).value()),
        thread_([this] { Run(); }) {}
  ~PauseMeter() { frames_.Cancel(); }

  double TakeLongestMs() { return longest_ms_.exchange(0); }

 private:
  void Run() {
    Clock::time_point last = Clock::now();
    uint64_t tick = 0;
    for (absl::StatusOr<WatchedFrame> frame; (frame = frames_.Receive()).ok();) {
      if (frame->restarted) tick = frame->tick;
      if (frame->tick <= tick) continue;
      tick = frame->tick;
      longest_ms_ = std::max<double>(longest_ms_, MsSince(last));
      last = Clock::now();
    }
  }

  ResumingWatch frames_;
  std::atomic<double> longest_ms_ = 0;
  std::jthread thread_;
};

// Drives the crowd, or in a hosted world steers it.
void Animate(const std::stop_token& stop, const Client& client, bool hosted, Crowd& crowd) {
  std::optional<Player> player;
  std::optional<Driver> driver;
  if (hosted) player = Player::Join(client, "moving").value();
  if (!hosted) driver = Driver::Connect(client, "moving").value();
  for (Clock::time_point due = Clock::now(); !stop.stop_requested();
       std::this_thread::sleep_until(due += kTick)) {
    TickInputs inputs;
    crowd.NextTick(inputs);
    if (player)
      Must(player->Send({.spawns = inputs.spawns, .creatures = inputs.creatures}).status());
    if (driver) Must(driver->Poll().status);
    if (driver) Must(driver->Submit(std::move(inputs)));
  }
}

void TimePauses(LocalFleet& fleet, bool hosted) {
  const Client client(fleet.address());
  Crowd crowd(Quadruped(client), kCreatures, hosted ? BodyMode::kSteered : BodyMode::kPlaced);
  Create(client, "moving", hosted ? Crowd::kRateHz : 0, crowd);
  std::jthread animator([&](const std::stop_token& stop) { Animate(stop, client, hosted, crowd); });
  PauseMeter meter(client, "moving");
  const char* kind = hosted ? "hosted" : "driven";
  for (const bool planned : {true, false}) {
    std::vector<double> pauses_ms;
    for (int i = 0; i < kRepeats; ++i) {
      std::this_thread::sleep_for(2s + i * 130ms);  // Each meets the renewals at another phase.
      const int owner = fleet.NodeAt(client.GetWorld("moving").value().node);
      meter.TakeLongestMs();
      if (planned) fleet.node(owner)->Terminate();
      if (planned) fleet.node(owner)->AwaitExit();
      fleet.node(owner).reset();
      std::this_thread::sleep_for(planned ? 1s : 6s);
      pauses_ms.push_back(meter.TakeLongestMs());
      fleet.StartNode(owner);
    }
    Report(absl::StrFormat("%s, %s world of %d", planned ? "handover" : "kill -9", kind,
                           client.GetWorld("moving").value().creature_count),
           pauses_ms);
  }
  const Daemon& owner = *fleet.node(fleet.NodeAt(client.GetWorld("moving").value().node));
  const double stored = owner.Metric("footfall_store_written_bytes_total");
  const double used_s = owner.Metric("process_cpu_seconds_total");
  std::this_thread::sleep_for(10s);
  absl::PrintF("a %s world: %.2f MB/s to the store, %.3f cores\n", kind,
               (owner.Metric("footfall_store_written_bytes_total") - stored) / 10e6,
               (owner.Metric("process_cpu_seconds_total") - used_s) / 10);
  animator = {};
  Must(client.DestroyWorld("moving"));
}

}  // namespace
}  // namespace footfall

int main(int /*argc*/, char** argv) {
  const std::string folder = std::string(argv[0]) + ".data";
  std::filesystem::remove_all(folder);
  footfall::LocalFleet fleet(folder);
  fleet.StartAll();
  for (const int creatures : {1, footfall::kCreatures}) footfall::TimeHop(fleet, creatures);
  for (const bool hosted : {false, true}) footfall::TimePauses(fleet, hosted);
}
