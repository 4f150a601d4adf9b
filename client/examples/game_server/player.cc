#include "player.h"

#include <cmath>
#include <utility>

#include "core/history/placing.h"
#include "shot.h"
#include "soldier.h"

namespace example {

absl::StatusOr<Player> Player::Join(uint16_t port) {
  absl::StatusOr<Connection> connection = Connection::Connect(port);
  if (!connection.ok()) return connection.status();
  Player player(*std::move(connection));
  const auto soldier = player.follower_.RegisterRig(SoldierSkeleton(), SoldierSpec());
  if (!soldier.ok()) return soldier.status();
  return player;
}

absl::Status Player::Frame(double dt_s) {
  // A bad packet changes nothing, so there is nothing to do about one.
  for (const Message& message : connection_.Receive())
    follower_.Receive(message.bytes).IgnoreError();
  connection_.Send(kFootfall, follower_.Acknowledge());
  absl::Status status = follower_.Step(dt_s, shown_);
  if (++frame_ >= 60 && frame_ % 4 == 0 && !shown_.poses.empty()) {
    Shoot(shown_.poses[frame_ / 4 % shown_.poses.size()]);
  }
  return status;
}

// A perfect marksman, who stands to the target's left, aims at the head that they see.
void Player::Shoot(const footfall::Pose& target) {
  constexpr double kRangeM = 2.5;
  const int head = footfall::FindJoint(target.rig->skeleton, target.rig->spec.head).value();
  const footfall::Point aim_m = footfall::PlaceJoints(target, footfall::Convention::kGltf)[head] *
                                footfall::Point(0, 0.08, 0);
  const double yaw_rad = target.root.yaw_rad;
  const Shot shot = {
      shown_.time_s,
      {aim_m.x() + kRangeM * std::cos(yaw_rad), aim_m.y(), aim_m.z() - kRangeM * std::sin(yaw_rad)},
      {aim_m.x(), aim_m.y(), aim_m.z()}};
  connection_.Send(kShots, {reinterpret_cast<const char*>(&shot), sizeof shot});
}

}  // namespace example
