#include "core/replication/following/move_followers.h"

#include "core/replication/format/move_records.h"
#include "core/replication/format/walk_records.h"
#include "core/simulation/moves/check_moves.h"

namespace footfall::replication {

void TakePosture(const Received& received, const Following& following) {
  const PostureRecord record = received.As<PostureRecord>(following.unit_m);
  Creature& creature = following.creature;
  if (!following.Apply({.posture = record.posture}).ok() || !creature.resting) return;
  Resting& resting = creature.resting.Edit();
  resting.told_plane = record.plane;
  resting.busy = record.busy;
  resting.fall_rad = record.fall_rad;
}

void TakeMouth(const Received& received, const Following& following) {
  const MouthAt mouth_at = {received.As<MouthRecord>(following.unit_m).target_m};
  following.Apply({.mouth_at = mouth_at}).IgnoreError();
}

void TakeLeap(const Received& received, const Following& following) {
  const LeapRecord record = received.As<LeapRecord>(following.unit_m);
  Creature& creature = following.creature;
  const float time_s = record.time_s + following.Since(received.time_s()) - following.dt_s;
  if (!CheckMoves({.leap = Leap()}, *creature.rig).ok() || time_s > record.times.lands_s ||
      !following.platforms.Knows(record.landing.platform)) {
    return;
  }
  if (creature.leap->phase == Leaping::Phase::kLanded) creature.leap = {};
  Leaping& leap = creature.leap.Edit();
  leap.landing = ToWorld(following.platforms, record.landing);
  leap.times = record.times;
  leap.time_s = Max(time_s, 0);
  leap.probed = true;
}

}  // namespace footfall::replication
