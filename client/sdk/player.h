// A part in a hosted world: it spawns creatures and steers them. A `Watcher` shows the result.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/sdk/client.h"
#include "client/sdk/resuming.h"
#include "core/world/outputs.h"

namespace footfall {

// Of the commands that a player keeps until they are applied.
inline constexpr size_t kMaxKeptCommands = 8192;
inline constexpr size_t kMaxKeptCommandBytes = 16 << 20;

// A push on any creature of a world that allows them. All shoves on one creature draw on one
// allowance, and are cut down to what is left of it.
struct Shove {
  CreatureId creature = 0;
  Vec3 velocity_change_mps = Vec3::Zero();  // In the world's axes.
  std::optional<float> height;  // From -1 at the bottom of the body to 1 at its top: 0.5 if absent.
};

// What is wanted of the next tick. A bad item fails alone, in a receipt.
struct PlayerCommand {
  std::vector<CreatureId> despawns;
  std::vector<Spawn> spawns;  // An id of zero lets the world choose. The mode is not read.
  std::vector<CreatureInput> creatures;        // An intent lapses after 0.25 s: send it again.
  std::optional<std::vector<Stimulus>> props;  // Replaces this player's. Ids are under 2^32.
  std::vector<Shove> shoves;
};

// How far the commands have got, by their numbers.
struct Receipt {
  uint64_t received = 0;  // It falls back if a server stops before it has applied them.
  uint64_t applied = 0;
  uint64_t tick = 0;  // The one that applied `applied`, or zero if that was lost with a server.

  // The rest are since the last receipt.
  std::vector<CreatureId> spawned;
  std::vector<Failure> failures;
  bool may_lack_failures = false;  // A cut came between a command and its acknowledgement.
  // The world went back to a checkpoint from before some applied commands. They are not sent again,
  // and `Player::resumed_creatures` says what is left.
  bool rolled_back = false;
};

// One thread at a time may use it. When its stream is cut it resumes by itself, and sends again
// what the world lacks. After a final error, or an outage that lasts too long, every call says why.
// Destroying it leaves the creatures for 30 s, for a player that joins with the resume token.
class Player {
 public:
  // Tries once.
  static absl::StatusOr<Player> Join(const Client& client, const std::string& world,
                                     const std::string& resume_token = "",
                                     const ResumeOptions& options = {});
  Player(Player&& other) noexcept;
  Player& operator=(Player&& other) noexcept;
  ~Player();

  uint32_t id() const;
  const std::string& resume_token() const;
  double rate_hz() const;
  bool allows_shoves() const;
  std::vector<CreatureId> resumed_creatures() const;  // Its own, at its last join or resume.
  LinkState link() const;

  // Returns the command's number, and never waits. While it keeps as many commands as it may, this
  // is RESOURCE_EXHAUSTED and changes nothing.
  absl::StatusOr<uint64_t> Send(const PlayerCommand& command);

  // Returns at once, when every command has arrived, or when a tick has applied them all. The
  // last two wait through an outage.
  absl::StatusOr<Receipt> Poll();
  absl::StatusOr<Receipt> AwaitReceived();
  absl::StatusOr<Receipt> AwaitApplied();

  // Takes the creatures and props out of the world, and ends the stream, after any outage.
  void Leave();

 private:
  struct State;
  explicit Player(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace footfall
