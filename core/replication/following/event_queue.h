// Tells each of a creature's events once, at its time or as soon after as it has come.
#pragma once

#include <limits>
#include <vector>

#include "core/replication/following/inbox.h"
#include "core/world/outputs.h"

namespace footfall::replication {

class EventQueue {
 public:
  // Names an event in every record that tells of it.
  struct Key {
    bool operator==(const Key&) const = default;

    Stamp stamp = 0;
    int serial = 0;
  };

  // A newer record may move an event, or take it back.
  void Expect(const Key& key, const Version& version, const Event& event, bool happens = true);

  // Those that happened before are not told.
  void StartAt(double time_s) { from_s_ = time_s; }
  void SkipStepsUntil(double time_s) { steps_from_s_ = time_s; }

  void TakeDue(double now_s, std::vector<Event>& events);

 private:
  struct Expected {
    Key key;
    Version version;
    bool happens;
    Event event;
  };

  double next_s_ = std::numeric_limits<double>::infinity();
  double from_s_ = 0;
  double steps_from_s_ = -1;
  Stamp newest_told_ = -1;
  std::vector<Expected> expected_;
  std::vector<Key> told_;
};

}  // namespace footfall::replication
