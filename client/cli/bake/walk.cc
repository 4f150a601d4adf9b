#include "client/cli/bake/walk.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <span>
#include <utility>

#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"
#include "client/cli/endpoint.h"
#include "client/cli/stop_signal.h"
#include "client/cli/terminal.h"
#include "core/field_errors.h"
#include "core/local/grounded_world.h"
#include "core/simulation/checks/check_ahead.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

constexpr double kSettleS = 1.5;
constexpr CreatureId kWalkerId = 1;
constexpr double kCatchUpS = 0.5;    // In which a steered body means to be back on its course.
constexpr double kCueSlackS = 1e-6;  // A time with six decimals still means its frame.

// A game's collision world, a few ticks away.
class LateGround {
 public:
  LateGround(std::unique_ptr<Ground> ground, int delay_ticks)
      : ground_(std::move(ground)), in_flight_(delay_ticks) {}

  // Takes one tick's probes, and gives the samples for the next tick.
  std::vector<Sample> Exchange(const std::vector<Probe>& probes) {
    CastOnGround(*ground_, probes, in_flight_.emplace_back());
    std::vector<Sample> due = std::move(in_flight_.front());
    in_flight_.pop_front();
    return due;
  }

 private:
  std::unique_ptr<Ground> ground_;
  std::deque<std::vector<Sample>> in_flight_;
};

absl::Status CheckClipSize(size_t frames, const Rig& rig) {
  const size_t bytes = frames * rig.skeleton.size() * kFloatsPerJoint * sizeof(float);
  if (bytes <= kMaxClipBytes) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrFormat(
      "%d frames of %d joints would take %d MiB, but the limit is %d; lower --rate or shorten the "
      "route",
      frames, rig.skeleton.size(), bytes >> 20, kMaxClipBytes >> 20));
}

// Gives the ground to the world, unless it is to stay here.
absl::StatusOr<std::optional<LateGround>> PlaceGround(const Client& client,
                                                      const std::string& world,
                                                      const Course& course,
                                                      std::optional<int> probe_delay) {
  if (!course.ground) return std::nullopt;
  if (!probe_delay) {
    FOOTFALL_RETURN_IF_ERROR(client.UploadGround(world, {&*course.ground, 1}));
    return std::nullopt;
  }
  FOOTFALL_ASSIGN_OR_RETURN(std::unique_ptr<Ground> ground, BuildGround(*course.ground));
  return LateGround(std::move(ground), *probe_delay);
}

// For a tick in which the course goes from `from` to `to`.
TickInputs WalkerInputs(const WalkSettings& settings, const Root& from, const Root& to,
                        const TickResult& last) {
  TickInputs inputs{.dt_s = 1 / settings.rate_hz, .creatures = {{.id = kWalkerId}}};
  CreatureInput& input = inputs.creatures.front();
  if (last.poses.empty()) {
    inputs.spawns = {{kWalkerId, settings.rig, to, settings.scale, settings.mode}};
    input.look_at = LookAt{settings.look_at_m};
    input.base = settings.base;
  } else if (settings.mode == BodyMode::kSteered) {
    const Root& own = last.poses.front().root;
    const Point velocity_mps = own.tilt.conjugate().cast<double>() *
                               ((to.position_m - from.position_m) * settings.rate_hz +
                                (from.position_m - own.position_m) / kCatchUpS);
    const Point level_mps(velocity_mps.x(), 0, velocity_mps.z());
    const double speed_mps = std::min<double>(level_mps.norm(), kMaxSpeedMps);
    input.intent = {(speed_mps * level_mps.normalized()).cast<float>(), to.yaw_rad};
  }
  if (settings.mode == BodyMode::kPlaced) input.root = to;
  return inputs;
}

// Feet reach round the corners of a course whose tilt changes, and a steered body holds on to any.
bool Clings(const Course& course, const WalkSettings& settings) {
  const Quat first = course.roots.front().tilt;
  const auto needs_it = [&](const Root& root) {
    return settings.mode == BodyMode::kSteered ? root.tilted() : !root.tilt.isApprox(first);
  };
  return std::ranges::any_of(course.roots, needs_it) &&
         CheckHeldInputs({.clings = true}, *settings.rig, settings.mode).ok();
}

absl::Status CheckCueTimes(std::span<const ControlCue> cues, double end_s) {
  for (const ControlCue& cue : cues) {
    if (cue.time_s >= -kSettleS && cue.time_s <= end_s + kCueSlackS) continue;
    return FieldError(cue.source, "time: ", cue.time_s, " is not from ", -kSettleS, " to ", end_s,
                      ", where the clip ends");
  }
  return absl::OkStatus();
}

// Takes those that are due off `waiting`, and adds them to the tick after the walker's own input.
std::span<const ControlCue> AddDueCues(std::span<const ControlCue>& waiting, double time_s,
                                       TickInputs& inputs) {
  const std::span<const ControlCue> due(
      waiting.begin(),
      std::ranges::upper_bound(waiting, time_s + kCueSlackS, {}, &ControlCue::time_s));
  waiting = waiting.subspan(due.size());
  for (const ControlCue& cue : due) inputs.creatures.emplace_back(cue.input).id = kWalkerId;
  return due;
}

