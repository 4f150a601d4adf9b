// Soldiers on patrol, and a player across the network who shoots at them. The game moves each
// soldier's root, and Footfall says where the limbs are.
#pragma once

#include <memory>
#include <ostream>

#include "absl/status/statusor.h"
#include "client/sdk/driver.h"
#include "client/sdk/replication.h"
#include "connection.h"
#include "level.h"
#include "shot.h"

namespace example {

inline constexpr double kFrameS = 1.0 / 60;

class Game {
 public:
  // `driver` must outlive it.
  Game(footfall::Driver& driver, std::shared_ptr<const footfall::Rig> soldier,
       Connection connection);

  // One frame, which never waits for Footfall. An error is final.
  absl::Status Frame();

  void Report(std::ostream& out) const;

 private:
  absl::Status TakeResults();
  void OnFootstep(const footfall::Event& step);

  absl::Status ReadMessages();
  absl::Status OnShot(const Shot& shot);
  absl::StatusOr<bool> HitsHead(const Shot& shot, double time_s) const;

  absl::Status SubmitRoots();
  footfall::Root PatrolRoot(footfall::CreatureId id, double time_s) const;

  footfall::Driver& driver_;
  const std::shared_ptr<const footfall::Rig> soldier_;
  const int head_;
  const Level level_;
  int frame_ = 0;
  // A game has these two for each player.
  Connection connection_;
  footfall::Replicator replicator_;

  struct {
    int steps = 0;
    int steps_on_stone = 0;
    double off_ground_m = 0;  // The sum over all steps.
    size_t bytes_sent = 0;
    int shots = 0;
    int headshots = 0;
    int headshots_without_rewinding = 0;
  } tally_;
};

}  // namespace example
