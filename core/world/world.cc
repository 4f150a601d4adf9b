#include "core/world/world.h"

#include <algorithm>
#include <utility>

#include "core/status_macros.h"
#include "core/world/apply.h"
#include "core/world/checks.h"
#include "core/world/grip_goals.h"
#include "core/world/looking.h"
#include "core/world/pose_troop.h"
#include "core/world/probe_budget.h"
#include "core/world/snapshot/snapshot.h"
#include "core/world/state.h"

namespace footfall {
namespace {

template <typename T>
void Prefetch(std::span<const T> items) {
  constexpr size_t kCacheLineBytes = 64;
  const std::span<const std::byte> bytes = std::as_bytes(items);
  for (size_t i = 0; i < bytes.size(); i += kCacheLineBytes) __builtin_prefetch(&bytes[i]);
}

// A crowd does not fit in a core's cache. Lines that are asked for at once arrive together.
void Prefetch(const Creature& creature) {
  Prefetch<Foot>(creature.walker.feet);
  Prefetch<LegPhysique>(creature.body.legs);
  Prefetch<Creature>({&creature, 1});
}

void Decide(const WorldState& world, double dt_s, const StageWatch& watch, Troop& troop) {
  watch.Enter(TickStage::kWalk);
  troop.events.clear();
  troop.probes.clear();
  const Occasion tick = {dt_s, world.time_s, world.platforms, troop.events, troop.probes};
  for (int lane = 0; lane < std::ssize(troop.creatures); ++lane) {
    if (lane + 1 < std::ssize(troop.creatures)) Prefetch(troop.creatures[lane + 1]);
    troop.creatures[lane].Decide(tick);
    troop.event_starts[lane + 1] = static_cast<uint32_t>(troop.events.size());
    troop.probe_starts[lane + 1] = static_cast<uint32_t>(troop.probes.size());
  }
  watch.Enter(TickStage::kGaze);
  LookAbout(world, dt_s, troop);
}

CreaturePose PoseAt(const RosterSeat& seat) {
  const Creature& creature = seat.creature();
  const Block& block = seat.troop->block;
  return {.id = creature.id,
          .rig = creature.rig,
          .root = creature.root,
          .scale = creature.scale,
          .joints = {&block.joints[0].rotation.x[seat.lane], creature.rig->skeleton.size()},
          .gait = creature.walker.pace.gait,
          .planted_legs = creature.footsteps.PlantedLegs(creature.walker),
          .missed_by_m = creature.detail.motion.on()
                             ? block.feedback.missed_by[seat.lane] * creature.scale
                             : 0,
          .cut = creature.cut};
}

// Done by the troop's own thread, which has its creatures in its cache.
void EndTick(Troop& troop) {
  for (int lane = 0; lane < std::ssize(troop.creatures); ++lane) {
    troop.poses[lane] = PoseAt({&troop, lane});
    troop.creatures[lane].cut = false;
    troop.creatures[lane].given_velocity_mps.reset();
  }
}

void GatherOutputs(const WorldState& world, TickOutputs& outputs) {
  outputs.tick = world.tick;
  outputs.time_s = world.time_s;
  outputs.poses.clear();
  outputs.events.clear();
  outputs.probes.clear();
  outputs.controls.clear();
  outputs.root_motions.clear();
  for (const RosterSeat& seat : world.roster.by_id()) {
    const auto append = [&](const auto& all, const auto& starts, auto& to) {
      to.insert(to.end(), all.begin() + starts[seat.lane], all.begin() + starts[seat.lane + 1]);
    };
    const CreatureId id = outputs.poses.emplace_back(seat.troop->poses[seat.lane]).id;
    append(seat.troop->events, seat.troop->event_starts, outputs.events);
    for (const Event& shift : seat.troop->gaze_shifts) {
      if (shift.creature == id) outputs.events.push_back(shift);
    }
    append(seat.troop->probes, seat.troop->probe_starts, outputs.probes);
    for (const Grip& grip : seat.creature().controller.grips) {
      if (!grip.missed_by_m) continue;
      outputs.controls.push_back({id, grip.control, *grip.missed_by_m});
    }
    std::ranges::copy(seat.creature().animator.root_motions,
                      std::back_inserter(outputs.root_motions));
  }
}

}  // namespace

World::World(const InstructionSet& instruction_set)
    : state_(std::make_unique<WorldState>(WorldState{instruction_set})) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

absl::Status World::Step(const TickInputs& inputs, TickOutputs& outputs, ParallelFor parallel_for,
                         const StageWatch& watch) {
  WorldState& world = *state_;
  FOOTFALL_RETURN_IF_ERROR(CheckTick(inputs, world));
  watch.Enter(TickStage::kInputs);
  ++world.tick;
  world.time_s += inputs.dt_s;
  outputs.failures.clear();
  ApplyInputs(inputs, world, outputs.failures);
  world.roster.GroupByDetail();
  watch.Enter(TickStage::kBodies);
  world.jostle.Run(world.roster, world.platforms, inputs.dt_s);
  watch.Enter(TickStage::kSights);
  GatherSights(world);

  watch.Enter(TickStage::kNone);
  const std::span<Troop* const> troops = world.roster.troops();
  parallel_for(static_cast<int>(troops.size()), [&](int i) {
    Decide(world, inputs.dt_s, watch, *troops[i]);
    PoseTroop(world.instruction_set, watch, *troops[i]);
    EndTick(*troops[i]);
    watch.Enter(TickStage::kNone);
  });
  watch.Enter(TickStage::kOutputs);
  GatherOutputs(world, outputs);
  RationProbes(inputs.max_probes, world, outputs.probes);
  watch.Enter(TickStage::kNone);
  return absl::OkStatus();
}

uint64_t World::tick() const { return state_->tick; }
double World::time_s() const { return state_->time_s; }
int World::creature_count() const { return state_->roster.size(); }
std::span<const Platform> World::platforms() const { return state_->platforms.all(); }
std::span<const Stimulus> World::stimuli() const { return state_->stimuli.all(); }
std::vector<std::shared_ptr<const Rig>> World::rigs() const { return state_->roster.rigs(); }
std::vector<std::shared_ptr<const Clip>> World::clips() const { return state_->roster.clips(); }
size_t World::state_bytes() const { return state_->roster.bytes(); }

std::optional<Inspection> World::Inspect(CreatureId id) const {
  const RosterSeat* seat = state_->roster.SeatOf(id);
  if (seat == nullptr) return std::nullopt;
  Inspection inspection = seat->creature().Inspect();
  InspectControls(seat->troop->block, seat->lane, seat->creature(), inspection);
  return inspection;
}

uint64_t World::StateHash() const { return ChecksumOf(Save()); }

std::vector<uint64_t> World::CreatureHashes() const {
  std::vector<uint64_t> hashes;
  for (const RosterSeat& seat : state_->roster.by_id()) hashes.push_back(HashCreature(seat));
  return hashes;
}

std::string World::Save() const { return BeginSave(RunSerially)(); }

SnapshotDraft World::BeginSave(ParallelFor parallel_for) const {
  return DraftSnapshot(*state_, state_->roster.by_id(), parallel_for);
}

std::string World::Save(std::vector<CreatureId> only) const {
  std::ranges::sort(only);
  only.erase(std::unique(only.begin(), only.end()), only.end());
  std::vector<RosterSeat> seats;
  for (const CreatureId id : only) {
    if (const RosterSeat* seat = state_->roster.SeatOf(id)) seats.push_back(*seat);
  }
  return DraftSnapshot(*state_, seats)();
}

absl::StatusOr<uint32_t> World::Restore(std::string_view snapshot,
                                        std::span<const std::shared_ptr<const Rig>> rigs,
                                        std::span<const std::shared_ptr<const Clip>> clips) {
  auto restored = std::make_unique<WorldState>(WorldState{state_->instruction_set});
  FOOTFALL_ASSIGN_OR_RETURN(const uint32_t version, ReadSnapshot(snapshot, rigs, clips, *restored));
  state_ = std::move(restored);
  return version;
}

}  // namespace footfall
