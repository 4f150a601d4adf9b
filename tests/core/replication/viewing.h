// Plays a recording in a world, and has one viewer follow it over a network.
#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "client/cli/scene/network.h"
#include "core/replication/follower.h"
#include "core/replication/format/packet.h"
#include "core/replication/replicator.h"
#include "tests/scenario/play.h"

namespace footfall::scenario {

inline constexpr NetworkFaults kBadNetwork = {
    .delay = 0.05s, .jitter = 0.04s, .lost_share = 0.1, .burst_packets = 3, .doubled_share = 0.05};

struct Viewer {
  NetworkFaults faults;
  double frames_per_s = 60;
  Seconds joins = 0s;
  ReplicatorOptions options;
  // Each may look at, change or empty the bytes.
  std::function<void(Seconds, std::string& packet, Follower&)> on_packet;
  std::function<void(std::string& acknowledgement)> on_acknowledgement;
  std::function<void(const World&, Replicator&)> on_tick;
};

struct Sent {
  Seconds time;
  std::string bytes;
};

struct Viewing {
  // The pose that the authority's hit tests use at that time, with its root in the world.
  std::optional<Pose> TruthAt(CreatureId id, double time_s) const;

  std::vector<TickResult> truth;  // One for each tick.
  std::vector<TickResult> shown;  // One for each frame.
  std::vector<Sent> packets;
  std::vector<Sent> acknowledgements;
};

Viewing View(const Recording& recording, const Viewer& viewer = {});

// How far a follower's joints are from the authority's, in the world. Tails, ears and the
// joint that lies on the root are left out.
struct Errors {
  struct Spread {
    double p99_m = 0;
    double worst_m = 0;
    std::string worst_at;
  };

  Spread planted_feet;
  Spread joints;
};

// Of one creature, or with zero of all.
Errors ErrorsOf(const Viewing& viewing, Seconds from, Seconds to = kForever, CreatureId id = 0);
void ExpectMatches(const Errors& errors);

// No joint snaps by much more than the authority's own do. It needs frames as long as ticks.
void ExpectNoPop(const Viewing& viewing, Seconds from = 0.7s);

// The follower tells each of the authority's events between those times once, and no other.
void ExpectSameEvents(const Viewing& viewing, Seconds from, Seconds to);

// The first frame that shows that time, or a later one.
const TickResult& ShownAt(const Viewing& viewing, Seconds time);

// Of the records that were sent between those times.
int CountOf(const Viewing& viewing, replication::Kind kind, Seconds from = 0s,
            Seconds to = kForever);

// Without those of gazes, which are not sent.
std::vector<Event> EventsOf(const std::vector<TickResult>& frames, Seconds from, Seconds to);

}  // namespace footfall::scenario
