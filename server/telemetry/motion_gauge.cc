#include "server/telemetry/motion_gauge.h"

#include <algorithm>
#include <cmath>

namespace footfall {

void MotionGauge::OnTick(const Session& session) {
  CountAll(session.outputs());
  if (session.outputs().poses.empty()) return;
  MeasureSlide(session.world(), Follow(session.outputs()));
  MeasureLateness(session);
}

void MotionGauge::CountAll(const TickOutputs& outputs) {
  constexpr float kMissM = 0.01f;
  const auto count = [](prometheus::Counter& counter, auto amount) {
    counter.Increment(static_cast<double>(amount));
  };
  const auto plants = [](const Event& event) { return event.type == EventType::kPlant; };
  const auto guesses = [&](const Event& event) { return plants(event) && event.guessed; };
  const auto misses = [](const CreaturePose& pose) { return pose.missed_by_m > kMissM; };
  count(metrics_.poses, outputs.poses.size());
  count(metrics_.ik_misses, std::ranges::count_if(outputs.poses, misses));
  count(metrics_.steps, std::ranges::count_if(outputs.events, plants));
  count(metrics_.guessed_steps, std::ranges::count_if(outputs.events, guesses));
  count(metrics_.probes, outputs.probes.size());
  count(metrics_.refused_inputs, outputs.failures.size());
}

const CreaturePose& MotionGauge::Follow(const TickOutputs& outputs) {
  constexpr double kTurnS = 4;
  const bool turn_is_over = outputs.time_s > followed_since_s_ + kTurnS;
  auto pose = std::ranges::lower_bound(outputs.poses, followed_ + (turn_is_over ? 1 : 0), {},
                                       &CreaturePose::id);
  if (pose == outputs.poses.end()) pose = outputs.poses.begin();
  if (turn_is_over || pose->id != followed_ || pose->cut) {
    followed_ = pose->id;
    followed_since_s_ = outputs.time_s;
    stances_.clear();
    asked_s_.clear();
  }
  return *pose;
}

// A planted foot moves when its foothold is dragged, and when its leg cannot reach that.
void MotionGauge::MeasureSlide(const World& world, const CreaturePose& pose) {
  const std::optional<Inspection> inspection = world.Inspect(pose.id);
  if (!inspection || pose.root.platform != kNoPlatform) return stances_.clear();
  stances_.resize(inspection->feet.size());
  for (size_t leg = 0; leg < stances_.size(); ++leg) {
    const Inspection::Foot& foot = inspection->feet[leg];
    std::optional<Stance>& stance = stances_[leg];
    if (!foot.planted) {
      if (stance) metrics_.foot_slide_m.Observe(stance->slide_m + stance->missed_by_m);
      stance.reset();
      continue;
    }
    if (!stance) stance = {foot.foothold_m};
    const Point moved_m = foot.foothold_m - stance->foothold_m;
    stance = {foot.foothold_m, std::max(stance->missed_by_m, pose.missed_by_m),
              stance->slide_m + std::hypot(moved_m.x(), moved_m.z())};
  }
}

void MotionGauge::MeasureLateness(const Session& session) {
  const TickOutputs& outputs = session.outputs();
  for (const Sample& sample : session.inputs().samples) {
    if (sample.creature != followed_) continue;
    if (const auto asked = asked_s_.extract(sample.probe))
      metrics_.sample_lateness_s.Observe(outputs.time_s - asked.mapped());
  }
  for (const Probe& probe :
       std::ranges::equal_range(outputs.probes, followed_, {}, &Probe::creature)) {
    asked_s_[probe.id] = outputs.time_s;
  }
}

}  // namespace footfall
