#include "core/prediction/predictor.h"

#include <deque>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/check_numbers.h"
#include "core/local/local_world.h"
#include "core/prediction/correction.h"
#include "core/prediction/heard_events.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

// Ticks are known by their time, since a driver that merges some gives them other numbers.
struct Predicted {
  TickInputs inputs;
  double end_s = 0;
};

void KeepOnly(CreatureId id, TickInputs& inputs) {
  inputs.spawns.clear();
  inputs.despawns.clear();
  std::erase_if(inputs.creatures, [&](const CreatureInput& input) { return input.id != id; });
  std::erase_if(inputs.samples, [&](const Sample& sample) { return sample.creature != id; });
}

}  // namespace

absl::Status CheckOptions(const PredictorOptions& options) {
  if (!(options.cut_past_m >= 0)) return FieldError("cut_past_m", "must be zero or more");
  return InRange("half_life_s", options.half_life_s, 0.001f, 10.0f);
}

struct Predictor::State {
  explicit State(const PredictorOptions& its_options)
      : options(its_options), world(options.convention) {}

  absl::Status Restore(const CreatureState& server) {
    FOOTFALL_RETURN_IF_ERROR(world.Restore(server.snapshot));
    result.probes = server.probes;
    confirmed_s = server.time_s;
    return absl::OkStatus();
  }

  // Answers the probes of the tick before, as a prompt game server does.
  absl::Status Play(TickInputs inputs, CastProbe cast) {
    for (const Probe& probe : result.probes) inputs.samples.push_back(AnswerOf(probe, cast));
    return world.Tick(std::move(inputs), result);
  }

  // Plays the same ticks from the server's state, and eases from where they ended before.
  absl::Status Replay(const CreatureState& server, CastProbe cast) {
    const PosedTick before = result;
    FOOTFALL_RETURN_IF_ERROR(Restore(server));
    prediction.events.clear();
    for (Predicted& tick : std::exchange(unconfirmed, {})) {
      FOOTFALL_RETURN_IF_ERROR(Play(tick.inputs, cast));
      unconfirmed.push_back({std::move(tick.inputs), result.time_s});
      prediction.events.insert(prediction.events.end(), result.events.begin(), result.events.end());
    }
    heard.Doubt();
    correction.Add(before, result, creature);
    return absl::OkStatus();
  }

  const PredictorOptions options;
  LocalWorld world;
  CreatureId creature = 0;
  std::deque<Predicted> unconfirmed;  // The last of them is the world's last tick.
  double confirmed_s = 0;             // Where the first of them starts.
  std::optional<CreatureState> pending;
  TickResult result;  // Of the world's tick.
  Correction correction{options};
  HeardEvents heard;
  Prediction prediction;
};

Predictor::Predictor(const PredictorOptions& options) : state_(std::make_unique<State>(options)) {}
Predictor::Predictor(Predictor&& other) noexcept = default;
Predictor& Predictor::operator=(Predictor&& other) noexcept = default;
Predictor::~Predictor() = default;

absl::StatusOr<std::shared_ptr<const Rig>> Predictor::RegisterRig(const Skeleton& skeleton,
                                                                  const RigSpec& spec) {
  return state_->world.assets().RegisterRig(skeleton, spec);
}

absl::StatusOr<std::shared_ptr<const Clip>> Predictor::RegisterClip(const Rig& rig,
                                                                    const ClipSource& source) {
  return state_->world.assets().RegisterClip(rig, source);
}

CreatureAssets Predictor::Register(const CreatureAssets& built) {
  return state_->world.assets().Register(built);
}

absl::Status Predictor::Correct(const CreatureState& server) {
  return Correct(server, [](double /*end_s*/, TickInputs& /*inputs*/) {});
}

absl::Status Predictor::Correct(const CreatureState& server,
                                absl::FunctionRef<void(double, TickInputs&)> revise) {
  State& state = *state_;
  FOOTFALL_RETURN_IF_ERROR(CheckOptions(state.options));
  FOOTFALL_RETURN_IF_ERROR(state.world.Check(server));
  if (server.creature != state.creature ||
      server.time_s > state.world.world().time_s() + kMinTickS / 2) {
    FOOTFALL_RETURN_IF_ERROR(state.Restore(server));
    state.creature = server.creature;
    state.unconfirmed.clear();
    state.pending.reset();
    state.correction.Cut();
    state.heard = {};
    return absl::OkStatus();
  }
  if (server.time_s < state.confirmed_s - kMinTickS / 2) {
    return absl::OutOfRangeError(absl::StrCat("the state is of ", server.time_s,
                                              " s, and the predictor can go back only to ",
                                              state.confirmed_s));
  }
  std::erase_if(state.unconfirmed, [&](const Predicted& tick) {
    return tick.end_s - tick.inputs.dt_s / 2 < server.time_s;
  });
  state.confirmed_s = server.time_s;
  for (Predicted& tick : state.unconfirmed) revise(tick.end_s, tick.inputs);
  state.pending = server;
  return absl::OkStatus();
}

absl::StatusOr<const Prediction*> Predictor::Tick(TickInputs inputs, CastProbe cast) {
  State& state = *state_;
  Prediction& prediction = state.prediction;
  if (state.creature == 0) {
    return absl::FailedPreconditionError("there is nothing to predict from; call Correct first");
  }
  const auto dt_s = static_cast<float>(inputs.dt_s);
  KeepOnly(state.creature, inputs);
  FOOTFALL_RETURN_IF_ERROR(state.Play(inputs, cast));
  state.unconfirmed.push_back({std::move(inputs), state.result.time_s});
  prediction.events = state.result.events;
  prediction.controls = state.result.controls;
  prediction.root_motions = state.result.root_motions;
  prediction.failures = state.result.failures;
  state.correction.Fade(dt_s);
  if (const std::optional<CreatureState> server = std::exchange(state.pending, std::nullopt)) {
    const absl::Status status = state.Replay(*server, cast);
    if (!status.ok()) prediction.failures.push_back({state.creature, status});
  }
  if (state.unconfirmed.size() > kMaxTicksAhead) {
    state.confirmed_s = state.unconfirmed.front().end_s;
    state.unconfirmed.pop_front();
  }

  const Pose* exact = state.result.Find(state.creature);
  if (exact == nullptr) return prediction.failures.back().status;
  prediction.time_s = state.result.time_s;
  prediction.exact = *exact;
  prediction.platforms = state.result.platforms;
  prediction.shown = state.correction.Show(state.result, state.creature);
  state.heard.KeepNew(prediction.events, state.result.time_s);
  return &prediction;
}

}  // namespace footfall
