// Snapshots and recordings of a server's worlds, to and from streams or files. Both hold all that
// they need, and are the same whatever the client's convention. See docs/recordings.md.
#pragma once

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "client/sdk/client.h"
#include "client/sdk/resuming.h"

namespace footfall {

// A file appears whole or not at all: after an error, the path holds what it held before.
absl::Status SaveWorld(const Client& client, const std::string& world, std::ostream& out);
absl::Status SaveWorld(const Client& client, const std::string& world,
                       const std::filesystem::path& file);

struct LoadedWorld : WorldInfo {
  bool same_bits = false;  // False if another version of the simulation saved it.
};

// Makes a new world, or changes nothing. A snapshot that is truncated is OUT_OF_RANGE, a damaged
// one DATA_LOSS, a newer one FAILED_PRECONDITION, and anything else INVALID_ARGUMENT.
absl::StatusOr<LoadedWorld> LoadWorld(const Client& client, const std::string& world,
                                      std::istream& in);
absl::StatusOr<LoadedWorld> LoadWorld(const Client& client, const std::string& world,
                                      const std::filesystem::path& file);

// Zero means no limit.
struct RecordLimits {
  uint64_t ticks = 0;
  double duration_s = 0;  // On the world's clock.
};

// What a whole recording holds.
struct Recorded {
  uint64_t ticks = 0;
  double duration_s = 0;
  absl::Status cut;  // Why it ended early, if it could not resume or the recorder fell behind.
};

class Recorder {
 public:
  // Every tick that is applied after this returns will be in the recording. It goes on through a
  // broken connection, a move to another node, and a restart of a server that has a store.
  static absl::StatusOr<Recorder> Start(const Client& client, const std::string& world,
                                        const RecordLimits& limits = {},
                                        const ResumeOptions& resuming = {});
  Recorder(Recorder&& other) noexcept;
  Recorder& operator=(Recorder&& other) noexcept;
  ~Recorder();

  // Call one of these, once and soon. It blocks until a limit, the world's end, a cut or `Stop`.
  // An error means that there is no recording.
  absl::StatusOr<Recorded> WriteTo(std::ostream& out);
  absl::StatusOr<Recorded> WriteTo(const std::filesystem::path& file);

  // Ends the recording at the last tick that has been written. Safe on any thread.
  void Stop();

 private:
  struct Call;
  explicit Recorder(std::unique_ptr<Call> call);

  std::unique_ptr<Call> call_;
};

}  // namespace footfall
