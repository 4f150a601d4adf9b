#include "core/replication/encoding/creature_encoder.h"

#include <array>
#include <utility>

#include "core/simulation/moves/moves.h"

namespace footfall::replication {
namespace {

// Poses go on for this long, while a follower's own motion settles unseen beneath them.
constexpr Stamp kPosesLinger = kStampsPerS / 2;
constexpr Stamp kPosesFade = kStampsPerS / 4;  // And for this much longer, while it fades them out.

// A climber's are in a space of its own, and a long body's follow its track.
bool StepsArePlans(const Creature& creature) { return !creature.climber && !creature.track; }

bool PlansDescribe(const Creature& creature) {
  return StepsArePlans(creature) && creature.held_inputs.glide == Glide::kNone &&
         creature.walker.posture.slump_m == 0 &&
         (!creature.overrides || creature.overrides->idle()) &&
         (!creature.animator || creature.animator->base.pose.empty());
}

bool IsOfFeet(EventType type) { return type == EventType::kLift || type == EventType::kPlant; }

}  // namespace

void CreatureEncoder::Encode(const CreatureTick& tick) {
  const Creature& creature = tick.creature;
  const Stamp now = StampOf(tick.world.time_s);
  const Encoding encoding = {tick.world,
                             creature,
                             tick.events,
                             log_,
                             UnitOf(creature.body.leg_m),
                             tick.dt_s,
                             now,
                             std::exchange(first_, false),
                             tick.cut};
  log_.Begin(now);
  if (encoding.first) {
    CreatureRecord record = {creature.id, creature.rig->id, creature.scale};
    encoding.Set({Kind::kCreature}, kEveryone, record);
  }
  ChoosePoseAudience(tick, now);
  root_.Encode(encoding, now <= posed_until_);
  trunk_.Encode(encoding);
  style_.Encode(encoding);
  flinches_.Encode(encoding);
  if (moves_ || HasMoves(creature) || creature.held_inputs.posture != Posture::kStand) {
    moves_.Edit().Encode(encoding);
  }
  EncodeStepsAndEvents(encoding, tick.all_posed);
  gaze_.Encode(encoding);
  if (creature.controller) controls_.Edit().Encode(encoding);
  if (creature.animator) clips_.Edit().Encode(encoding);
}

void CreatureEncoder::ChoosePoseAudience(const CreatureTick& tick, Stamp now) {
  if (!PlansDescribe(tick.creature)) posed_until_ = now + kPosesLinger;
  const Audience by_demand = tick.all_posed ? kByPoses : 0;
  const Audience audience = now <= posed_until_ + kPosesFade ? kEveryone : by_demand;
  if (std::exchange(pose_audience_, audience) == audience) return;
  pose_key_ = nullptr;
  log_.Remove({Kind::kPoseKey});
  log_.Remove({Kind::kPose});
}

// A follower works out where the creature looks from its plan, and is told no event of that.
void CreatureEncoder::EncodeStepsAndEvents(const Encoding& encoding, bool all_posed) {
  std::array<StepEncoder::Told, kMaxLegs> told;
  for (int leg = 0; leg < std::ssize(steps_); ++leg) {
    told[leg] = StepsArePlans(encoding.creature) ? steps_[leg].Encode(encoding, leg)
                                                 : steps_[leg].Pause(encoding);
  }
  for (const Event& event : encoding.events) {
    if (event.type == EventType::kGaze) continue;
    Audience audience = kEveryone;
    if (IsOfFeet(event.type)) {
      const bool in_plan = &event == told[event.leg].lift || &event == told[event.leg].plant;
      if (in_plan && !all_posed) continue;
      audience = in_plan ? kByPoses : kByPoses | kByPlans;
    }
    EventRecord record = {events_++, static_cast<float>(TimeOf(encoding.now) - event.time_s),
                          event};
    const Slot slot = {Kind::kEvent, record.serial, encoding.now};
    encoding.Set(slot, audience, record, event.platform);
    log_.Retire(slot);
  }
}

void CreatureEncoder::SetPose(const std::shared_ptr<const std::string>& key,
                              std::string_view delta) {
  if (std::exchange(pose_key_, key) != key) log_.SetBytes({Kind::kPoseKey}, pose_audience_, *key);
  log_.SetBytes({Kind::kPose}, pose_audience_, delta);
}

void CreatureEncoder::Publish(const Creature& creature, Subject& subject) {
  subject.id = creature.id;
  subject.birth = birth_;
  subject.position_m =
      creature.climber ? creature.Frame().origin_m : creature.walker.travel.root().position_m;
  log_.Publish(subject);
}

}  // namespace footfall::replication
