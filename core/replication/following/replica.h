// All that a follower knows of one creature, from when it comes into view until it leaves.
#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "core/boxed.h"
#include "core/replication/following/input_followers.h"
#include "core/replication/following/pose_follower.h"
#include "core/replication/following/step_follower.h"
#include "core/replication/following/trunk_follower.h"

namespace footfall::replication {

class Replica {
 public:
  // With `by_poses`, its authority has another simulation, whose plans are of no use.
  Replica(Stamp first_heard, bool by_poses) : heard(first_heard), by_poses_(by_poses) {}

  // Nothing while it lacks its first records, its rig or its platform.
  std::optional<Spawn> Appearance(double now_s, const Platforms& platforms,
                                  const AssetRegistry& assets);

  // Comes before the creature's tick.
  void Feed(const Following& following);

  // Comes after it. `own` are the events that the creature made by itself.
  void Report(double now_s, std::span<const Event> own, CreaturePose& pose,
              std::vector<Event>& events);

  // Of a rig or a clip, once.
  std::optional<Failure> TakeFailure();

  FOOTFALL_ALWAYS_INLINE void PrefetchDue(double now_s) const { inbox.PrefetchDue(now_s); }
  FOOTFALL_ALWAYS_INLINE void PrefetchForReport() const { PrefetchBetween(id, root_); }

  Inbox inbox;
  CreatureId id = 0;  // Once it is known.
  const Stamp heard;
  double gone_s = std::numeric_limits<double>::infinity();

 private:
  Inbox::Retry Take(const Received& received, const Following& following);
  Inbox::Retry TakeRoot(const Received& received, const Following& following);
  void TakeEvent(const Received& received, const Following& following);
  Inbox::Retry WaitIfFailed(const absl::Status& status, double now_s);

  const bool by_poses_;
  bool improvises_ = false;
  bool has_failed_ = false;
  absl::Status failure_;
  EventQueue events_;
  Boxed<PoseFollower> poses_;
  std::array<float, kMaxLegs> impacts_mps_ = {};  // Of each foot, when it last landed here.
  RootFollower root_;
  StepFollower steps_;
  TrunkFollower trunk_;
  Boxed<ClipsFollower> clips_;
};

}  // namespace footfall::replication
