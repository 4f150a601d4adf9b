// Keeps one world within the limits, and charges its memory to its tenant.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "proto/session/session.h"
#include "server/limits/allowance.h"

namespace footfall {

// Counts ground as it arrives, so that an upload which is too large ends at once.
class GroundCharge {
 public:
  GroundCharge(const Limiter& limiter, Allowances& allowances)
      : limiter_(&limiter), bytes_(allowances.bytes) {}

  absl::Status Add(const v1::GroundPart& part, Admission admission = Admission::kWithinLimits);

 private:
  const Limiter* limiter_;
  Allowance::Share bytes_;
  size_t corners_ = 0;
};

// What a tick asks of its world, which is known before it is read.
struct TickSize {
  std::span<const CreatureId> despawns;
  size_t spawns = 0;
  size_t creatures = 0;
  size_t samples = 0;
  size_t stimuli = 0;
};

// For the holder of the world's lock.
class WorldBudget {
 public:
  WorldBudget(const Limiter& limiter, Allowances& allowances);

  // Pays for a new world, with all that its session has.
  absl::Status Open(const Session& session, Admission admission);
  absl::Status TakeThread(Allowance& threads, Admission admission);
  void Release();

  // In a tick: this, then `AdmitSpawn` for each, and `EndTick` whether it was applied or not.
  absl::Status BeginTick(const TickSize& size, const Session& session);
  absl::Status AdmitSpawn(const Rig& rig);
  void EndTick(const Session& session);

  void PayForGround(GroundCharge charge) { ground_ = std::move(charge); }
  void PayForHistory(size_t bytes);
  size_t spare_bytes() const { return allowances_->bytes.room(); }

 private:
  absl::Status GrowBuffers(const Session& session);

  const Limiter* limiter_;
  Allowances* allowances_;
  Allowance::Share seat_;
  Allowance::Share thread_;
  Allowance::Share creatures_;
  Allowance::Share history_;
  Allowance::Share buffers_;
  GroundCharge ground_;
  size_t history_bytes_ = 0;
  size_t most_items_ = 0;  // In any tick that was applied, for which the session keeps room.

  // Of the tick in progress.
  uint64_t tick_before_ = 0;
  size_t items_ = 0;
  size_t head_count_ = 0;  // As it will be after its despawns, and its spawns so far.
  bool creatures_change_ = false;
};

}  // namespace footfall
