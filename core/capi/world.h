// What a world's handle stands for. Inside, all is in the core's convention.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/capi/assets.h"
#include "core/capi/tick_lists.h"
#include "core/capi/waiting_inputs.h"
#include "core/history/history.h"
#include "core/history/packed_tick.h"
#include "core/local/grounded_world.h"

namespace footfall::capi {

// Runs tasks on the caller's job system, if it has lent one.
void RunOnJobs(FootfallParallelFor parallel_for, void* context, int count,
               absl::FunctionRef<void(int)> work);

// Told of each step of a world.
class StepListener {
 public:
  virtual ~StepListener() = default;
  virtual void OnStep(const GroundedWorld& world, ParallelFor parallel_for) = 0;
};

// A world of any kind, with the inputs that wait for its next step.
class WorldObject : public Object {
 public:
  static constexpr char kKind[] = "world";

  explicit WorldObject(Convention its_convention) : Object(kKind), convention(its_convention) {}

  absl::Status CheckUsable() const;

  absl::Status Step(double dt_s, FootfallTick& tick);

  virtual void SetGround(std::shared_ptr<const Ground> ground) = 0;
  virtual std::span<const Platform> platforms() const = 0;

  // Of one creature, or of all.
  virtual absl::Status Copy(std::optional<CreatureId> id, FootfallTransform* local,
                            int32_t capacity) const = 0;

  const Convention convention;
  WaitingInputs inputs;
  bool stepping = false;  // So that a callback cannot change or destroy it.

 protected:
  virtual bool Has(CreatureId id) const = 0;
  virtual absl::Status Advance(TickInputs& given, FootfallTick& tick) = 0;

  TickLists lists_{convention};

 private:
  absl::Status DropExcess(const absl::Status& refusal);

  bool half_stepped_ = false;
};

// One that is neither a predictor nor a follower.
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
  void NoteRestore();

  // The last step's poses, each cut if it has been since `steps()` was `step`.
  std::vector<CreaturePose> PosesSince(uint64_t step) const;
  uint64_t steps() const { return steps_; }

  GroundedWorld grounded;
  std::weak_ptr<StepListener> replication;  // Its replicators own this.

  // What the caller was last given pointers into.
  std::string saved;
  CreatureState state;
  OutputList<FootfallProbe> state_probes;

 private:
  bool Has(CreatureId id) const override { return grounded.world.Inspect(id).has_value(); }
  absl::Status Advance(TickInputs& given, FootfallTick& tick) override;

  const FootfallWorldDef def_;
  History history_;
  std::shared_ptr<const PackedTick> newest_;
  uint64_t steps_ = 0;  // Unlike the tick's number, a restore does not take it back.
  uint64_t restored_step_ = 0;
  std::unordered_map<CreatureId, uint64_t, absl::Hash<CreatureId>> cut_steps_;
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
    return absl::FailedPreconditionError(
        "world: is a predictor or a follower, which cannot do that");
  });
}

}  // namespace footfall::capi
