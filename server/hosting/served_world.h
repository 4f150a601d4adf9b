// A world in the server, whoever ticks it and whoever looks on. Safe on any thread.
#pragma once

#include <compare>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "proto/session/session.h"
#include "server/hosting/rig_registry.h"
#include "server/metrics.h"
#include "server/thread_pool.h"

namespace footfall {

struct WorldKey {
  std::string tenant;
  std::string name;

  auto operator<=>(const WorldKey&) const = default;
};

// What all worlds share. It outlives them.
struct WorldResources {
  const RigRegistry& rigs;
  const ThreadPool& threads;
  Metrics& metrics;
};

// Called with the world locked: it must be quick, and must not call the world.
class WorldObserver {
 public:
  virtual ~WorldObserver() = default;
  virtual void OnTick(const Session& session) = 0;
  virtual void OnClose() = 0;
};

class ServedWorld {
 public:
  ServedWorld(WorldKey key, WorldResources resources)
      : key_(std::move(key)), resources_(resources) {}

  const WorldKey& key() const { return key_; }

  // Applies a tick, tells the observers, and overwrites `reply` unless it is null.
  absl::Status Tick(const v1::TickInputs& request, v1::TickOutputs* reply);

  absl::Status SetGround(std::shared_ptr<const HostedGround> ground);

  // Calls `read` between ticks.
  void Read(absl::FunctionRef<void(const Session&)> read) const;

  // The observer hears of every later tick, for as long as it lives.
  absl::Status Observe(std::weak_ptr<WorldObserver> observer);

  // Frees the creatures and the ground. Calls that still hold the world get NOT_FOUND from now on.
  void Close();

 private:
  absl::Status CheckOpen() const;
  void Notify(absl::FunctionRef<void(WorldObserver&)> tell);

  const WorldKey key_;
  const WorldResources resources_;
  mutable std::mutex mutex_;
  Session session_;
  std::vector<std::weak_ptr<WorldObserver>> observers_;
  bool closed_ = false;
};

}  // namespace footfall
