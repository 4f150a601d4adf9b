#include "core/replication/encoder.h"

#include <algorithm>
#include <bit>
#include <map>
#include <utility>
#include <vector>

#include "core/codec/encoder.h"
#include "core/math/random.h"
#include "core/prefetch.h"
#include "core/replication/encoding/creature_encoder.h"

namespace footfall {

using replication::CreatureEncoder;

struct ReplicationEncoder::State {
  static constexpr double kPosesLingerS = 2;  // After a viewer last asked for them.
  static constexpr int kCreaturesPerTask = 64;

  struct Tracked {
    CreatureId id = 0;
    std::unique_ptr<CreatureEncoder> encoder;
  };

  struct TrackedPlatform {
    uint64_t birth = 0;
    replication::PlatformEncoder encoder;
    replication::RecordLog log;
  };

  // The core has no source of chance. Its address sets a world apart in one process, and where
  // addresses are randomised, between processes too.
  void Restart(const World& world) {
    epoch = RandomBits(RandomBits(epoch, std::bit_cast<uintptr_t>(this)), world.tick());
    for (const CreatureSlot& slot : world.state().store.by_id()) {
      epoch = RandomBits(epoch, std::bit_cast<uint64_t>(slot.creature().root.position_m.sum()));
    }
    creatures.clear();
    platforms.clear();
    poses = PoseEncoder();
    all_posed_until_s = -1;
  }

  void Track(std::span<const CreatureSlot> slots) {
    const auto id_of = [](const CreatureSlot& slot) { return slot.creature().id; };
    if (std::ranges::equal(creatures, slots, {}, &Tracked::id, id_of)) return;
    std::vector<Tracked> before = std::exchange(creatures, {});
    auto old = before.begin();
    for (const CreatureSlot& slot : slots) {
      while (old != before.end() && old->id < id_of(slot)) ++old;
      const bool stays = old != before.end() && old->id == id_of(slot);
      creatures.push_back(stays ? std::move(*old) : Tracked{id_of(slot)});
    }
  }

  FOOTFALL_ALWAYS_INLINE void PrefetchCreature(const Creature& creature, size_t rank) const {
    PrefetchEach(creature);
    if (creatures[rank].encoder) PrefetchEach(*creatures[rank].encoder);
  }

  FOOTFALL_ALWAYS_INLINE void PrefetchParts(const Creature& creature, size_t rank) const {
    for (const Foot& foot : creature.walker.feet) PrefetchBetween(foot, foot.blend);
    if (creatures[rank].encoder) creatures[rank].encoder->PrefetchParts();
  }

  void EncodeCreature(size_t rank, const WorldState& world, const TickOutputs& outputs, float dt_s,
                      ReplicationFrame& frame) {
    const Creature& creature = world.store.by_id()[rank].creature();
    std::unique_ptr<CreatureEncoder>& encoder = creatures[rank].encoder;
    const bool known = encoder != nullptr && encoder->IsOf(creature);
    if (!known) encoder = std::make_unique<CreatureEncoder>(creature, world.tick);
    const auto events = std::ranges::equal_range(outputs.events, creature.id, {}, &Event::creature);
    encoder->Encode({world,
                     creature,
                     {events.begin(), events.end()},
                     dt_s,
                     known && outputs.poses[rank].cut,
                     world.time_s <= all_posed_until_s});
    if (!encoder->needs_pose()) encoder->Publish(creature, frame.creatures[rank]);
  }

  void EncodePoses(const WorldState& world, const TickOutputs& outputs, ParallelFor parallel_for,
                   ReplicationFrame& frame) {
    std::vector<size_t> ranks;
    std::vector<CreaturePose> posed;
    for (size_t rank = 0; rank < creatures.size(); ++rank) {
      if (frame.creatures[rank].records != nullptr) continue;
      ranks.push_back(rank);
      if (outputs.tick == world.tick) posed.push_back(outputs.poses[rank]);
    }
    poses.Encode(posed, parallel_for);
    for (size_t i = 0; i < ranks.size(); ++i) {
      CreatureEncoder& encoder = *creatures[ranks[i]].encoder;
      if (i < posed.size()) encoder.SetPose(poses.key(i), poses.delta(i));
      encoder.Publish(world.store.by_id()[ranks[i]].creature(), frame.creatures[ranks[i]]);
    }
  }

