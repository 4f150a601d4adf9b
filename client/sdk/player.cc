#include "client/sdk/player.h"

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>

#include "absl/functional/function_ref.h"
#include "client/sdk/internal/playing/pending_commands.h"
#include "client/sdk/internal/resending_call.h"
#include "client/sdk/internal/retries.h"
#include "footfall/v1/play_service.grpc.pb.h"
#include "proto/wire/fields.h"
#include "proto/wire/inputs.h"

namespace footfall {
namespace {

void WriteCommand(const PlayerCommand& command, v1::PlayerCommand& out) {
  out.mutable_despawns()->Assign(command.despawns.begin(), command.despawns.end());
  for (const Spawn& spawn : command.spawns) {
    v1::Spawn& message = *out.add_spawns();
    ToProto(spawn, message);
    message.set_mode(v1::BODY_MODE_STEERED);
  }
  for (const CreatureInput& input : command.creatures) ToProto(input, *out.add_creatures());
  for (const Shove& shove : command.shoves) {
    v1::Shove& message = *out.add_shoves();
    message.set_creature(shove.creature);
    ToProto(shove.velocity_change_mps, *message.mutable_velocity_change_mps());
    if (shove.height) message.set_height(*shove.height);
  }
  if (!command.props) return;
  v1::Props& props = *out.mutable_props();
  for (const Stimulus& prop : *command.props) ToProto(prop, *props.add_stimuli());
}

}  // namespace

// Its thread runs one stream after another, for each of which this is the in-flight list.
struct Player::State {
  State(const Client& client, std::string name, const std::string& resume_token,
        const ResumeOptions& resuming)
      : world(std::move(name)), options(resuming), pending(resume_token) {
    thread = std::jthread([this, client] { Run(client); });
  }

  ~State() { signals.Stop(); }

  bool joined() const { return welcome.player() != 0; }

  void Run(const Client& client) {
    Retries retries(options.give_up_after);
    for (absl::Status end = Stream(client);; end = Stream(client.Reconnected())) {
      std::unique_lock lock(mutex);
      if (pending.got_somewhere()) retries.Reset();
      pending.Rewind();
      const bool over = !joined() || signals.stopping() || (pending.leaving() && end.ok());
      if (end.ok()) end = StreamEnded();
      const absl::StatusOr<Retries::Clock::duration> pause = over ? end : retries.After(end);
      NoteCut(end, link);
      status = pause.status();
      changed.notify_all();
      if (!pause.ok()) return;
      lock.unlock();
      signals.Pause(*pause);
      if (signals.stopping()) return;
    }
  }

  absl::Status Stream(const Client& client) {
    const Connection& connection = *client.connection();
    FOOTFALL_ASSIGN_OR_RETURN(const Connection::Context context, connection.ForStream(world));
    reply_timeout = joined() ? options.reply_timeout : connection.options().timeout;
    ResendingCall<v1::PlayRequest, v1::PlayResponse, State> call(
        connection, *context, &v1::PlayService::Stub::PrepareAsyncPlay, signals, *this,
        reply_timeout);
    return call.Run();
  }

  const v1::PlayRequest* Next() {
    const std::lock_guard lock(mutex);
    return pending.Next();
  }

  absl::Status Receive(const v1::PlayResponse& response) {
    const std::lock_guard lock(mutex);
    if (response.has_welcome()) {
      if (!joined()) welcome = response.welcome();
      reply_timeout = options.reply_timeout;
      pending.Welcome(response.welcome());
      NoteStream(link);
    }
    if (response.has_acknowledgement()) pending.Acknowledge(response.acknowledgement());
    changed.notify_all();
    return absl::OkStatus();
  }

  bool awaits_reply() {
    const std::lock_guard lock(mutex);
    return pending.awaits_reply();
  }

  absl::StatusOr<Receipt> TakeReceipt(absl::FunctionRef<bool(const PendingCommands&)> is_due) {
    std::unique_lock lock(mutex);
    changed.wait(lock, [&] { return !status.ok() || is_due(pending); });
    FOOTFALL_RETURN_IF_ERROR(status);
    return pending.TakeReceipt();
  }

  const std::string world;
  const ResumeOptions options;
  Signals signals;
  std::chrono::milliseconds reply_timeout{};  // Until the first welcome, that of any call.

  std::mutex mutex;  // Guards the rest.
  std::condition_variable changed;
  v1::PlayerWelcome welcome;  // The first. The thread sets it once.
  PendingCommands pending;
  LinkState link;
  absl::Status status;
  std::jthread thread;  // Last, so that it stops first.
};

absl::StatusOr<Player> Player::Join(const Client& client, const std::string& world,
                                    const std::string& resume_token, const ResumeOptions& options) {
  FOOTFALL_RETURN_IF_ERROR(CheckResumeOptions(options));
  auto state = std::make_unique<State>(client, world, resume_token, options);
  {
    std::unique_lock lock(state->mutex);
    state->changed.wait(lock, [&] { return state->joined() || !state->status.ok(); });
    if (!state->joined()) return state->status;
  }
  return Player(std::move(state));
}

Player::Player(std::unique_ptr<State> state) : state_(std::move(state)) {}
Player::Player(Player&& other) noexcept = default;
Player& Player::operator=(Player&& other) noexcept = default;
Player::~Player() = default;

uint32_t Player::id() const { return state_->welcome.player(); }
const std::string& Player::resume_token() const { return state_->welcome.resume_token(); }
double Player::rate_hz() const { return state_->welcome.rate_hz(); }
bool Player::allows_shoves() const { return state_->welcome.allows_shoves(); }

std::vector<CreatureId> Player::resumed_creatures() const {
  const std::lock_guard lock(state_->mutex);
  return state_->pending.welcomed_creatures();
}

LinkState Player::link() const {
  const std::lock_guard lock(state_->mutex);
  return state_->link;
}

absl::StatusOr<uint64_t> Player::Send(const PlayerCommand& command) {
  v1::PlayRequest request;
  WriteCommand(command, *request.mutable_command());
  const std::lock_guard lock(state_->mutex);
  FOOTFALL_RETURN_IF_ERROR(state_->status);
  FOOTFALL_RETURN_IF_ERROR(state_->pending.Add(std::move(request)));
  state_->signals.Wake();
  return state_->pending.last_number();
}

absl::StatusOr<Receipt> Player::Poll() {
  return state_->TakeReceipt([](const PendingCommands&) { return true; });
}

absl::StatusOr<Receipt> Player::AwaitReceived() {
  return state_->TakeReceipt(std::mem_fn(&PendingCommands::all_received));
}

absl::StatusOr<Receipt> Player::AwaitApplied() {
  return state_->TakeReceipt(std::mem_fn(&PendingCommands::all_applied));
}

void Player::Leave() {
  std::unique_lock lock(state_->mutex);
  state_->pending.Leave();
  state_->signals.Wake();
  state_->changed.wait(lock, [&] { return !state_->status.ok(); });
  state_->status = absl::FailedPreconditionError("the player has left");
}

}  // namespace footfall
