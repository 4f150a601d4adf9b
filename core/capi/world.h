// What a world's handle stands for. Inside, all is in the core's convention.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/capi/assets.h"
#include "core/capi/tick_lists.h"
#include "core/history/history.h"
#include "core/history/packed_tick.h"
#include "core/local/grounded_world.h"

namespace footfall::capi {

inline constexpr int kMaxWaitingInputs = 1'000'000;  // Of creatures' inputs, and of samples.

absl::Status CheckWaiting(absl::string_view list, const auto& waiting, size_t most) {
  if (waiting.size() < most) return absl::OkStatus();
  return absl::ResourceExhaustedError(
      absl::StrCat(list, ": ", most, " are waiting for a step, which is the limit"));
}

// A world of either kind, with the inputs that wait for its next step.
class WorldObject : public Object {
 public:
  static constexpr char kKind[] = "world";

  explicit WorldObject(Convention its_convention) : Object(kKind), convention(its_convention) {}

  absl::Status CheckUsable() const;

  // The last input if it is this creature's, or else a new one. It is in the caller's convention
  // until the step.
  absl::StatusOr<CreatureInput*> InputFor(CreatureId id, bool may_join = true);

  absl::Status Step(double dt_s, FootfallTick& tick);
  void DropInputs();

  virtual void SetGround(std::shared_ptr<const Ground> ground) = 0;
  virtual std::span<const Platform> platforms() const = 0;

  // Of one creature, or of all.
  virtual absl::Status Copy(std::optional<CreatureId> id, FootfallTransform* local,
                            int32_t capacity) const = 0;

  const Convention convention;
  TickInputs inputs;
  bool stepping = false;  // So that a callback cannot change or destroy it.

 protected:
  virtual absl::Status Advance(FootfallTick& tick) = 0;

  TickLists lists_{convention};

 private:
  size_t converted_inputs_ = 0;  // By a step that was then refused.
  bool half_stepped_ = false;
};

// One that is not a predictor.
class SimulatedWorld final : public WorldObject {
 public:
  SimulatedWorld(const FootfallWorldDef& def, Convention its_convention,
                 const InstructionSet& lanes);

  void SetGround(std::shared_ptr<const Ground> ground) override {
    grounded.ground = std::move(ground);
  }
  std::span<const Platform> platforms() const override { return grounded.world.platforms(); }
  absl::Status Copy(std::optional<CreatureId> id, FootfallTransform* local,
                    int32_t capacity) const override;

  void RunInParallel(int count, absl::FunctionRef<void(int)> work) const;
  absl::StatusOr<const History*> history() const;
  void ClearHistory();

  GroundedWorld grounded;

  // What the caller was last given pointers into.
  std::string saved;
  CreatureState state;
  OutputList<FootfallProbe> state_probes;

 private:
  absl::Status Advance(FootfallTick& tick) override;

  const FootfallWorldDef def_;
  History history_;
  std::shared_ptr<const PackedTick> newest_;
};

FootfallStatus WithWorld(FootfallWorld handle, auto work) {
  return With<WorldObject>(handle, [&](WorldObject& world) -> absl::Status {
    FOOTFALL_RETURN_IF_ERROR(world.CheckUsable());
    return work(world);
  });
}

FootfallStatus WithSimulated(FootfallWorld handle, auto work) {
  return WithWorld(handle, [&](WorldObject& world) -> absl::Status {
    auto* const simulated = dynamic_cast<SimulatedWorld*>(&world);
    if (simulated != nullptr) return work(*simulated);
    return absl::FailedPreconditionError("world: is a predictor, which cannot do that");
  });
}

}  // namespace footfall::capi