  void EncodePlatforms(const WorldState& world, float dt_s, ReplicationFrame& frame) {
    std::erase_if(platforms,
                  [&](const auto& entry) { return !world.platforms.Knows(entry.first); });
    for (const Platform& platform : world.platforms.all()) {
      TrackedPlatform& tracked =
          platforms.try_emplace(platform.id, TrackedPlatform{world.tick}).first->second;
      tracked.log.Begin(frame.stamp);
      tracked.encoder.Encode(platform, world.time_s, dt_s, tracked.log);
      tracked.log.Publish(
          frame.platforms.emplace_back(replication::Subject{platform.id, tracked.birth}));
    }
  }

  const Convention convention;
  const std::shared_ptr<replication::Demand> demand = std::make_shared<replication::Demand>();
  uint64_t epoch = 0;
  double all_posed_until_s = -1;
  std::vector<Tracked> creatures;  // Ordered by id.
  std::map<PlatformId, TrackedPlatform> platforms;
  PoseEncoder poses = PoseEncoder();

  // Of the last call.
  std::pair<const WorldState*, uint32_t> last_world = {};  // With how often it had been restored.
  uint64_t tick = 0;
  double time_s = 0;
  std::shared_ptr<const ReplicationFrame> last_frame;
};

ReplicationEncoder::ReplicationEncoder(Convention convention)
    : state_(std::make_unique<State>(State{convention})) {}
ReplicationEncoder::ReplicationEncoder(ReplicationEncoder&& other) noexcept = default;
ReplicationEncoder& ReplicationEncoder::operator=(ReplicationEncoder&& other) noexcept = default;
ReplicationEncoder::~ReplicationEncoder() = default;

std::shared_ptr<const ReplicationFrame> ReplicationEncoder::Encode(const World& world,
                                                                   const TickOutputs& outputs,
                                                                   ParallelFor parallel_for) {
  State& state = *state_;
  const WorldState& now = world.state();
  const std::pair this_world(&now, now.restores);
  const bool same_world = std::exchange(state.last_world, this_world) == this_world;
  if (same_world && now.tick == state.tick) return state.last_frame;
  const bool continues = same_world && now.tick == state.tick + 1 && outputs.tick == now.tick &&
                         now.time_s > state.time_s;
  if (!continues) state.Restart(world);
  const auto dt_s = static_cast<float>(continues ? now.time_s - state.time_s : kMaxTickS);
  state.tick = now.tick;
  state.time_s = now.time_s;
  if (state.demand->poses.exchange(false))
    state.all_posed_until_s = now.time_s + State::kPosesLingerS;

  const std::span<const CreatureSlot> slots = now.store.by_id();
  auto frame = std::make_shared<ReplicationFrame>(
      ReplicationFrame{.simulation = kSimulationVersion,
                       .epoch = state.epoch,
                       .stamp = replication::StampOf(now.time_s),
                       .creatures = std::vector<replication::Subject>(slots.size()),
                       .convention = state.convention,
                       .demand = state.demand});
  state.Track(slots);
  const int count = static_cast<int>(slots.size());
  parallel_for((count + State::kCreaturesPerTask - 1) / State::kCreaturesPerTask, [&](int task) {
    const int end = std::min(count, (task + 1) * State::kCreaturesPerTask);
    for (int rank = task * State::kCreaturesPerTask; rank < end; ++rank) {
      if (rank + 2 < end) state.PrefetchCreature(slots[rank + 2].creature(), rank + 2);
      if (rank + 1 < end) state.PrefetchParts(slots[rank + 1].creature(), rank + 1);
      state.EncodeCreature(rank, now, outputs, dt_s, *frame);
    }
  });
  state.EncodePoses(now, outputs, parallel_for, *frame);
  state.EncodePlatforms(now, dt_s, *frame);
  return state.last_frame = std::move(frame);
}

}  // namespace footfall
