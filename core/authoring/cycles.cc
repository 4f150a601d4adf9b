#include "core/authoring/cycles.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "core/check_numbers.h"
#include "core/math/rotation.h"
#include "core/math/sort.h"
#include "core/rig/anatomy.h"
#include "core/rig/rebuild_rig.h"
#include "core/status_macros.h"
#include "core/world/world.h"

namespace footfall {
namespace {

constexpr int kFewestFrames = 16;
constexpr float kSpeedingUpBeats = 4;
constexpr float kSettlingBeats = 48;
constexpr float kSettlingTicksPerBeat = 16;
constexpr int kTicksPerCycle = 256;  // With longer ticks, steps fall unevenly among them.
constexpr int kMostTakes = 12;
constexpr float kUnseenSeamRad = 1e-3f;
constexpr float kSlowestLoopFroude = 0.002f;
constexpr float kFastestFroude = 20;

// One creature that goes on steadily over flat ground.
class Treadmill {
 public:
  Treadmill(const std::shared_ptr<const Rig>& rig, float scale, const SteadyMotion& motion)
      : rig_(rig),
        motion_(motion),
        beat_s_(std::sqrt(rig->anatomy->metrics.froude_height_m * scale / kGravityMps2)) {
    inputs_.spawns = {{.id = 1, .rig = rig, .scale = scale}};
    inputs_.creatures = {{.id = 1}};
  }

  double beat_s() const { return beat_s_; }
  double time_s() const { return world_.time_s(); }
  const std::vector<Event>& steps() const { return steps_; }

  // In as many equal ticks as keep each to at most `longest_s`.
  absl::Status Run(double seconds, double longest_s) {
    const double ticks = std::ceil(seconds / std::clamp(longest_s, 2 * kMinTickS, kMaxTickS));
    for (int i = 0; i < ticks; ++i) FOOTFALL_RETURN_IF_ERROR(Tick(seconds / ticks));
    return absl::OkStatus();
  }

  Pose pose() const {
    Pose pose = {.rig = rig_};
    pose.Assign(outputs_.poses.front());
    pose.root = {};
    return pose;
  }

 private:
  absl::Status Tick(double dt_s) {
    inputs_.dt_s = std::max(dt_s, kMinTickS);
    const auto moved_s =
        static_cast<float>(inputs_.dt_s * std::min(time_s() / (kSpeedingUpBeats * beat_s_), 1.0));
    const float turn_rad = motion_.turn_radps * moved_s;
    root_.position_m =
        Moved(root_.position_m,
              Heading(root_.yaw_rad + turn_rad / 2).ToWorld(motion_.velocity_mps * moved_s));
    root_.yaw_rad = WrapAngle(root_.yaw_rad + turn_rad);
    inputs_.creatures.front().root = root_;
    FOOTFALL_RETURN_IF_ERROR(world_.Step(inputs_, outputs_));
    if (!outputs_.failures.empty()) return outputs_.failures.front().status;
    inputs_.spawns.clear();
    for (const Event& event : outputs_.events) {
      if (event.type == EventType::kPlant || event.type == EventType::kLift)
        steps_.push_back(event);
    }
    return absl::OkStatus();
  }

