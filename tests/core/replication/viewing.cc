#include "tests/core/replication/viewing.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "core/history/blending.h"
#include "core/history/placing.h"
#include "core/local/asset_registry.h"
#include "core/replication/encoder.h"
#include "tests/scenario/measurement.h"

namespace footfall::scenario {
namespace {

Platform PlatformIn(const PosedTick& tick, PlatformId id) {
  const auto found = std::ranges::find(tick.platforms, id, &Platform::id);
  return found != tick.platforms.end() ? *found : Platform();
}

Pose InWorld(Pose pose, const PosedTick& tick) {
  pose.root = WorldRoot(pose.root, PlatformIn(tick, pose.root.platform));
  return pose;
}

std::vector<Point> JointsOf(const Pose& pose) {
  std::vector<Point> joints;
  for (const JointToWorld& joint : PlaceJoints(pose, Convention::kGltf)) {
    joints.emplace_back(joint.translation());
  }
  return joints;
}

bool IsLeftOut(const Joint& joint) {
  return joint.name == "root" || joint.name.starts_with("tail") || joint.name.starts_with("ear");
}

class Misses {
 public:
  void Add(double miss_m, const Pose& pose, int joint, double time_s) {
    misses_m_.push_back(miss_m);
    if (miss_m <= spread_.worst_m) return;
    spread_.worst_m = miss_m;
    spread_.worst_at =
        absl::StrCat(pose.rig->skeleton.joints[joint].name, " of ", pose.id, " at ", time_s, " s");
  }

  Errors::Spread Spread() {
    std::ranges::sort(misses_m_);
    if (!misses_m_.empty()) spread_.p99_m = misses_m_[misses_m_.size() * 99 / 100];
    return spread_;
  }

