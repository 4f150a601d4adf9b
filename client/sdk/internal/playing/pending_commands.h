// A player's commands from being sent until they are applied, and its receipts, over any number of
// streams. It knows no transport, clock or thread.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "client/sdk/player.h"
#include "footfall/v1/play_service.pb.h"

namespace footfall {

class PendingCommands {
 public:
  explicit PendingCommands(const std::string& resume_token);

  // Numbers the request's command, and keeps it.
  absl::Status Add(v1::PlayRequest request);
  void Leave() { leaving_ = true; }
  Receipt TakeReceipt();

  // What to write next, if anything. It stays valid until the server next answers.
  const v1::PlayRequest* Next();
  void Welcome(const v1::PlayerWelcome& welcome);
  void Acknowledge(const v1::CommandAcknowledgement& news);
  void Rewind() { stream_ = {}; }  // For the next stream.

  uint64_t last_number() const { return last_number_; }
  bool all_received() const { return receipt_.received >= last_number_; }
  bool all_applied() const { return receipt_.applied >= last_number_; }
  bool leaving() const { return leaving_; }
  const std::vector<CreatureId>& welcomed_creatures() const { return welcomed_creatures_; }

  // Of this stream. A welcome alone gets nowhere while commands wait, since the server may end
  // every stream at the same one.
  bool awaits_reply() const;
  bool got_somewhere() const { return stream_.got_somewhere; }

 private:
  // A welcome lists creatures whose spawns wait for a tick and may yet fail. So what became of the
  // commands up to its last is known only once those have been applied.
  struct Gap {
    uint64_t last_command = 0;
    std::set<CreatureId> unheard_of;  // In the welcome, and so far in no acknowledgement.
    std::vector<CreatureId> spawned;  // In acknowledgements since the welcome.
  };

  struct Stream {
    bool has_joined = false;
    bool welcomed = false;
    bool has_left = false;
    bool got_somewhere = false;
    uint64_t written = 0;
    std::optional<Gap> gap;
  };

  // Of a command that has not been applied, which will fail again if it is sent again.
  struct EarlyFailure {
    uint64_t by_command = 0;  // That one or an earlier.
    std::string bytes;
    bool will_repeat = false;
  };

  void NoteReceived(uint64_t number);
  void NoteFailures(const v1::CommandAcknowledgement& news);
  std::vector<CreatureId> SpawnedIn(Gap gap) const;
  void Retire(uint64_t number);

  v1::PlayRequest join_;
  v1::PlayRequest leave_;
  std::deque<v1::PlayRequest> kept_;  // Their numbers are consecutive, up to `last_number_`.
  size_t kept_bytes_ = 0;
  uint64_t last_number_ = 0;
  uint64_t most_received_ = 0;
  uint64_t applied_in_world_ = 0;  // Unlike the receipt's, it goes back when the world does.
  bool leaving_ = false;
  std::set<CreatureId> owned_;  // By the commands that are no longer kept.
  std::vector<CreatureId> welcomed_creatures_;
  std::vector<EarlyFailure> early_failures_;
  Receipt receipt_;
  Stream stream_;
};

}  // namespace footfall
