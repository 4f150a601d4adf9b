// The link to a world in this process.
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include "client/sdk/internal/driving/link.h"
#include "client/sdk/internal/driving/result_pool.h"
#include "core/local/local_world.h"
#include "core/replication/encoder.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

class LocalLink final : public Link {
 public:
  LocalLink(const InProcessOptions& process, const DriverOptions& options, Mailbox& mailbox)
      : process_(process), options_(options), mailbox_(mailbox), world_(process.convention) {
    if (!process_.parallel_for) process_.parallel_for = RunSerially;
    thread_ = std::jthread([this](const std::stop_token& stop) { Run(stop); });
  }

  void Wake() override {
    // Without the lock, the thread may be between a look and its wait.
    const std::lock_guard lock(wake_mutex_);
    wake_.notify_one();
  }

  absl::StatusOr<std::shared_ptr<const Rig>> RegisterRig(const Skeleton& skeleton,
                                                         const RigSpec& spec) override {
    const std::lock_guard lock(world_mutex_);
    return world_.assets().RegisterRig(skeleton, spec);
  }

  absl::StatusOr<std::shared_ptr<const Clip>> RegisterClip(const Rig& rig,
                                                           const ClipSource& source) override {
    const std::lock_guard lock(world_mutex_);
    return world_.assets().RegisterClip(rig, source);
  }

  absl::StatusOr<CreatureAssets> RegisterCreature(std::string_view file_bytes) override {
    FOOTFALL_ASSIGN_OR_RETURN(const CreatureAssets built, LoadCreatureFile(file_bytes));
    const std::lock_guard lock(world_mutex_);
    return world_.assets().Register(built);
  }

  absl::Status UploadGround(std::span<const GroundPart> parts) override {
    const std::lock_guard lock(world_mutex_);
    return world_.UploadGround(parts);
  }

 private:
  void Run(const std::stop_token& stop) {
    while (std::optional<UnsentTick> tick = AwaitTick(stop)) {
      if (absl::Status status = Apply(*tick); !status.ok()) return mailbox_.Fail(std::move(status));
    }
  }

  std::optional<UnsentTick> AwaitTick(const std::stop_token& stop) {
    std::unique_lock lock(wake_mutex_);
    std::optional<UnsentTick> tick;
    wake_.wait(lock, stop, [&] {
      if (!stop.stop_requested()) tick = mailbox_.Take();
      return tick.has_value();
    });
    return tick;
  }

  absl::Status Apply(UnsentTick& tick) {
    std::shared_ptr<TickResult> result = pool_.Get();
    const std::lock_guard lock(world_mutex_);
    FOOTFALL_RETURN_IF_ERROR(
        world_.Tick(tick.TakeInputs(), *result, tick.wanted_states(), process_.parallel_for));
    if (options_.want_state_hash) result->state_hash = world_.world().StateHash();
    if (options_.replicates) {
      result->replication =
          replication_.Encode(world_.world(), world_.outputs(), process_.parallel_for);
    }
    mailbox_.Deliver(std::move(result));
    return absl::OkStatus();
  }

  InProcessOptions process_;
  const DriverOptions options_;
  Mailbox& mailbox_;
  std::mutex world_mutex_;
  LocalWorld world_;
  ReplicationEncoder replication_{process_.convention};
  ResultPool pool_;
  std::mutex wake_mutex_;
  std::condition_variable_any wake_;
  std::jthread thread_;  // Last, so that it stops first.
};

}  // namespace

std::unique_ptr<Link> LinkInProcess(const InProcessOptions& process, const DriverOptions& options,
                                    Mailbox& mailbox) {
  return std::make_unique<LocalLink>(process, options, mailbox);
}

}  // namespace footfall
