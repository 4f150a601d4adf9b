#include "client/sdk/player.h"

#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include "client/sdk/internal/duplex.h"
#include "footfall/v1/play_service.grpc.pb.h"
#include "proto/wire/fields.h"
#include "proto/wire/inputs.h"
#include "proto/wire/outputs.h"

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

void AddToReceipt(const v1::CommandAcknowledgement& news, Receipt& receipt) {
  constexpr size_t kMaxKept = kMaxCreatures;  // For a caller that never takes a receipt.
  receipt.received = news.received();
  receipt.applied = news.applied();
  receipt.tick = news.tick();
  for (CreatureId id : news.spawned()) {
    if (receipt.spawned.size() < kMaxKept) receipt.spawned.push_back(id);
  }
  for (const v1::Failure& failure : news.failures()) {
    if (receipt.failures.size() < kMaxKept) receipt.failures.push_back(FromProto(failure));
  }
}

}  // namespace

struct Player::Call {
  ~Call() {
    if (reader.joinable()) stream.Cancel();
  }

  void ReadAcknowledgements() {
    for (v1::PlayResponse response; status.ok(); changed.notify_all()) {
      const absl::Status read = stream.Read(response);
      const std::lock_guard lock(mutex);
      status = read;
      if (read.ok() && response.has_acknowledgement()) {
        AddToReceipt(response.acknowledgement(), receipt);
      }
    }
  }

  absl::StatusOr<Receipt> TakeReceipt(uint64_t received, uint64_t applied) {
    std::unique_lock lock(mutex);
    changed.wait(lock, [&] {
      return !status.ok() || (receipt.received >= received && receipt.applied >= applied);
    });
    FOOTFALL_RETURN_IF_ERROR(status);
    return std::exchange(receipt, {receipt.received, receipt.applied, receipt.tick});
  }

  Duplex<v1::PlayRequest, v1::PlayResponse> stream;
  v1::PlayerWelcome welcome;
  uint64_t sent = 0;

  std::mutex mutex;
  std::condition_variable changed;
  absl::Status status;
  Receipt receipt;
  std::jthread reader;
};

absl::StatusOr<Player> Player::Join(const Client& client, const std::string& world,
                                    const std::string& resume_token) {
  auto call = std::make_unique<Call>();
  FOOTFALL_RETURN_IF_ERROR(call->stream.Open(client, world, &v1::PlayService::Stub::Play));
  v1::PlayRequest request;
  request.mutable_join()->set_resume_token(resume_token);
  call->stream.Write(request);
  v1::PlayResponse response;
  FOOTFALL_RETURN_IF_ERROR(call->stream.Read(response));
  call->welcome = response.welcome();
  call->sent = call->welcome.last_command();
  call->reader = std::jthread(&Call::ReadAcknowledgements, call.get());
  return Player(std::move(call));
}

Player::Player(std::unique_ptr<Call> call) : call_(std::move(call)) {}
Player::Player(Player&& other) noexcept = default;
Player& Player::operator=(Player&& other) noexcept = default;
Player::~Player() = default;

uint32_t Player::id() const { return call_->welcome.player(); }
const std::string& Player::resume_token() const { return call_->welcome.resume_token(); }
double Player::rate_hz() const { return call_->welcome.rate_hz(); }
bool Player::allows_shoves() const { return call_->welcome.allows_shoves(); }

std::vector<CreatureId> Player::resumed_creatures() const {
  return {call_->welcome.creatures().begin(), call_->welcome.creatures().end()};
}

absl::StatusOr<uint64_t> Player::Send(const PlayerCommand& command) {
  {
    const std::lock_guard lock(call_->mutex);
    FOOTFALL_RETURN_IF_ERROR(call_->status);
  }
  v1::PlayRequest request;
  request.mutable_command()->set_number(++call_->sent);
  WriteCommand(command, *request.mutable_command());
  call_->stream.Write(request);
  return call_->sent;
}

absl::StatusOr<Receipt> Player::Poll() { return call_->TakeReceipt(0, 0); }
absl::StatusOr<Receipt> Player::AwaitReceived() { return call_->TakeReceipt(call_->sent, 0); }
absl::StatusOr<Receipt> Player::AwaitApplied() { return call_->TakeReceipt(0, call_->sent); }

void Player::Leave() {
  v1::PlayRequest request;
  request.mutable_leave();
  call_->stream.Write(request);
  if (call_->reader.joinable()) call_->reader.join();
  call_->status = absl::FailedPreconditionError("the player has left");
}

}  // namespace footfall
