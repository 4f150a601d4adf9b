// A small game server that gets its poses from Footfall, on a server or in its own process.
#include <chrono>
#include <cstdlib>
#include <iostream>
#include <random>
#include <string>
#include <thread>

#include "game.h"
#include "soldier.h"

namespace example {
namespace {

constexpr int kMatchFrames = 300;

// In lockstep it waits for each tick in place of the clock, so every run gives the same bits.
absl::Status Play(absl::StatusOr<footfall::Driver> driver, bool lockstep) {
  if (!driver.ok()) return driver.status();
  const auto soldier = driver->RegisterRig(SoldierSkeleton(), SoldierSpec());
  if (!soldier.ok()) return soldier.status();

  Game game(*driver, *soldier);
  const auto start = std::chrono::steady_clock::now();
  for (int frame = 1; frame <= kMatchFrames; ++frame) {
    if (absl::Status status = game.Frame(); !status.ok()) return status;
    if (!lockstep) {
      std::this_thread::sleep_until(start + std::chrono::duration<double>(frame * kFrameS));
    } else if (!driver->Wait(std::chrono::minutes(1))) {
      return absl::UnavailableError("a tick got no answer");
    }
  }
  game.Report(std::cout);
  return absl::OkStatus();
}

absl::Status PlayOnServer(const std::string& address, bool lockstep) {
  const footfall::Client client(address);
  const std::string world = "match-" + std::to_string(std::random_device()());
  absl::Status status = Play(footfall::Driver::Connect(client, world), lockstep);
  status.Update(client.DestroyWorld(world));  // A world outlives its driver.
  return status;
}

}  // namespace
}  // namespace example

int main(int argc, char** argv) {
  const bool lockstep = argc == 3 && std::string(argv[2]) == "--lockstep";
  if ((argc != 2 && !lockstep) || argv[1][0] == '-') {
    std::cerr << "Usage: game_server HOST:PORT|in-process [--lockstep]\n";
    return EXIT_FAILURE;
  }
  const std::string where = argv[1];
  const absl::Status status = where == "in-process"
                                  ? example::Play(footfall::Driver::InProcess(), lockstep)
                                  : example::PlayOnServer(where, lockstep);
  if (!status.ok()) std::cerr << "game_server: " << status << '\n';
  return status.ok() ? EXIT_SUCCESS : EXIT_FAILURE;
}
