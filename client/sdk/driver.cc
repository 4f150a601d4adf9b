#include "client/sdk/driver.h"

#include <algorithm>
#include <deque>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "client/sdk/internal/connection.h"
#include "client/sdk/internal/creature_on_disk.h"
#include "client/sdk/internal/driving/link.h"
#include "core/check_numbers.h"
#include "core/convention/convert.h"
#include "core/simulation/checks/check_ahead.h"
#include "core/status_macros.h"
#include "proto/session/kept_replies.h"

namespace footfall {
namespace {

static_assert(kMaxTicksInFlight <= kKeptReplies, "any tick in flight may have to be sent again");

// The probes of older ticks have been asked again, or are no longer needed.
constexpr size_t kMostAskingTicks = 16;

absl::Status CheckOptions(const DriverOptions& options) {
  constexpr double kHourS = 3600;
  const std::chrono::duration<double> timeout = options.reply_timeout;
  FOOTFALL_RETURN_IF_ERROR(
      InRange("ticks_in_flight", options.ticks_in_flight, 1, kMaxTicksInFlight));
  FOOTFALL_RETURN_IF_ERROR(InRange("stale_after_s", options.stale_after_s, 0.0, kHourS));
  FOOTFALL_RETURN_IF_ERROR(InRange("history_s", options.history_s, 0.0, kMaxHistoryS));
  return InRange("reply_timeout, in seconds", timeout.count(), 0.001, kHourS);
}

// The roots that the game has submitted, for poses that have fallen behind them.
class LiveRoots {
 public:
  void Note(const TickInputs& inputs, double time_s) {
    for (const CreatureId id : inputs.despawns) roots_.erase(id);
    for (const CreatureInput& input : inputs.creatures) {
      if (input.root) roots_[input.id] = {*input.root, time_s};
    }
  }

  // A root from before the pose is no news, as with a steered body that was once teleported.
  const Root& Of(const Pose& pose, double posed_s) const {
    const auto live = roots_.find(pose.id);
    const bool newer = live != roots_.end() && live->second.time_s > posed_s + kMinTickS / 2;
    return newer ? live->second.root : pose.root;
  }

 private:
  struct Submitted {
    Root root;
    double time_s = 0;
  };

  absl::flat_hash_map<CreatureId, Submitted> roots_;
};

}  // namespace

struct Driver::State {
  State(const DriverOptions& its_options, Convention its_convention, const WorldInfo& world)
      : options(its_options),
        convention(its_convention),
        time_s(world.time_s),
        history(options.history_s, convention),
        mailbox(options.ticks_in_flight) {
    update.newest = std::make_shared<const TickResult>(TickResult{{world.tick, world.time_s}});
  }

