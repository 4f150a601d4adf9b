// Plays a recording in a world, and has one viewer follow it over a network.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "client/cli/scene/network.h"
#include "core/replication/follower.h"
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

  // Of packets and acknowledgements, for each creature and each thirtieth of a second.
  double BytesPerFrame(Seconds from, Seconds to) const;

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

// The largest change of any joint's velocity in one frame, as a distance: a snap of d reads d.
double WorstSnap(const std::vector<TickResult>& frames, Seconds from);

std::vector<Event> EventsOf(const std::vector<TickResult>& frames, Seconds from, Seconds to);

}  // namespace footfall::scenario
