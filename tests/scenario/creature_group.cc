#include "tests/scenario/creature_group.h"

#include <cmath>

#include "tests/scenario/play.h"
#include "tests/scenario/turns.h"

namespace footfall::scenario {

CreatureGroup::CreatureGroup(const Creature& creature, int count, float scale)
    : model_(creature.name, creature.Build(), Flat()) {
  TickInputs tick;
  for (int member = 0; member < count; ++member) {
    tick.spawns.push_back({.id = member + CreatureId{1}, .rig = model_.rig, .scale = scale});
  }
  StepOrThrow(world_, tick, outputs_);
  Wait(2s);
}

void CreatureGroup::Step(const Direction& direct) {
  TickInputs tick;
  for (int member = 0; member < world_.creature_count(); ++member) {
    direct(member, tick.creatures.emplace_back(CreatureInput{.id = member + CreatureId{1}}));
  }
  StepOrThrow(world_, tick, outputs_);
}

void CreatureGroup::Wait(Seconds time) {
  constexpr Seconds kLongestTick = 0.2s;
  const auto ticks = static_cast<int>(std::ceil(time / kLongestTick));
  for (int i = 0; i < ticks; ++i) StepOrThrow(world_, {.dt_s = time.count() / ticks}, outputs_);
}

Frame CreatureGroup::Observe(int member) const {
  return model_.Observe(outputs_, outputs_.poses.at(member), Placement::Identity());
}

std::vector<Frame> CreatureGroup::ObserveAll() const {
  std::vector<Frame> frames(outputs_.poses.size());
  for (int member = 0; member < std::ssize(frames); ++member) frames[member] = Observe(member);
  return frames;
}

double Rng::Between(double low, double high) {
  return std::uniform_real_distribution<double>(low, high)(bits_);
}

Point Rng::Way() {
  const double up = Between(-1, 1);
  const double around_rad = Between(0, 360_deg);
  const double level = std::sqrt(1 - up * up);
  return {level * std::sin(around_rad), up, level * std::cos(around_rad)};
}

Point Rng::Within(double radius) {
  const Point way = Way();
  return way * Between(0, radius);
}

Quat Rng::Turn(double most_rad) {
  const Point axis = Way();
  return TurnAbout(axis, Between(0, most_rad));
}

}  // namespace footfall::scenario
