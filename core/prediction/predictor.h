// Runs a player's own creature ahead of the server, in the player's process.
#pragma once

#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "core/creature_file/creature_assets.h"
#include "core/local/cast_probe.h"
#include "core/local/tick_result.h"
#include "core/math/convention.h"

namespace footfall {

inline constexpr int kMaxTicksAhead = 256;

struct PredictorOptions {
  Convention convention = Convention::kGltf;
  float half_life_s = 0.08f;  // Of what is left of a correction. From 0.001 to 10.
  float cut_past_m = 3;       // A longer correction is a cut. In metres, whatever the convention.
};

absl::Status CheckOptions(const PredictorOptions& options);

// Valid until the predictor is next used.
struct Prediction {
  double time_s = 0;  // On the world's clock.
  Pose exact;  // The server's bits, if it is given the same inputs and has no one else in sight.
  Pose shown;  // With corrections eased.
  std::vector<Platform> platforms;
  std::vector<Event> events;  // None comes twice, though ticks are played again.
  std::vector<ControlResult> controls;
  std::vector<RootMotion> root_motions;
  std::vector<Failure> failures;
};

// One thread at a time may use a predictor, and does its work: some 10 µs a tick.
class Predictor {
 public:
  explicit Predictor(const PredictorOptions& options = {});
  Predictor(Predictor&& other) noexcept;
  Predictor& operator=(Predictor&& other) noexcept;
  ~Predictor();

  // The creature's rig and clips, from the same sources as the server's.
  absl::StatusOr<std::shared_ptr<const Rig>> RegisterRig(const Skeleton& skeleton,
                                                         const RigSpec& spec = {});
  absl::StatusOr<std::shared_ptr<const Clip>> RegisterClip(const Rig& rig,
                                                           const ClipSource& source);
  CreatureAssets Register(const CreatureAssets& built);  // As `LoadCreatureFile` gives them.

  // The next tick will start from the server's state, and first play again those that have been
  // predicted past its time. A game that has corrected its own roots puts them in through `revise`.
  // A state from before the last one, or from over `kMaxTicksAhead` ago, is OUT_OF_RANGE.
  absl::Status Correct(const CreatureState& server);
  absl::Status Correct(const CreatureState& server,
                       absl::FunctionRef<void(double end_s, TickInputs& inputs)> revise);

  // The next tick. What `inputs` says of other creatures is left out. It needs a state first.
  absl::StatusOr<const Prediction*> Tick(TickInputs inputs, CastProbe cast);

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace footfall
