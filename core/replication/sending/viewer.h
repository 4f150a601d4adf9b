// What one viewer has in view, under which handles, and in how much detail.
#pragma once

#include <deque>
#include <map>
#include <utility>
#include <vector>

#include "core/codec/interest.h"
#include "core/replication/sending/delivery.h"

namespace footfall::replication {

struct Viewed {
  uint64_t id = 0;
  uint64_t birth = 0;
  uint32_t handle = 0;
  Audience audience = 0;  // None until it has been given its share of the rate.
  bool switched = false;  // It has yet to be told of that.
  float distance_m = 0;
  Stamp served = 0;  // When it last needed nothing.
  Delivery delivery;
  const Subject* subject = nullptr;  // In the frame of the last `Look`.
};

// A subject that has left the view, until the viewer is known to have heard of that.
struct Gone {
  Stamp stamp = 0;
  bool due = true;
};

class Viewer {
 public:
  // The interest is in the core's convention, and its creatures are in order.
  void Look(const ReplicationFrame& frame, const Interest& interest);

  // Gives plans to as many of the nearest creatures as the rate has room for.
  void ShareRate(double bytes_per_s, bool simulates, Stamp now);

  // Null if it has left since it had that handle.
  Viewed* Find(uint64_t id, uint32_t handle);

  void SettleGone(uint32_t handle, bool arrived, Stamp now);

  std::vector<Viewed> creatures;  // Each ordered by id.
  std::vector<Viewed> platforms;
  std::map<uint32_t, Gone> gone;  // By handle.

 private:
  void Update(std::vector<Viewed>& list, const std::vector<Subject>& subjects, Stamp now,
              const auto& distance_to);

  std::vector<Viewed> before_;
  std::vector<uint32_t> ridden_;
  std::deque<std::pair<uint32_t, Stamp>> resting_;  // Handles, and since when they are free.
  uint32_t handles_ = 0;
  bool has_newcomers_ = false;
  Stamp shared_ = 0;
};

}  // namespace footfall::replication
