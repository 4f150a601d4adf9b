#include "core/capi/tick_lists.h"

namespace footfall::capi {
namespace {

static_assert(static_cast<int>(EventType::kActionEnd) == FOOTFALL_EVENT_ACTION_END);
static_assert(static_cast<int>(GazeReason::kForced) == FOOTFALL_GAZE_FORCED);

FootfallEvent DescribeEvent(const Event& event) {
  return {.type = static_cast<FootfallEventType>(event.type),
          .creature = event.creature,
          .time_s = event.time_s,
          .position_m = ToC(event.position_m),
          .normal = ToC(event.normal),
          .yaw_rad = event.yaw_rad,
          .platform = event.platform,
          .surface = event.surface,
          .leg = event.leg,
          .arm = event.arm,
          .impact_speed_mps = event.impact_speed_mps,
          .lands_in_s = event.lands_in_s,
          .target = event.target,
          .target_kind = event.target_kind,
          .reason = static_cast<FootfallGazeReason>(event.reason),
          .impulse_ns = ToC(event.impulse_ns),
          .slot = event.slot,
          .marker = event.marker,
          .guessed = event.guessed};
}

}  // namespace

absl::Status CheckItemSizes(const FootfallTick& tick) {
  FOOTFALL_RETURN_IF_ERROR(CheckSize<FootfallPose>("tick.poses", tick.pose_size));
  FOOTFALL_RETURN_IF_ERROR(CheckSize<FootfallEvent>("tick.events", tick.event_size));
  FOOTFALL_RETURN_IF_ERROR(CheckSize<FootfallProbe>("tick.probes", tick.probe_size));
  FOOTFALL_RETURN_IF_ERROR(CheckSize<FootfallControlResult>("tick.controls", tick.control_size));
  FOOTFALL_RETURN_IF_ERROR(
      CheckSize<FootfallRootMotion>("tick.root_motions", tick.root_motion_size));
  return CheckSize<FootfallFailure>("tick.failures", tick.failure_size);
}

void TickLists::Set(std::span<const Event> events, FootfallTick& tick) {
  tick.event_count = static_cast<int32_t>(events.size());
  tick.events = events_.Fill(tick.event_size, events, [this](const Event& event) {
    return DescribeEvent(FromCore(convention_, event));
  });
}

void TickLists::Set(std::span<const Probe> probes, FootfallTick& tick) {
  tick.probe_count = static_cast<int32_t>(probes.size());
  tick.probes = probes_.Fill(tick.probe_size, probes, [this](const Probe& probe) {
    return ToC(FromCore(convention_, probe));
  });
}

void TickLists::Set(std::span<const ControlResult> results, FootfallTick& tick) {
  tick.control_count = static_cast<int32_t>(results.size());
  tick.controls = controls_.Fill(tick.control_size, results, [this](const ControlResult& solved) {
    const ControlResult result = FromCore(convention_, solved);
    return FootfallControlResult{
        .control = result.control, .creature = result.creature, .missed_by_m = result.missed_by_m};
  });
}

void TickLists::Set(std::span<const RootMotion> motions, FootfallTick& tick) {
  tick.root_motion_count = static_cast<int32_t>(motions.size());
  tick.root_motions =
      root_motions_.Fill(tick.root_motion_size, motions, [this](const RootMotion& played) {
        const RootMotion motion = FromCore(convention_, played);
        return FootfallRootMotion{.slot = motion.slot,
                                  .creature = motion.creature,
                                  .shift_m = ToC(motion.shift_m),
                                  .yaw_rad = motion.yaw_rad};
      });
}

void TickLists::Set(std::span<const Failure> failures, FootfallTick& tick) {
  messages_.clear();
  messages_.reserve(failures.size());  // So that none moves.
  tick.failure_count = static_cast<int32_t>(failures.size());
  tick.failures = failures_.Fill(tick.failure_size, failures, [this](const Failure& failure) {
    return FootfallFailure{.status = ToC(failure.status.code()),
                           .creature = failure.creature,
                           .message = messages_.emplace_back(failure.status.message()).c_str()};
  });
}

absl::Status TickLists::Verdict() const {
  if (messages_.empty()) return absl::OkStatus();
  if (messages_.size() == 1) return {kInputsRefused, messages_[0]};
  return {kInputsRefused, absl::StrCat(messages_[0], " (and ", messages_.size() - 1, " more)")};
}

}  // namespace footfall::capi
