#include "tests/scenario/actor.h"

#include <algorithm>
#include <utility>

#include "tests/scenario/bits.h"

namespace footfall::scenario {

Actor::Actor(const Scenario& scenario, std::shared_ptr<const Rig> rig)
    : scenario_(scenario),
      route_(scenario.moves, scenario.heading_rad),
      trace_(scenario.creature.name, std::move(rig), scenario.terrain),
      bits_(scenario.id) {}

void Actor::Write(Seconds time, TickInputs& tick) {
  const bool was_present =
      std::exchange(present_, time > scenario_.enters && time <= scenario_.leaves);
  if (was_present && !present_) tick.despawns.push_back(scenario_.id);
  if (!present_) return;
  MoveStage(time, tick);

  const Root root = RootAt(time);
  CreatureInput input{.id = scenario_.id};
  if (scenario_.mode == BodyMode::kPlaced) input.root = root;
  for (const Script& script : scenario_.scripts) script({time, input, tick});
  if (input.root) input.root = AsSent(*input.root);
  if (!was_present) {
    tick.spawns.push_back({.id = scenario_.id,
                           .rig = trace_.rig,
                           .root = input.root.value_or(AsSent(root)),
                           .mode = scenario_.mode});
  }
  tick.creatures.push_back(std::move(input));

  ++ticks_;
  while (auto due = samples_by_tick_.extract(ticks_)) tick.samples.push_back(due.mapped());
  if (scenario_.caller.pushes_samples && was_present) PushSamples(tick);
}

void Actor::Read(const TickInputs& tick, const TickOutputs& outputs) {
  const auto pose = std::ranges::find(outputs.poses, scenario_.id, &CreaturePose::id);
  if (!present_ || pose == outputs.poses.end()) return;
  Frame& frame = trace_.frames.emplace_back(trace_.Observe(outputs, *pose, stage_to_world_));
  frame.dt = Seconds(tick.dt_s);
  frame.bits = BitsOf(outputs, scenario_.id);
  for (const Event& event : outputs.events) {
    if (event.creature == scenario_.id) frame.events.push_back(event);
  }
  for (const RootMotion& motion : outputs.root_motions) {
    if (motion.creature == scenario_.id) frame.root_motions.push_back(motion);
  }
  for (const Probe& probe : outputs.probes) {
    if (probe.creature == scenario_.id) Answer(probe, frame);
  }
}

void Actor::MoveStage(Seconds time, TickInputs& tick) {
  const Stage& stage = scenario_.stage;
  const Eigen::AngleAxisd turn(stage.turn_rad_per_s * time.count(), Point::UnitY());
  const Point position_m = stage.origin_m + stage.velocity_mps * time.count();
  stage_to_world_ =
      Eigen::Translation3d(position_m) * stage.tilt.cast<double>().normalized() * turn;
  if (stage.platform == kNoPlatform) return;
  std::erase_if(tick.platforms, [&](const Platform& other) { return other.id == stage.platform; });
  tick.platforms.push_back({stage.platform, position_m, Quat(turn.cast<float>())});
}

// Over a void, the root keeps its height.
Root Actor::RootAt(Seconds time) {
  Root root = route_.AdvanceTo(time);
  const Terrain& terrain = scenario_.root_terrain ? *scenario_.root_terrain : scenario_.terrain;
  if (const auto floor = terrain.FloorAt(root.position_m)) root_height_m_ = floor->point_m.y();
  root.position_m.y() = root_height_m_;
  return root;
}

Root Actor::AsSent(Root root) const {
  root.platform = scenario_.stage.platform;
  if (root.platform != kNoPlatform) return root;
  root.position_m = stage_to_world_ * root.position_m;
  root.tilt = scenario_.stage.tilt * root.tilt;
  return root;
}

Sample Actor::AsSent(Sample sample) const {
  sample.creature = scenario_.id;
  if (sample.contact != Contact::kHit) return sample;
  sample.platform = scenario_.stage.platform;
  if (sample.platform != kNoPlatform) return sample;
  sample.point_m = stage_to_world_ * sample.point_m;
  sample.normal = scenario_.stage.tilt * sample.normal;
  return sample;
}

void Actor::PushSamples(TickInputs& tick) const {
  for (const Leg& leg : trace_.legs) {
    const auto floor = scenario_.terrain.FloorAt(leg.SoleMiddle(trace_.frames.back()));
    if (floor) tick.samples.push_back(AsSent(*floor));
  }
}

// The cast is made at once, and it is the answer that travels slowly.
void Actor::Answer(Probe probe, Frame& frame) {
  const Caller& caller = scenario_.caller;
  const Placement world_to_stage = stage_to_world_.inverse();
  probe.origin_m = world_to_stage * probe.origin_m;
  probe.direction = (world_to_stage.linear() * probe.direction.cast<double>()).cast<float>();
  frame.probes.push_back(probe);
  if (caller.casts_rays) probe.radius_m = 0;
  Sample sample = frame.answers.emplace_back(scenario_.terrain.Cast(probe));
  if (Chance() < caller.lost_share) return;
  sample.point_m.y() += caller.noise_m * (2 * Chance() - 1);
  std::uniform_int_distribution delay(caller.least_delay_ticks, caller.most_delay_ticks);
  samples_by_tick_.emplace(ticks_ + 1 + delay(bits_), AsSent(sample));
}

}  // namespace footfall::scenario
