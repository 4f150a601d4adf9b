// Making a world, stepping it and reading its poses.
#include "core/capi/world.h"

#include <algorithm>
#include <atomic>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/match.h"

namespace footfall::capi {
namespace {

// One call of the caller's parallel-for, whose threads no exception may reach.
struct ParallelJob {
  static void Run(void* job, int32_t index) noexcept {
    ParallelJob& self = *static_cast<ParallelJob*>(job);
    const FootfallStatus status = Guard([&] {
      self.work(index);
      return absl::OkStatus();
    });
    if (status != FOOTFALL_OK) self.out_of_memory = true;
  }

  absl::FunctionRef<void(int)> work;
  std::atomic<bool> out_of_memory = false;
};

}  // namespace

void RunOnJobs(FootfallParallelFor parallel_for, void* context, int count,
               absl::FunctionRef<void(int)> work) {
  if (parallel_for == nullptr || count <= 1) return RunSerially(count, work);
  ParallelJob job = {work};
  parallel_for(context, count, ParallelJob::Run, &job);
#if defined(__cpp_exceptions)
  if (job.out_of_memory) throw std::bad_alloc();
#endif
}

absl::Status WorldObject::CheckUsable() const {
  if (stepping) return absl::FailedPreconditionError("world: is in the middle of a step");
  if (!half_stepped_) return absl::OkStatus();
  return absl::FailedPreconditionError(
      "world: its last step broke off, so it can only be destroyed");
}

absl::Status WorldObject::Step(double dt_s, FootfallTick& tick) {
  FOOTFALL_RETURN_IF_ERROR(InRange("dt_s", dt_s, kMinTickS, kMaxTickS));
  inputs.tick().dt_s = dt_s;
  const absl::Cleanup finish = [this] { stepping = false; };
  stepping = half_stepped_ = true;
  const absl::Status status =
      inputs.Submit([this](CreatureId id) { return Has(id); },
                    [&](TickInputs& given) { return Advance(given, tick); });
  half_stepped_ = false;
  return status.ok() ? lists_.Verdict() : DropExcess(status);
}

// Or every later step would be refused for it too.
absl::Status WorldObject::DropExcess(const absl::Status& refusal) {
  if (absl::StartsWith(refusal.message(), "stimuli")) {
    inputs.tick().stimuli.clear();
  } else if (absl::StartsWith(refusal.message(), "platforms")) {
    std::erase_if(inputs.tick().platforms, [this](const Platform& platform) {
      return !std::ranges::binary_search(platforms(), platform.id, {}, &Platform::id);
    });
  } else {
    return refusal;
  }
  return absl::ResourceExhaustedError(refusal.message());
}

SimulatedWorld::SimulatedWorld(const FootfallWorldDef& def, Convention its_convention,
                               const InstructionSet& lanes)
    : WorldObject(its_convention), grounded{World(lanes)}, def_(def), history_(def.history_s) {
  inputs.tick().max_probes = def.max_probes;
}

absl::Status SimulatedWorld::Copy(std::optional<CreatureId> id, FootfallTransform* local,
                                  int32_t capacity) const {
  return CopyPoses<CreaturePose>(grounded.outputs.poses, id, convention, local, capacity);
}

void SimulatedWorld::RunInParallel(int count, absl::FunctionRef<void(int)> work) const {
  RunOnJobs(def_.parallel_for, def_.context, count, work);
}

absl::StatusOr<const History*> SimulatedWorld::history() const {
  if (def_.history_s > 0) return &history_;
  return absl::FailedPreconditionError("world: was created with a history_s of 0");
}

void SimulatedWorld::NoteRestore() {
  inputs.Clear();
  cut_steps_.clear();
  restored_step_ = ++steps_;
  history_ = History(def_.history_s);
  newest_.reset();
}

std::vector<CreaturePose> SimulatedWorld::PosesSince(uint64_t step) const {
  std::vector<CreaturePose> poses = grounded.outputs.poses;
  for (CreaturePose& pose : poses) {
    const auto cut = cut_steps_.find(pose.id);
    pose.cut |= (cut == cut_steps_.end() ? restored_step_ : cut->second) > step;
  }
  return poses;
}

absl::Status SimulatedWorld::Advance(TickInputs& given, FootfallTick& tick) {
  const auto jobs = [this](int count, absl::FunctionRef<void(int)> work) {
    RunInParallel(count, work);
  };
  FOOTFALL_RETURN_IF_ERROR(grounded.Step(given, {}, jobs));
  if (const std::shared_ptr<StepListener> listener = replication.lock())
    listener->OnStep(grounded, jobs);
  const TickOutputs& outputs = grounded.outputs;
  ++steps_;
  for (const CreatureId id : given.despawns) cut_steps_.erase(id);
  for (const CreaturePose& pose : outputs.poses) {
    if (pose.cut) cut_steps_[pose.id] = steps_;
  }
  if (def_.history_s > 0) {
    auto packed = std::make_shared<PackedTick>();
    packed->Pack(grounded.world, outputs, newest_.get());
    history_.Keep(newest_ = std::move(packed));
  }
  tick.number = outputs.tick;
  tick.time_s = outputs.time_s;
  lists_.SetPoses(outputs.poses, tick);
  lists_.Set(outputs.events, tick);
  lists_.Set(grounded.open_probes(), tick);
  lists_.Set(outputs.controls, tick);
  lists_.Set(outputs.root_motions, tick);
  lists_.Set(outputs.failures, tick);
  return absl::OkStatus();
}

extern "C" {

FootfallStatus footfall_world_create(const FootfallWorldDef* def, FootfallWorld* world) {
  return Guard([&] {
    const FootfallWorldDef defaults = footfall_default_world_def();
    FOOTFALL_ASSIGN_OR_RETURN(const auto given, ReadStruct("def", def ? def : &defaults, defaults));
    FOOTFALL_ASSIGN_OR_RETURN(const Convention convention, ReadConvention(given.convention));
    FOOTFALL_RETURN_IF_ERROR(InRange("history_s", given.history_s, 0.0, kMaxHistoryS));
    FOOTFALL_ASSIGN_OR_RETURN(
        const InstructionSet* lanes,
        FindInstructionSet("instruction_set", given.instruction_set ? given.instruction_set : ""));
    return Create("world", std::make_unique<SimulatedWorld>(given, convention, *lanes), world);
  });
}

FootfallStatus footfall_world_destroy(FootfallWorld world) {
  if (world == nullptr) return FOOTFALL_OK;
  return With<WorldObject>(world, [&](const WorldObject& object) {
    if (object.stepping) return object.CheckUsable();
    RemoveObject(reinterpret_cast<uintptr_t>(world));
    return absl::OkStatus();
  });
}

FootfallStatus footfall_world_set_ground(FootfallWorld world, FootfallGround ground) {
  return WithWorld(world, [&](WorldObject& object) {
    std::shared_ptr<const Ground> solid;
    if (ground != nullptr) {
      FOOTFALL_ASSIGN_OR_RETURN(const GroundObject* found, Find<GroundObject>(ground));
      solid = found->ground;
    }
    object.SetGround(std::move(solid));
    return absl::OkStatus();
  });
}

FootfallStatus footfall_world_step(FootfallWorld world, double dt_s, FootfallTick* tick) {
  return WithWorld(world, [&](WorldObject& object) {
    FOOTFALL_ASSIGN_OR_RETURN(FootfallTick filled,
                              ReadStruct("tick", tick, footfall_default_tick()));
    FOOTFALL_RETURN_IF_ERROR(CheckItemSizes(filled));
    absl::Status status = object.Step(dt_s, filled);
    WriteItem(filled, filled.size, 0, tick);
    return status;
  });
}

FootfallStatus footfall_world_copy_pose(FootfallWorld world, uint64_t creature,
                                        FootfallTransform* local, int32_t capacity) {
  return WithWorld(
      world, [&](const WorldObject& object) { return object.Copy(creature, local, capacity); });
}

FootfallStatus footfall_world_copy_poses(FootfallWorld world, FootfallTransform* local,
                                         int32_t capacity) {
  return WithWorld(
      world, [&](const WorldObject& object) { return object.Copy(std::nullopt, local, capacity); });
}

FootfallStatus footfall_world_get_platform(FootfallWorld world, uint32_t id,
                                           FootfallPlatform* platform) {
  return WithWorld(world, [&](const WorldObject& object) {
    const auto found = std::ranges::equal_range(object.platforms(), id, {}, &Platform::id);
    if (found.empty()) return FieldError("id", "no platform ", id);
    const Platform placed = FromCore(object.convention, found.front());
    return WriteStruct(
        "platform",
        {.id = id, .position_m = ToC(placed.position_m), .rotation = ToC(placed.rotation)},
        platform);
  });
}

FootfallStatus footfall_world_locate_root(FootfallWorld world, const FootfallRoot* root,
                                          FootfallRoot* in_world) {
  return WithWorld(world, [&](const WorldObject& object) {
    FOOTFALL_RETURN_IF_ERROR(CheckGiven("root", root));
    FOOTFALL_RETURN_IF_ERROR(CheckGiven("in_world", in_world));
    Root located = FromC(*root);
    if (!std::isfinite(located.position_m.sum() + located.yaw_rad + located.tilt.coeffs().sum()))
      return FieldError("root", "not finite");
    if (located.platform != kNoPlatform) {
      const auto found =
          std::ranges::equal_range(object.platforms(), located.platform, {}, &Platform::id);
      if (found.empty()) return FieldError("root.platform", "no platform ", located.platform);
      located =
          FromCore(object.convention, WorldRoot(ToCore(object.convention, located), found.front()));
    }
    *in_world = ToC(located);
    return absl::OkStatus();
  });
}

}  // extern "C"
}  // namespace footfall::capi