 private:
  std::vector<double> misses_m_;
  Errors::Spread spread_;
};

// The largest change of any joint's velocity in one frame, as a distance: a snap of d reads d.
Errors::Spread WorstSnap(const std::vector<TickResult>& frames, Seconds from) {
  Misses snaps;
  std::map<CreatureId, std::vector<std::vector<Point>>> paths;
  for (const TickResult& frame : frames) {
    if (frame.time_s < from.count()) continue;
    for (const Pose& pose : frame.poses) {
      std::vector<std::vector<Point>>& path = paths[pose.id];
      path.push_back(JointsOf(InWorld(pose, frame)));
      for (int joint = 0; path.size() > 2 && joint < pose.joint_count(); ++joint) {
        if (pose.rig->skeleton.joints[joint].name == "root") continue;
        const auto ago = [&](int count) { return path.end()[-1 - count][joint]; };
        snaps.Add((ago(0) - 2 * ago(1) + ago(2)).norm(), pose, joint, frame.time_s);
      }
    }
  }
  return snaps.Spread();
}

void RegisterAssets(const TickInputs& tick, AssetRegistry& assets, Follower& follower) {
  CreatureAssets found;
  for (const CreatureInput& input : tick.creatures) {
    for (const BaseClip& entry : input.base.value_or(BaseLayer()).clips)
      found.clips.push_back(entry.clip);
    for (const Action& action : input.actions) {
      if (action.clip) found.clips.push_back(action.clip);
    }
  }
  for (const Spawn& spawn : tick.spawns) {
    assets.Register({spawn.rig});
    follower.Register({spawn.rig});
  }
  if (found.clips.empty()) return;
  found.rig = assets.rigs().front();
  follower.Register(found);
}

}  // namespace

Viewing View(const Recording& recording, const Viewer& viewer) {
  Viewing viewing;
  World world;
  TickOutputs outputs;
  AssetRegistry assets(Convention::kGltf);
  ReplicationEncoder encoder;
  Replicator replicator;
  Follower follower;
  Network down(viewer.faults, 0);
  Network up(viewer.faults, 1);
  EXPECT_EQ(replicator.SetOptions(viewer.options), absl::OkStatus());
  const Seconds frame = 1s / viewer.frames_per_s;
  Seconds frame_end = viewer.joins + frame * 0.37;  // Not in step with the ticks.
  for (const TickInputs& tick : recording.ticks) {
    RegisterAssets(tick, assets, follower);
    StepOrThrow(world, tick, outputs);
    assets.Read(outputs, world.platforms(), viewing.truth.emplace_back());
    const Seconds now(world.time_s());

    for (; frame_end < now; frame_end += frame) {
      for (std::string& packet : down.Receive(frame_end)) {
        if (viewer.on_packet) viewer.on_packet(frame_end, packet, follower);
        if (packet.empty()) continue;
        EXPECT_EQ(follower.Receive(packet), absl::OkStatus());
      }
      if (const std::string reply = follower.Acknowledge(); !reply.empty()) {
        viewing.acknowledgements.push_back({frame_end, reply});
        up.Send(frame_end, reply);
      }
      TickResult& shown = viewing.shown.emplace_back();
      EXPECT_EQ(follower.Step(frame.count(), shown), absl::OkStatus());
      for (const Failure& failure : shown.failures) ADD_FAILURE() << failure.status;
    }

    const std::shared_ptr<const ReplicationFrame> encoded = encoder.Encode(world, outputs);
    if (now < viewer.joins) continue;
    for (std::string& reply : up.Receive(now)) {
      if (viewer.on_acknowledgement) viewer.on_acknowledgement(reply);
      EXPECT_EQ(replicator.Receive(reply), absl::OkStatus());
    }
    if (viewer.on_tick) viewer.on_tick(world, replicator);
    for (const std::string& packet : replicator.Write(*encoded)) {
      viewing.packets.push_back({now, packet});
      down.Send(now, packet);
    }
  }
  return viewing;
}

std::optional<Pose> Viewing::TruthAt(CreatureId id, double time_s) const {
  const auto after = std::ranges::lower_bound(truth, time_s, {}, &TickResult::time_s);
  if (after == truth.begin() || after == truth.end()) return std::nullopt;
  const TickResult& before = after[-1];
  if (before.Find(id) == nullptr || after->Find(id) == nullptr) return std::nullopt;
  const auto share = static_cast<float>((time_s - before.time_s) / (after->time_s - before.time_s));
  Pose pose = Blend(InWorld(*before.Find(id), before), InWorld(*after->Find(id), *after), share);
  pose.planted_legs &= before.Find(id)->planted_legs & after->Find(id)->planted_legs;
  return pose;
}

Errors ErrorsOf(const Viewing& viewing, Seconds from, Seconds to, CreatureId id) {
  Misses feet;
  Misses joints;
  size_t compared = 0;
  for (const TickResult& frame : viewing.shown) {
    if (frame.time_s < from.count() || frame.time_s > to.count()) continue;
    for (const Pose& shown : frame.poses) {
      if (id != 0 && shown.id != id) continue;
      const std::optional<Pose> truth = viewing.TruthAt(shown.id, frame.time_s);
      if (!truth) continue;
      ++compared;
      const std::vector<Point> wanted = JointsOf(*truth);
      const std::vector<Point> seen = JointsOf(InWorld(shown, frame));
      const auto add = [&](Misses& misses, int joint) {
        misses.Add((seen[joint] - wanted[joint]).norm(), shown, joint, frame.time_s);
      };
      for (int joint = 0; joint < shown.joint_count(); ++joint) {
        if (!IsLeftOut(shown.rig->skeleton.joints[joint])) add(joints, joint);
      }
      for (size_t leg = 0; leg < shown.rig->soles.size(); ++leg) {
        if ((truth->planted_legs >> leg & 1) != 0) add(feet, shown.rig->soles[leg].toe_joint);
      }
    }
  }
  EXPECT_GT(compared, 0) << "nothing was shown";
  return {feet.Spread(), joints.Spread()};
}

void ExpectMatches(const Errors& errors) {
  EXPECT_LT(errors.planted_feet.p99_m, 5_mm) << "worst: " << errors.planted_feet.worst_at;
  EXPECT_LT(errors.joints.p99_m, 20_mm) << "worst: " << errors.joints.worst_at;
}

void ExpectNoPop(const Viewing& viewing, Seconds from) {
  const Errors::Spread snaps = WorstSnap(viewing.shown, from);
  EXPECT_LT(snaps.worst_m, 1.5 * WorstSnap(viewing.truth, from).worst_m + 10_mm) << snaps.worst_at;
}

void ExpectSameEvents(const Viewing& viewing, Seconds from, Seconds to) {
  constexpr Seconds kSlack = 0.04s;
  const auto count_like = [&](const Event& event, const std::vector<Event>& among) {
    return std::ranges::count_if(among, [&](const Event& other) {
      const bool same_place =
          event.type == EventType::kLift || (other.position_m - event.position_m).norm() < 0.2;
      return std::tie(other.creature, other.type, other.leg, other.marker, other.target) ==
                 std::tie(event.creature, event.type, event.leg, event.marker, event.target) &&
             std::abs(other.time_s - event.time_s) < kSlack.count() && same_place;
    });
  };
  const auto expect_each_in = [&](const auto& frames, const auto& others, const char* fault) {
    const std::vector<Event> events = EventsOf(frames, from, to);
    const std::vector<Event> among = EventsOf(others, from - kSlack, to + kSlack);
    EXPECT_FALSE(events.empty());
    for (const Event& event : events) {
      EXPECT_EQ(count_like(event, among), 1)
          << fault << ", of " << event.creature << ": " << testing::PrintToString(event);
    }
  };
  expect_each_in(viewing.truth, viewing.shown, "not told once");
  expect_each_in(viewing.shown, viewing.truth, "made up");
}

const TickResult& ShownAt(const Viewing& viewing, Seconds time) {
  return viewing.shown.at(
      std::ranges::lower_bound(viewing.shown, time.count(), {}, &TickResult::time_s) -
      viewing.shown.begin());
}

int CountOf(const Viewing& viewing, replication::Kind kind, Seconds from, Seconds to) {
  int count = 0;
  replication::Packet packet;
  for (const Sent& sent : viewing.packets) {
    if (sent.time <= from || sent.time > to) continue;
    EXPECT_EQ(replication::ReadPacket(sent.bytes, packet), absl::OkStatus());
    count +=
        static_cast<int>(std::ranges::count(packet.records, kind, &replication::WireRecord::kind));
  }
  return count;
}

std::vector<Event> EventsOf(const std::vector<TickResult>& frames, Seconds from, Seconds to) {
  std::vector<Event> events;
  for (const TickResult& frame : frames) {
    for (const Event& event : frame.events) {
      if (event.time_s > from.count() && event.time_s <= to.count() &&
          event.type != EventType::kGaze) {
        events.push_back(event);
      }
    }
  }
  return events;
}

}  // namespace footfall::scenario
