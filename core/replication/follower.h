// Shows the creatures that a `Replicator` sends, at the viewer's own frame rate. It works out their
// joints from their roots and plans, so it needs no ground. It is close to the authority, and does
// not have the same bits.
//
//   for (std::string_view packet : Received()) follower.Receive(packet).IgnoreError();
//   if (const std::string reply = follower.Acknowledge(); !reply.empty()) Send(server, reply);
//   follower.Step(frame_s, shown);
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "core/creature_file/creature_assets.h"
#include "core/local/tick_result.h"
#include "core/math/convention.h"
#include "core/skeleton/clip_source.h"
#include "core/world/world.h"

namespace footfall {

struct FollowerOptions {
  Convention convention = Convention::kGltf;
  // How far behind the newest packet it plays, from 0 to 1. It should cover the time between two
  // packets, and the network's jitter. With a round trip more, it hides losses too.
  float delay_s = 0.1f;
};

absl::Status CheckOptions(const FollowerOptions& options);

// It belongs to the first replicator that it hears. One thread at a time may use it.
class Follower {
 public:
  explicit Follower(const FollowerOptions& options = {});
  Follower(Follower&& other) noexcept;
  Follower& operator=(Follower&& other) noexcept;
  ~Follower();

  // From the same sources as the authority's, at any time. A creature waits for its rig, and an
  // action for its clip, and a failure says which is missing.
  absl::StatusOr<std::shared_ptr<const Rig>> RegisterRig(const Skeleton& skeleton,
                                                         const RigSpec& spec = {});
  absl::StatusOr<std::shared_ptr<const Clip>> RegisterClip(const Rig& rig,
                                                           const ClipSource& source);
  CreatureAssets Register(const CreatureAssets& built);  // As `LoadCreatureFile` gives them.

  // Takes a rig or a clip as `Watch` sends it. Gives it as `LoadCreatureFile` would.
  absl::StatusOr<CreatureAssets> RegisterAsset(std::string_view bytes);

  // In any order. One that is cut or damaged is DATA_LOSS, and one from another replicator or of
  // another format is FAILED_PRECONDITION. An error changes nothing.
  absl::Status Receive(std::string_view packet);

  // For the replicator's `Receive`. It is empty if no packet has come since the last call.
  std::string Acknowledge();

  // For a new connection: the next packet may be from any replicator. Until its creatures have
  // come, the old ones stay. Rigs and clips are kept.
  void Reset();

  // Moves on by one frame, from 0 to `kMaxTickS`. `shown` gets the poses, the platforms under them,
  // the events, the failures, and any state that has come whole. Its `time_s` is on the authority's
  // clock, and is the time to rewind a shot to.
  absl::Status Step(double dt_s, TickResult& shown, ParallelFor parallel_for = RunSerially);

  // The same, without copying the poses out. These are in the core's convention.
  absl::Status Step(double dt_s, ParallelFor parallel_for = RunSerially);
  const TickOutputs& outputs() const;
  std::span<const Platform> platforms() const;
  std::span<const CreatureState> states() const;

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace footfall
