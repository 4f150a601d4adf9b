// What the manual's snippets take from the game around them, or from an earlier snippet.
#pragma once

#include "client/sdk/driver.h"
#include "client/sdk/player.h"
#include "client/sdk/predictor.h"
#include "client/sdk/replication.h"

struct Game {
  static void Show(const footfall::Pose& /*pose*/, const footfall::Root& /*root*/) {}
  static void PlaySounds(const std::vector<footfall::Event>& /*events*/) {}
  static void SendUnreliably(std::string_view /*bytes*/) {}
  static footfall::Sample SweepSphere(const footfall::Probe& /*probe*/) { return {}; }
  void AddImpulseAt(uint64_t /*object*/, const footfall::Vec3& /*impulse_ns*/,
                    const footfall::Point& /*position_m*/) {}

  Game& game;
  footfall::Client& client;
  footfall::Driver& driver;
  footfall::Player& player;
  footfall::Skeleton skeleton;
  footfall::TickInputs inputs;
  footfall::TickOutputs outputs;
  footfall::CreatureState state;
  footfall::Root root;
  footfall::CreatureId duck;
  footfall::CreatureId avatar;
  double dt_s;

  footfall::Replicator replicator;
  footfall::Follower follower;
  std::shared_ptr<const footfall::TickResult> result;
  footfall::TickResult shown;
  std::vector<std::string> arrived;
  std::string reply;
};
