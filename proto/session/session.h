// Turns a tick request into its reply. It knows no transport, so a server and a replay share it.
// One thread at a time may use a session.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/local/grounded_world.h"
#include "core/replication/encoder.h"
#include "footfall/v1/tick.pb.h"
#include "proto/session/hosted_ground.h"
#include "proto/session/kept_replies.h"
#include "proto/wire/inputs.h"

namespace footfall {

// All that a session needs to go on to the same bits, beside its rigs, clips and ground.
struct SessionState {
  std::string snapshot;  // As `World::Save` gives it.
  uint64_t epoch = 0;
  std::vector<Sample> hosted_answers;
};

class Session {
 public:
  // Applies one tick, or fails and changes nothing. The codes are those of WorldService.Tick.
  absl::Status Tick(const v1::TickInputs& request, FindRig find_rig, FindClip find_clip,
                    ParallelFor parallel_for = RunSerially, const StageWatch& watch = {},
                    Convention convention = Convention::kGltf);

  // The next tick of a world that has no writer. `refused` is as in `GroundedWorld::Step`.
  absl::Status TickForPlayers(TickInputs inputs, std::span<const Failure> refused,
                              ParallelFor parallel_for, const StageWatch& watch);

  // The last tick's outputs, in the form that its `request` asked for. They are kept for a retry.
  SharedReply Reply(const v1::TickInputs& request, std::optional<uint64_t> durable_tick = {},
                    Convention convention = Convention::kGltf);
  KeptReplies& replies() { return replies_; }

  // A retry is not for `Tick`. It gets the reply that it got before, if it is the same request.
  bool IsRetry(const v1::TickInputs& request) const;
  absl::StatusOr<SharedReply> ReplyAgain(const v1::TickInputs& request,
                                         Convention convention) const;

  // Raises the epoch, and so fences every writer so far, if `commit` accepts the new one.
  absl::Status Claim(absl::FunctionRef<absl::Status(uint64_t epoch)> commit);

  // As `World::Restore`.
  absl::StatusOr<uint32_t> Restore(std::string_view snapshot,
                                   std::span<const std::shared_ptr<const Rig>> rigs,
                                   std::span<const std::shared_ptr<const Clip>> clips);

  SessionState Save() const { return {world().Save(), epoch_, grounded_.answers}; }

  // Fails as `Restore` does. Until the next tick, the outputs hold a pose for every creature, which
  // is close to the one that it had.
  absl::Status Load(SessionState state, std::span<const std::shared_ptr<const Rig>> rigs,
                    std::span<const std::shared_ptr<const Clip>> clips,
                    ParallelFor parallel_for = RunSerially);

  // What hosted ground adds to the next tick's samples. A replay gives those that were recorded.
  const std::vector<Sample>& hosted_answers() const { return grounded_.answers; }
  void SetHostedAnswers(std::vector<Sample> answers) { grounded_.answers = std::move(answers); }

  // From the next tick on, this ground answers the probes. With null, the caller does.
  void SetGround(std::shared_ptr<const HostedGround> ground);
  const std::shared_ptr<const HostedGround>& ground() const { return ground_; }

  const World& world() const { return grounded_.world; }
  uint64_t epoch() const { return epoch_; }

  // Of the last tick. Its samples end with the answers of hosted ground, and its probes are there
  // even if that has answered them.
  const TickInputs& inputs() const { return inputs_; }
  size_t own_sample_count() const { return own_sample_count_; }
  const TickOutputs& outputs() const { return grounded_.outputs; }

 private:
  absl::Status CheckEpoch(const v1::TickInputs& request) const;
  absl::Status CheckOrder(const v1::TickInputs& request) const;
  absl::Status Step(std::span<const Failure> refused, ParallelFor parallel_for,
                    const StageWatch& watch);
  void WriteReplication(v1::WantedReplication wanted, v1::TickOutputs& reply);

  GroundedWorld grounded_;
  uint64_t epoch_ = 0;
  std::shared_ptr<const HostedGround> ground_;
  KeptReplies replies_;
  std::optional<ReplicationEncoder> replication_;  // While the writer asks for it.
  std::optional<World> stand_in_;  // Holds the poses of a world that has just been loaded.

  TickInputs inputs_;
  size_t own_sample_count_ = 0;
};

}  // namespace footfall
