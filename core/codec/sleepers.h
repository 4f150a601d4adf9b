// A joint that idles is asleep, and has no track, until a pose moves it.
#pragma once

#include <vector>

#include "core/world/outputs.h"

namespace footfall::codec {

// So long at rest puts a joint back to sleep. One that flickers would cost a key each time.
inline constexpr int kFramesUntilSleep = 128;

class Sleepers {
 public:
  explicit Sleepers(const Rig& rig);

  // Returns whether any joint has woken or gone to sleep.
  bool Watch(const CreaturePose& pose);

  // In rising order.
  std::vector<int> awake() const;

 private:
  struct Idler {
    int joint = kNoJoint;
    int frames_left = 0;  // Zero while it sleeps.
  };

  std::vector<Idler> idlers_;
};

}  // namespace footfall::codec
