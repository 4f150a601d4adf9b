#include "core/replication/encoding/moves_encoder.h"

#include <cmath>

#include "core/replication/format/walk_records.h"

namespace footfall::replication {

void MovesEncoder::Encode(const Encoding& encoding) {
  EncodePosture(encoding);
  EncodeMouth(encoding);
  EncodeLeap(encoding);
}

void MovesEncoder::EncodePosture(const Encoding& encoding) {
  constexpr float kMostUnits = 2;
  const Creature& creature = encoding.creature;
  const Resting& resting = *creature.resting;
  const PostureRecord now = {creature.held_inputs.posture, resting.busy, resting.fall_rad,
                             resting.ground.plane.value};
  const Vec3 off = now.plane - posture_.plane;
  const float off_m = std::abs(off.y()) + Horizontal(off).norm() * Min(creature.body.leg_m, 1) / 2;
  if (now.posture == posture_.posture && now.busy == posture_.busy &&
      std::abs(WrapAngle(now.fall_rad - posture_.fall_rad)) < 0.01f &&
      off_m < kMostUnits * encoding.unit_m) {
    return;
  }
  posture_ = now;
  encoding.Set({Kind::kPosture}, kSimulators, posture_);
}

void MovesEncoder::EncodeMouth(const Encoding& encoding) {
  const std::optional<Point>& target_m = encoding.creature.mouth->target_m;
  const std::optional<Point>& sent_m = mouth_.target_m;
  if (target_m && sent_m ? Offset(*sent_m, *target_m).norm() < 2 * encoding.unit_m
                         : target_m == sent_m) {
    return;
  }
  mouth_ = {target_m};
  encoding.Set({Kind::kMouth}, kSimulators, mouth_);
}

void MovesEncoder::EncodeLeap(const Encoding& encoding) {
  const Creature& creature = encoding.creature;
  if (!creature.leap || creature.climber) return leap_.reset();
  const Leaping& leap = *creature.leap;
  const bool same = leap_ && leap.time_s > leap_->time_s && leap.probed == leap_->probed &&
                    leap.times.lands_s == leap_->times.lands_s;
  leap_ = leap;
  if (same) return;
  LeapRecord record = {ToLocal(encoding.world.platforms, leap.landing), leap.times,
                       leap.time_s - encoding.Since(encoding.now)};
  encoding.Set({Kind::kLeap}, kSimulators, record, leap.landing.platform);
}

}  // namespace footfall::replication
