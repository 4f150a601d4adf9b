// A small game server that gets its poses from Footfall, on a server or in its own process, and
// one player, who has only a UDP connection to it.
#include <chrono>
#include <cstdlib>
#include <iostream>
#include <random>
#include <string>
#include <thread>
#include <utility>

#include "game.h"
#include "player.h"
#include "soldier.h"

namespace example {
namespace {

constexpr int kMatchFrames = 300;
constexpr footfall::DriverOptions kDriving = {.replicates = true};

// In lockstep it waits for each tick in place of the clock, so every run gives the same bits.
absl::Status Play(absl::StatusOr<footfall::Driver> driver, bool lockstep) {
  if (!driver.ok()) return driver.status();
  const auto soldier = driver->RegisterRig(SoldierSkeleton(), SoldierSpec());
  if (!soldier.ok()) return soldier.status();

  absl::StatusOr<Connection> connection = Connection::Listen();
  if (!connection.ok()) return connection.status();
  absl::StatusOr<Player> player = Player::Join(connection->port());
  if (!player.ok()) return player.status();

  Game game(*driver, *soldier, *std::move(connection));
  const auto start = std::chrono::steady_clock::now();
  for (int frame = 1; frame <= kMatchFrames; ++frame) {
    if (absl::Status status = game.Frame(); !status.ok()) return status;
    if (absl::Status status = player->Frame(kFrameS); !status.ok()) return status;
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
  absl::Status status = Play(footfall::Driver::Connect(client, world, kDriving), lockstep);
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
  if (enet_initialize() != 0) return EXIT_FAILURE;
  const std::string where = argv[1];
  const absl::Status status =
      where == "in-process"
          ? example::Play(footfall::Driver::InProcess(example::kDriving), lockstep)
          : example::PlayOnServer(where, lockstep);
  if (!status.ok()) std::cerr << "game_server: " << status << '\n';
  return status.ok() ? EXIT_SUCCESS : EXIT_FAILURE;
}
