// The whole of a client. It has no level and no driver: only the soldier's rig, and a connection.
#pragma once

#include "client/sdk/replication.h"
#include "connection.h"

namespace example {

class Player {
 public:
  static absl::StatusOr<Player> Join(uint16_t port);

  absl::Status Frame(double dt_s);

 private:
  explicit Player(Connection connection) : connection_(std::move(connection)) {}

  void Shoot(const footfall::Pose& target);

  Connection connection_;
  footfall::Follower follower_{{.delay_s = 0.15f}};
  footfall::TickResult shown_;  // What a real client would draw.
  int frame_ = 0;
};

}  // namespace example
