// The lists of a FootfallTick, in memory that the next tick takes over.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/capi/poses.h"

namespace footfall::capi {

absl::Status CheckItemSizes(const FootfallTick& tick);

// Each takes items in the core's convention, and points `tick` at them in the caller's.
class TickLists {
 public:
  explicit TickLists(Convention convention) : convention_(convention) {}

  void SetPoses(const auto& poses, FootfallTick& tick) {
    ListPoses(poses, convention_, poses_, tick);
  }
  void Set(std::span<const Event> events, FootfallTick& tick);
  void Set(std::span<const Probe> probes, FootfallTick& tick);
  void Set(std::span<const ControlResult> results, FootfallTick& tick);
  void Set(std::span<const RootMotion> motions, FootfallTick& tick);
  void Set(std::span<const Failure> failures, FootfallTick& tick);

  // Of the failures that were last set.
  absl::Status Verdict() const;

 private:
  Convention convention_;
  OutputList<FootfallPose> poses_;
  OutputList<FootfallEvent> events_;
  OutputList<FootfallProbe> probes_;
  OutputList<FootfallControlResult> controls_;
  OutputList<FootfallRootMotion> root_motions_;
  OutputList<FootfallFailure> failures_;
  std::vector<std::string> messages_;
};

}  // namespace footfall::capi