  std::shared_ptr<const Rig> rig_;
  SteadyMotion motion_;
  double beat_s_;
  World world_;
  TickInputs inputs_;
  TickOutputs outputs_;
  Root root_;
  std::vector<Event> steps_;
};

int HindmostLeftLeg(const BodyMetrics& body) {
  const auto leg = std::ranges::max_element(
      body.legs, {}, [](const LegMetrics& one) { return std::pair(one.side, one.rank); });
  return static_cast<int>(leg - body.legs.begin());
}

struct LastCycle {
  double mid_stance_s;
  double lasted_s;
};

std::vector<Event> StepsOf(int leg, std::vector<Event> steps) {
  std::erase_if(steps, [&](const Event& step) { return step.leg != leg; });
  return steps;
}

absl::StatusOr<LastCycle> LastCycleOf(int leg, const std::vector<Event>& steps) {
  std::vector<Event> own = StepsOf(leg, steps);
  if (!own.empty() && own.back().type == EventType::kLift) own.pop_back();
  if (own.size() < 3) return absl::FailedPreconditionError("it takes no steps at that speed");
  const std::span<const Event> last = std::span(own).last(3);
  return LastCycle{(last[0].time_s + last[1].time_s) / 2, last[2].time_s - last[0].time_s};
}

int FramesIn(double seconds, double rate_hz) {
  return static_cast<int>(
      std::clamp<double>(std::round(seconds * rate_hz), kFewestFrames, kMaxCycleFrames));
}

// Runs until the leg is in mid-stance again, if it keeps to its last cycle, and gives that cycle's
// length.
absl::StatusOr<double> RunToMidStance(int leg, Treadmill& mill) {
  FOOTFALL_ASSIGN_OR_RETURN(const LastCycle last, LastCycleOf(leg, mill.steps()));
  const double cycles = std::ceil((mill.time_s() - last.mid_stance_s) / last.lasted_s + 0.5);
  FOOTFALL_RETURN_IF_ERROR(mill.Run(last.mid_stance_s + cycles * last.lasted_s - mill.time_s(),
                                    last.lasted_s / kTicksPerCycle));
  return last.lasted_s;
}

// The farthest that a joint's turn at the end is from that at the start.
float SeamOf(const std::vector<Pose>& frames) {
  float most = 0;
  for (int joint = 0; joint < frames.front().joint_count(); ++joint) {
    most = std::max(
        most,
        (frames.front().rotation(joint) * frames.back().rotation(joint).conjugate()).vec().norm());
  }
  return 2 * most;
}

// Spreads the little by which the last frame misses the first over the whole loop.
void CloseSeam(std::vector<Pose>& frames) {
  const Pose first = frames.front();
  const Pose last = frames.back();
  for (size_t i = 1; i < frames.size(); ++i) {
    const float share = static_cast<float>(i) / static_cast<float>(frames.size() - 1);
    Pose& frame = frames[i];
    const Pose own = frame;
    frame.joints.clear();
    for (int joint = 0; joint < own.joint_count(); ++joint) {
      const Quat miss = first.rotation(joint) * last.rotation(joint).conjugate();
      frame.AddJoint(
          Mix(Quat::Identity(), miss, share) * own.rotation(joint),
          own.translation(joint) + (first.translation(joint) - last.translation(joint)) * share);
    }
    for (size_t k = 0; k < frame.scales.size(); ++k) {
      frame.scales[k] += (first.scales[k] - last.scales[k]) * share;
    }
  }
  frames.back() = first;
}

// A leg's lifts and plants come in pairs, though a take that is a little short or long has one of
// them just outside it, or twice.
std::vector<FootMarker> MarkersOf(const std::vector<Event>& steps, int legs, double start_s,
                                  double duration_s) {
  std::vector<FootMarker> markers;
  for (int leg = 0; leg < legs; ++leg) {
    const std::vector<Event> own = StepsOf(leg, steps);
    const auto within = static_cast<size_t>(
        std::ranges::count_if(own, [&](const Event& step) { return step.time_s >= start_s; }));
    const size_t pairs =
        std::min(std::max(within / 2, std::min<size_t>(within, 1)), own.size() / 2);
    for (const Event& step : std::span(own).last(2 * pairs)) {
      const double loops = (step.time_s - start_s) / duration_s;
      markers.push_back({leg, step.type == EventType::kPlant,
                         static_cast<float>((loops - std::floor(loops)) * duration_s)});
    }
  }
  StableSort(markers, {}, &FootMarker::time_s);
  return markers;
}

absl::StatusOr<GaitCycle> Record(double duration_s, double rate_hz, Treadmill& mill) {
  GaitCycle cycle = {.duration_s = static_cast<float>(duration_s), .frames = {mill.pose()}};
  const double start_s = mill.time_s();
  const int frames = FramesIn(duration_s, rate_hz);
  for (int i = 0; i < frames; ++i) {
    FOOTFALL_RETURN_IF_ERROR(mill.Run(duration_s / frames, duration_s / kTicksPerCycle));
    cycle.frames.push_back(mill.pose());
  }
  const auto legs = static_cast<int>(cycle.frames.front().rig->spec.legs.size());
  cycle.markers = MarkersOf(mill.steps(), legs, start_s, duration_s);
  return cycle;
}

bool Stands(const SteadyMotion& motion) {
  return motion.velocity_mps.isZero(0) && motion.turn_radps == 0;
}

struct NamedMotion {
  const char* name;
  SteadyMotion motion;
};

// Each gait goes at a speed well inside its own range.
std::vector<NamedMotion> ChooseMotions(const BodyMetrics& body, float scale) {
  constexpr const char* kNames[] = {"walk",   "run",   "trot", "canter",
                                    "gallop", "creep", "walk", "run"};
  const float height_m = body.froude_height_m * scale;
  const auto speed_at = [&](float froude) { return std::sqrt(froude * kGravityMps2 * height_m); };
  std::vector<NamedMotion> motions = {{"idle"}};
  const std::vector<GaitRow>& rows = body.gaits->rows;
  for (auto row = rows.begin(); row != rows.end(); ++row) {
    const float from = row->from_froude;
    float to = row == rows.begin() ? 1 : std::max(2 * from, from + 1.2f);
    for (auto later = row + 1; later != rows.end(); ++later) to = std::min(to, later->from_froude);
    if (std::max(from, kSlowestLoopFroude) >= std::min(to, kFastestFroude)) continue;
    motions.push_back(
        {kNames[static_cast<int>(row->kind)], {Vec3(0, 0, speed_at(from + 0.35f * (to - from)))}});
  }
  const float slow_mps = speed_at(0.06f);
  const float turn_radps = 0.35f * std::sqrt(kGravityMps2 / height_m);
  motions.insert(motions.end(), {{"backward", {Vec3(0, 0, -slow_mps)}},
                                 {"strafe_left", {Vec3(slow_mps, 0, 0)}},
                                 {"strafe_right", {Vec3(-slow_mps, 0, 0)}},
                                 {"turn_left", {.turn_radps = turn_radps}},
                                 {"turn_right", {.turn_radps = -turn_radps}}});
  return motions;
}

absl::StatusOr<std::shared_ptr<const Rig>> WithoutVariety(const Rig& rig,
                                                          std::optional<float> idle) {
  RigSpec spec = rig.spec;
  spec.gait.idle = idle;
  spec.gait.variety = spec.gaze.idle_width_legs = spec.gaze.idle_height_legs = 0;
  FOOTFALL_ASSIGN_OR_RETURN(Rig repeating, RebuildRig(rig.skeleton, spec));
  return std::make_shared<const Rig>(std::move(repeating));
}

}  // namespace

// A slow walker still breathes and sways a little, in a cycle that is not its gait's.
absl::StatusOr<std::shared_ptr<const Rig>> RepeatingRig(const Rig& rig) {
  return WithoutVariety(rig, 0);
}

absl::StatusOr<GaitCycle> BakeCycle(const std::shared_ptr<const Rig>& rig, float scale,
                                    const SteadyMotion& motion, double rate_hz) {
  Treadmill mill(rig, scale, motion);
  FOOTFALL_RETURN_IF_ERROR(
      mill.Run(kSettlingBeats * mill.beat_s(), mill.beat_s() / kSettlingTicksPerBeat));
  const bool stands = Stands(motion);
  GaitCycle best;
  for (int take = 0; take < (stands ? 1 : kMostTakes); ++take) {
    double duration_s = kLifeCycleBeats * mill.beat_s();
    if (!stands) {
      FOOTFALL_ASSIGN_OR_RETURN(duration_s,
                                RunToMidStance(HindmostLeftLeg(rig->anatomy->metrics), mill));
    }
    FOOTFALL_ASSIGN_OR_RETURN(GaitCycle cycle, Record(duration_s, rate_hz, mill));
    // The first take only settles it to ticks of this length.
    if (take <= 1 || SeamOf(cycle.frames) < SeamOf(best.frames)) best = std::move(cycle);
    if (take > 0 && SeamOf(best.frames) < kUnseenSeamRad) break;
  }
  best.motion = motion;
  CloseSeam(best.frames);
  return best;
}

absl::StatusOr<std::vector<GaitCycle>> BakeCycles(const Rig& rig, float scale, double rate_hz) {
  if (rig.spec.legs.empty()) return FieldError("rig", "it has no legs, so it has no cycles");
  FOOTFALL_RETURN_IF_ERROR(
      InRange("scale", scale, kMinLegM / rig.leg_length, kMaxLegM / rig.leg_length));
  FOOTFALL_RETURN_IF_ERROR(InRange("rate_hz", rate_hz, 1.0, kMaxCycleRateHz));
  FOOTFALL_ASSIGN_OR_RETURN(const std::shared_ptr<const Rig> repeating, RepeatingRig(rig));
  FOOTFALL_ASSIGN_OR_RETURN(const std::shared_ptr<const Rig> idling,
                            WithoutVariety(rig, rig.spec.gait.idle));
  std::vector<GaitCycle> cycles;
  for (const auto& [name, motion] : ChooseMotions(repeating->anatomy->metrics, scale)) {
    absl::StatusOr<GaitCycle> cycle =
        BakeCycle(Stands(motion) ? idling : repeating, scale, motion, rate_hz);
    if (!cycle.ok()) return FieldError(name, cycle.status().message());
    cycles.push_back(*std::move(cycle));
    cycles.back().name = name;
  }
  return cycles;
}

}  // namespace footfall
