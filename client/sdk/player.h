// A part in a hosted world: it spawns creatures and steers them. A `Watcher` shows the result.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/sdk/client.h"
#include "core/world/outputs.h"

namespace footfall {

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
  uint64_t received = 0;
  uint64_t applied = 0;
  uint64_t tick = 0;                // The one that applied `applied`.
  std::vector<CreatureId> spawned;  // These two are since the last receipt.
  std::vector<Failure> failures;
};

// One thread at a time may use it. Once its stream has ended, every call says why. Destroying it
// is a cut: the creatures stay for 30 s, for a player that joins with the resume token.
class Player {
 public:
  static absl::StatusOr<Player> Join(const Client& client, const std::string& world,
                                     const std::string& resume_token = "");
  Player(Player&& other) noexcept;
  Player& operator=(Player&& other) noexcept;
  ~Player();

  uint32_t id() const;
  const std::string& resume_token() const;
  double rate_hz() const;
  bool allows_shoves() const;
  std::vector<CreatureId> resumed_creatures() const;  // Those that it owned on joining.

  // Returns the command's number, without waiting for the server.
  absl::StatusOr<uint64_t> Send(const PlayerCommand& command);

  // Returns at once, when every command has arrived, or when a tick has applied them all.
  absl::StatusOr<Receipt> Poll();
  absl::StatusOr<Receipt> AwaitReceived();
  absl::StatusOr<Receipt> AwaitApplied();

  // Takes the creatures and props out of the world, and ends the stream.
  void Leave();

 private:
  struct Call;
  explicit Player(std::unique_ptr<Call> call);

  std::unique_ptr<Call> call_;
};

}  // namespace footfall
