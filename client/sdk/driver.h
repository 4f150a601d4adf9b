// A game server's hold on one world, on a server or in the game's own process. The same ticks give
// the same bits either way.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "client/sdk/client.h"
#include "core/history/history.h"
#include "core/local/cast_probe.h"
#include "core/local/tick_result.h"

namespace footfall {

inline constexpr int kMaxTicksInFlight = 8;

struct DriverOptions {
  int ticks_in_flight = 4;     // From 1 to 8. While that many await replies, further ticks merge.
  double stale_after_s = 0.1;  // Of submitted time without a reply.
  double history_s = 1;        // From 0 to 10.
  std::chrono::milliseconds reply_timeout{2000};  // After it, the stream is opened again.
  bool want_state_hash = false;
  size_t resend_bytes = 64 << 20;  // For answered ticks that the server's store does not hold yet.
  bool replicates = false;         // Each result then has `replication`, for `Replicator`s.
};

struct InProcessOptions {
  Convention convention = Convention::kGltf;
  // The game's own job system, called from the driver's thread. Without it, that works alone.
  std::function<void(int count, absl::FunctionRef<void(int)> work)> parallel_for;
};

// A pose as the game should show it.
struct ShownPose {
  const Pose* pose = nullptr;
  Root root;  // The pose's own, on which its feet hold. When it is stale, the last one submitted.
};

// What one `Poll` found. It is valid until the next.
struct Update {
  // An error is final: another writer has taken over, the world is gone, or a tick was refused.
  absl::Status status;
  absl::Status outage;  // Why there is no stream just now. The driver keeps trying.

  // The ticks that have been answered since the last poll, in order, with their events.
  std::vector<std::shared_ptr<const TickResult>> results;

  std::shared_ptr<const TickResult> newest;  // Of all so far. Before the first, it has no poses.
  std::vector<ShownPose> poses;              // Those of `newest`.
  bool stale = false;                        // `newest` is over `stale_after_s` behind.
};

// One thread at a time may use a driver. Its end leaves a server's world as it is.
class Driver {
 public:
  // Makes the world if there is none, and takes it over from any other writer. Blocks.
  static absl::StatusOr<Driver> Connect(const Client& client, const std::string& world,
                                        const DriverOptions& options = {});
  static absl::StatusOr<Driver> InProcess(const DriverOptions& options = {},
                                          const InProcessOptions& process = {});

  Driver(Driver&& other) noexcept;
  Driver& operator=(Driver&& other) noexcept;
  ~Driver();

  // These block, so they are for loading a level. They do what those of `Client` do.
  absl::StatusOr<std::shared_ptr<const Rig>> RegisterRig(const Skeleton& skeleton,
                                                         const RigSpec& spec = {});
  absl::StatusOr<std::shared_ptr<const Clip>> RegisterClip(const Rig& rig,
                                                           const ClipSource& source);
  absl::StatusOr<CreatureAssets> RegisterCreature(std::string_view file_bytes);
  absl::StatusOr<CreatureAssets> RegisterCreatureFile(const std::string& path);
  absl::Status UploadGround(std::span<const GroundPart> parts);

  // These never block. `Submit` refuses a bad `dt_s`, platform, stimulus or count, a tick after a
  // final error, and one while 1,024 results wait for `Poll` or 128 ticks for the server. A refusal
  // changes nothing.
  absl::Status Submit(TickInputs inputs);
  const Update& Poll();

  // Calls `cast` for each probe that polls have brought since the last call, from up to 16 ticks.
  // The answers go with the next tick.
  void AnswerProbes(CastProbe cast);

  // The result of the next tick will have this creature among its `states`.
  absl::Status RequestState(CreatureId id);

  // For a game that would rather wait than be late. Returns whether every tick has been answered.
  bool Wait(std::chrono::microseconds at_most);

  // On the world's clock, at the end of the last tick that was submitted.
  double time_s() const;

  // Of the ticks that have been polled.
  const History& history() const;

 private:
  struct State;

  explicit Driver(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace footfall