  const DriverOptions options;
  const Convention convention;
  double time_s;
  LiveRoots live_roots;
  std::deque<std::shared_ptr<const TickResult>> asking;  // Polled, with probes not answered.
  std::vector<Sample> answers;
  std::vector<CreatureId> wanted_states;
  Update update;
  History history;
  Mailbox mailbox;
  std::unique_ptr<Link> link;  // Last, so that it stops first.
};

absl::StatusOr<Driver> Driver::Connect(const Client& client, const std::string& world,
                                       const DriverOptions& options) {
  FOOTFALL_RETURN_IF_ERROR(CheckOptions(options));
  const absl::Status created = client.CreateWorld(world, {.history_s = options.history_s});
  if (!absl::IsAlreadyExists(created)) FOOTFALL_RETURN_IF_ERROR(created);
  FOOTFALL_ASSIGN_OR_RETURN(const WorldInfo claimed, client.ClaimWorld(world));
  auto state = std::make_unique<State>(options, client.connection()->options().convention, claimed);
  state->link = LinkToServer(client, claimed, options, state->mailbox);
  return Driver(std::move(state));
}

absl::StatusOr<Driver> Driver::InProcess(const DriverOptions& options,
                                         const InProcessOptions& process) {
  FOOTFALL_RETURN_IF_ERROR(CheckOptions(options));
  auto state = std::make_unique<State>(options, process.convention, WorldInfo{});
  state->link = LinkInProcess(process, options, state->mailbox);
  return Driver(std::move(state));
}

Driver::Driver(std::unique_ptr<State> state) : state_(std::move(state)) {}
Driver::Driver(Driver&& other) noexcept = default;
Driver& Driver::operator=(Driver&& other) noexcept = default;
Driver::~Driver() = default;

absl::StatusOr<std::shared_ptr<const Rig>> Driver::RegisterRig(const Skeleton& skeleton,
                                                               const RigSpec& spec) {
  return state_->link->RegisterRig(skeleton, spec);
}

absl::StatusOr<std::shared_ptr<const Clip>> Driver::RegisterClip(const Rig& rig,
                                                                 const ClipSource& source) {
  return state_->link->RegisterClip(rig, source);
}

absl::StatusOr<CreatureAssets> Driver::RegisterCreature(std::string_view file_bytes) {
  return state_->link->RegisterCreature(file_bytes);
}

absl::StatusOr<CreatureAssets> Driver::RegisterCreatureFile(const std::string& path) {
  return RegisterFromDisk(path, [&](std::string_view bytes) { return RegisterCreature(bytes); });
}

absl::Status Driver::UploadGround(std::span<const GroundPart> parts) {
  return state_->link->UploadGround(parts);
}

absl::Status Driver::Submit(TickInputs inputs) {
  State& state = *state_;
  FOOTFALL_RETURN_IF_ERROR(CheckListSizes(inputs));
  FOOTFALL_RETURN_IF_ERROR(
      CheckTickWithoutWorld({.dt_s = inputs.dt_s,
                             .platforms = ToCore(state.convention, inputs.platforms),
                             .stimuli = ToCore(state.convention, inputs.stimuli)}));
  FOOTFALL_RETURN_IF_ERROR(state.mailbox.CheckOpen());
  state.live_roots.Note(inputs, state.time_s + inputs.dt_s);
  // After the game's own samples, whose indices failures must keep.
  inputs.samples.insert(inputs.samples.end(), state.answers.begin(), state.answers.end());
  state.answers.clear();
  state.time_s += state.mailbox.Post({std::move(inputs), std::exchange(state.wanted_states, {})});
  state.link->Wake();
  return absl::OkStatus();
}

const Update& Driver::Poll() {
  State& state = *state_;
  Update& update = state.update;
  state.mailbox.Collect(update);
  for (const std::shared_ptr<const TickResult>& result : update.results) {
    state.time_s -= result->lost_s;
    state.history.Add(result);
    state.asking.push_back(result);
    if (state.asking.size() > kMostAskingTicks) state.asking.pop_front();
    update.newest = result;
  }

  const double posed_s = update.newest->time_s;
  update.stale = state.time_s - posed_s > state.options.stale_after_s + kMinTickS / 2;
  update.poses.clear();
  for (const Pose& pose : update.newest->poses) {
    update.poses.push_back({&pose, update.stale ? state.live_roots.Of(pose, posed_s) : pose.root});
  }
  return update;
}

void Driver::AnswerProbes(CastProbe cast) {
  for (const std::shared_ptr<const TickResult>& result : state_->asking) {
    for (const Probe& probe : result->probes) state_->answers.push_back(AnswerOf(probe, cast));
  }
  state_->asking.clear();
}

absl::Status Driver::RequestState(CreatureId id) {
  std::vector<CreatureId>& wanted = state_->wanted_states;
  if (std::ranges::count(wanted, id) > 0) return absl::OkStatus();
  if (wanted.size() == kMaxWantedStates) {
    return absl::ResourceExhaustedError(
        absl::StrCat("one tick gives the states of at most ", kMaxWantedStates, " creatures"));
  }
  wanted.push_back(id);
  return absl::OkStatus();
}

bool Driver::Wait(std::chrono::microseconds at_most) {
  return state_->mailbox.WaitUntilAnswered(at_most);
}

double Driver::time_s() const { return state_->time_s; }
const History& Driver::history() const { return state_->history; }

}  // namespace footfall
