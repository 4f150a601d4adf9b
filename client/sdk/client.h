// A game's way to a Footfall server. The SDK's public headers bring in no gRPC or Protobuf, and
// none of their types changes with the compiler's instruction set.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "client/sdk/tick_stream.h"
#include "core/creature_file/creature_file.h"
#include "core/layers/clip.h"
#include "core/math/convention.h"
#include "core/rig/rig.h"
#include "core/terrain/ground.h"

namespace footfall {

class Connection;

// Texts in PEM.
struct TlsOptions {
  std::string authorities;  // Of the server's certificate. Empty for the system's.
  std::string certificate;  // With its key, for a server that asks callers for one.
  std::string key;
};

// Is asked at the start of each call, on any thread, so it can renew a token that expires.
using TokenSource = std::function<absl::StatusOr<std::string>()>;

struct ClientOptions {
  std::string tenant;  // Empty for the token's, or else the server's default.
  std::chrono::milliseconds timeout{120'000};  // Of each call, apart from streams of ticks.
  Convention convention = Convention::kGltf;   // Of all that goes in and comes out.
  std::optional<TlsOptions> tls;
  TokenSource token;
};

struct WorldInfo {
  std::string name;
  uint64_t tick = 0;  // The last that was applied, and its epoch.
  uint64_t epoch = 0;
  double time_s = 0;
  int creature_count = 0;
  bool has_ground = false;
  double rate_hz = 0;  // Zero if it is driven.
  bool allows_shoves = false;
  double history_s = 0;
  std::optional<uint64_t> durable_tick;  // The last in the server's store, if it has one.
  int watcher_count = 0;
  std::string node;  // In a fleet, the address of its owner, and the epoch of that one's lease.
  uint64_t lease_epoch = 0;
};

struct WorldOptions {
  double rate_hz = 0;  // With one, the world is hosted: the service ticks it, for `Player`s.
  bool allows_shoves = false;  // By the players of a hosted world.
  double history_s = 1;        // How far back the server can test hits.
};

// Of the server's whole process.
struct ServerUsage {
  uint64_t resident_bytes = 0;
  double cpu_s = 0;
  std::string version;
  std::string instruction_set;
  double uptime_s = 0;
  uint64_t world_count = 0;
  uint64_t creature_count = 0;
  uint64_t player_count = 0;
  uint64_t watcher_count = 0;
  std::optional<double> store_age_s;  // How old its copy of a world may be, if there is a store.
};

// What a creature's input may set. The indices in them are those of the rig.
struct ControlList {
  std::vector<Control> controls;
  std::vector<Channel> channels;
};

// Calls block, and are safe on any thread. Copies share one connection. Errors have the codes that
// the protos list, or UNAVAILABLE if the server cannot be reached.
class Client {
 public:
  // Connects at the first call.
  explicit Client(const std::string& address, const ClientOptions& options = {});

  // The same connection, with calls in another convention.
  Client WithConvention(Convention convention) const;

  // The same connection, with another token or none.
  Client WithToken(TokenSource token) const;

  // The same server and options, over a connection of its own.
  Client Reconnected() const;

  // The rig is for spawns to name, and says what the joints of a pose are.
  absl::StatusOr<std::shared_ptr<const Rig>> RegisterRig(const Skeleton& skeleton,
                                                         const RigSpec& spec = {}) const;
  absl::StatusOr<std::shared_ptr<const Rig>> GetRig(uint64_t id) const;
  absl::StatusOr<ControlList> ListControls(uint64_t rig_id) const;

  // The clip is for inputs to name. It is a summary: its frames stay on the server.
  absl::StatusOr<std::shared_ptr<const Clip>> RegisterClip(const Rig& rig,
                                                           const ClipSource& source) const;
  absl::StatusOr<std::shared_ptr<const Clip>> GetClip(uint64_t id) const;

  // Registers the rig and all the clips of a file that `footfall pack` wrote, or none of them.
  absl::StatusOr<CreatureAssets> RegisterCreature(std::string_view file_bytes) const;
  absl::StatusOr<CreatureAssets> RegisterCreatureFile(const std::string& path) const;

  absl::Status CreateWorld(const std::string& world, const WorldOptions& options = {}) const;
  absl::StatusOr<std::vector<WorldInfo>> ListWorlds() const;  // All of them, by name.
  absl::StatusOr<WorldInfo> GetWorld(const std::string& world) const;
  absl::Status DestroyWorld(const std::string& world) const;

  // Fences the world's writers. The caller goes on from the next tick, under the answer's epoch.
  absl::StatusOr<WorldInfo> ClaimWorld(const std::string& world) const;

  // Replaces the world's ground, which then answers its probes. No parts means no ground.
  absl::Status UploadGround(const std::string& world, std::span<const GroundPart> parts) const;

  // An unknown world shows at the stream's first tick.
  absl::StatusOr<TickStream> Drive(const std::string& world,
                                   const TickStreamOptions& options = {}) const;

  absl::StatusOr<ServerUsage> GetUsage() const;

  // For Footfall's own use. It is no part of the API, and may change.
  const std::shared_ptr<const Connection>& connection() const { return connection_; }

 private:
  std::shared_ptr<const Connection> connection_;
};

}  // namespace footfall
