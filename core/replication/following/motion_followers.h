// Each of these extrapolates its last record, and eases away the step from one to the next.
#pragma once

#include "core/replication/following/following.h"
#include "core/replication/format/motion_records.h"

namespace footfall::replication {

class RootFollower {
 public:
  Inbox::Retry Take(const Received& received, const Following& following);

  // Draws the root towards that of a pose, which it had at `time_s`. That holds for one frame.
  void KeepTo(const Root& root, double time_s);

  void Move(const Following& following);

  bool posed() const { return record_.posed; }

 private:
  Root At(double time_s) const { return record_.At(static_cast<float>(time_s - time_s_)); }
  Vec3 VelocityAt(double time_s) const;

  RootRecord record_;
  double time_s_ = 0;
  Spring<Vec3> shift_m_;  // From the record to what is shown, in the platform's axes.
  Spring<float> turn_rad_;
  Vec3 kept_shift_m_ = Vec3::Zero();
  float kept_turn_rad_ = 0;
  bool known_ = false;
};

class PlatformFollower {
 public:
  // Nothing until its first record is due.
  std::optional<Platform> Move(double now_s, float dt_s);

  Inbox inbox;

 private:
  std::optional<PlatformRecord> record_;
  double time_s_ = 0;
  Spring<Vec3> shift_m_;
  Spring<Vec3> turn_rad_;
};

}  // namespace footfall::replication