// The world names an input of the tick, and the animator knows a line of the file.
absl::Status CheckCuesTaken(const TickResult& result, std::span<const ControlCue> cues) {
  if (result.failures.empty()) return absl::OkStatus();
  absl::string_view fault = result.failures.front().status.message();
  for (size_t i = 0; i < cues.size(); ++i) {
    if (absl::ConsumePrefix(&fault, absl::StrCat("creatures[", i + 1, "].")))
      return FieldError(cues[i].source, fault);
  }
  return absl::OkStatus();
}

absl::Status CheckWalker(const TickResult& result, const Rig& rig, double time_s) {
  if (!result.failures.empty()) {
    return absl::InvalidArgumentError(absl::StrFormat("at %.3f s: %s", std::max(time_s, 0.0),
                                                      result.failures.front().status.message()));
  }
  if (result.poses.size() != 1 || result.poses.front().joint_count() != rig.skeleton.size()) {
    return absl::InternalError("the server did not send the creature's pose");
  }
  return absl::OkStatus();
}

// The clip opens with the gaze and the touches that began while the creature settled, and last.
void KeepOpeningEvents(const TickResult& result, std::vector<Event>& opening) {
  for (Event event : result.events) {
    if (event.type != EventType::kGaze && event.arm < 0) continue;
    std::erase_if(opening, [&](const Event& older) { return older.arm == event.arm; });
    event.time_s = 0;
    if (event.type != EventType::kRelease) opening.push_back(event);
  }
}

void RecordFrame(TickResult& result, double time_s, Walk& walk) {
  Pose& pose = result.poses.front();
  walk.clip.frames.push_back({.time_s = time_s,
                              .root_position_m = pose.root.position_m,
                              .root_yaw_rad = pose.root.yaw_rad,
                              .joints = std::move(pose.joints),
                              .scales = std::move(pose.scales),
                              .root_tilt = pose.root.tilt});
  for (const ControlResult& held : result.controls) {
    float& least_m = walk.least_misses_m.try_emplace(held.control, held.missed_by_m).first->second;
    least_m = std::min(least_m, held.missed_by_m);
  }
  if (time_s == 0) return;  // This tick's events came before the clip's start.
  for (Event event : result.events) {
    event.time_s += time_s - result.time_s;
    walk.events.push_back(event);
  }
}

}  // namespace

absl::StatusOr<Walk> WalkCourse(const Client& client, const Course& course,
                                const WalkSettings& settings) {
  FOOTFALL_RETURN_IF_ERROR(CheckClipSize(course.roots.size(), *settings.rig));
  const int frames = static_cast<int>(course.roots.size());
  FOOTFALL_RETURN_IF_ERROR(CheckCueTimes(settings.cues, (frames - 1) / settings.rate_hz));
  const StopSignal stop;  // So that an interrupted walk leaves no world behind in a shared server.
  FOOTFALL_ASSIGN_OR_RETURN(const auto world, ScratchWorld::Create(client, "bake"));
  FOOTFALL_ASSIGN_OR_RETURN(std::optional<LateGround> late_ground,
                            PlaceGround(client, world->name(), course, settings.probe_delay));
  FOOTFALL_ASSIGN_OR_RETURN(TickStream stream, client.Drive(world->name()));

  Walk walk{.clip = {.rest_pose = settings.rig->rest_pose,
                     .scaled_joints = settings.rig->scaled_joints,
                     .scale = settings.scale}};
  const int first_frame = -static_cast<int>(std::ceil(kSettleS * settings.rate_hz));
  std::span<const ControlCue> waiting_cues = settings.cues;
  Progress progress("frames", frames);
  TickResult result;
  for (int frame = first_frame; frame < frames; ++frame) {
    FOOTFALL_RETURN_IF_ERROR(stop.status());
    TickInputs inputs = WalkerInputs(settings, course.roots[std::max(frame - 1, 0)],
                                     course.roots[std::max(frame, 0)], result);
    if (frame == first_frame && Clings(course, settings)) inputs.creatures.front().clings = true;
    if (late_ground) inputs.samples = late_ground->Exchange(result.probes);
    const double time_s = frame / settings.rate_hz;
    const std::span<const ControlCue> cues = AddDueCues(waiting_cues, time_s, inputs);
    FOOTFALL_RETURN_IF_ERROR(stream.Tick(inputs, result));
    FOOTFALL_RETURN_IF_ERROR(CheckCuesTaken(result, cues));
    FOOTFALL_RETURN_IF_ERROR(CheckWalker(result, *settings.rig, time_s));
    if (frame <= 0) KeepOpeningEvents(result, walk.events);
    if (frame >= 0) RecordFrame(result, time_s, walk);
    progress.Update(std::max(frame, 0));
  }
  return walk;
}

}  // namespace footfall
