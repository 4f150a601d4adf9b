#include "tests/scenario/gait_measures.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <vector>

#include "tests/scenario/measures.h"

namespace footfall::scenario {
namespace {

std::vector<Event> SeveralPlants(const Trace& trace, int leg) {
  std::vector<Event> plants = trace.Events(EventType::kPlant, leg);
  if (plants.size() >= 2) return plants;
  throw std::runtime_error("the " + trace.name + "'s " + trace.legs[leg].name + " made no cycle");
}

}  // namespace

double SpeedAt(double froude, const Creature& creature) {
  const Trace at_rest(creature.name, creature.Build(), Flat());
  return std::sqrt(froude * kGravityMps2 * at_rest.hip_height_m());
}

Seconds Cycle(const Trace& trace, int leg) {
  const std::vector<Event> plants = SeveralPlants(trace, leg);
  return Seconds(plants.back().time_s - plants.front().time_s) / (plants.size() - 1);
}

double StrideM(const Trace& trace, int leg) {
  const std::vector<Event> plants = SeveralPlants(trace, leg);
  const double distance_m = (plants.back().position_m - plants.front().position_m).norm();
  return distance_m / static_cast<double>(plants.size() - 1);
}

double DutyFactor(const Trace& trace, int leg) {
  const std::vector<Event> plants = SeveralPlants(trace, leg);
  const std::vector<Event> lifts = trace.Events(EventType::kLift, leg);
  double planted_s = 0;
  for (size_t i = 0; i + 1 < plants.size(); ++i) {
    const auto lift = std::ranges::lower_bound(lifts, plants[i].time_s, {}, &Event::time_s);
    planted_s += lifts.at(lift - lifts.begin()).time_s - plants[i].time_s;
  }
  return planted_s / (plants.back().time_s - plants.front().time_s);
}

double StepHeightM(const Trace& trace, int leg) {
  const std::vector<Event> plants = SeveralPlants(trace, leg);
  double sum_m = 0;
  for (size_t i = 1; i < plants.size(); ++i) {
    const Trace cycle = trace.During(Seconds(plants[i - 1].time_s), Seconds(plants[i].time_s));
    sum_m +=
        Most(cycle, "", [&](const Frame& frame) { return Clearance(trace, leg, frame); }).value;
  }
  return sum_m / static_cast<double>(plants.size() - 1);
}

double WorstPhaseError(const Trace& trace, int leader, int leg, double phase) {
  const std::vector<Event> beats = SeveralPlants(trace, leader);
  const std::vector<Event> plants = SeveralPlants(trace, leg);
  double worst = 0;
  // The outermost cycles may have their nearest landing outside the trace.
  for (size_t i = 1; i + 1 < beats.size(); ++i) {
    const double cycle_s = beats[i + 1].time_s - beats[i].time_s;
    double nearest = 1;
    for (const Event& plant : plants) {
      nearest = std::min(nearest, std::abs((plant.time_s - beats[i].time_s) / cycle_s - phase));
    }
    worst = std::max(worst, nearest);
  }
  return beats.size() > 2 ? worst : 1;
}

double HeightRangeM(const Trace& trace, int joint) {
  const auto height = [&](const Frame& frame) { return frame.At(joint).y(); };
  return Most(trace, "", height).value - Least(trace, "", height).value;
}

double HipHeightM(const Trace& trace, const Frame& frame) {
  double sum_m = 0;
  for (const Leg& leg : trace.legs) sum_m += frame.FromRoot(frame.At(leg.joints.front())).y();
  return sum_m / trace.leg_count();
}

}  // namespace footfall::scenario
