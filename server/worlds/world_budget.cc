#include "server/worlds/world_budget.h"

#include <algorithm>
#include <set>

#include "core/status_macros.h"
#include "proto/wire/call.h"
#include "proto/wire/fields.h"

namespace footfall {
namespace {

// Its state, and its pose in its block and in the kept replies.
size_t BytesOfACreature(const Rig& rig) {
  constexpr size_t kStateBytes = 24'000;
  return kStateBytes + sizeof(float) * kFloatsPerJoint * (kKeptReplies + 2) * rig.skeleton.size();
}

size_t BytesOfCreatures(const Session& session) {
  size_t bytes = 32'000;  // Of an empty world.
  for (const CreaturePose& pose : session.outputs().poses) bytes += BytesOfACreature(*pose.rig);
  return bytes;
}

// A tick's items, and their failures in the kept replies, beyond those that its creatures pay for.
size_t BytesOfBuffers(size_t items, const Session& session) {
  constexpr size_t kBytesPerItem = 2048;
  const size_t paid_items = 64 + size_t{8} * session.world().creature_count();
  return kBytesPerItem * (items - std::min(items, paid_items));
}

size_t CountLeaving(std::span<const CreatureId> despawns, const Session& session) {
  const std::set<CreatureId> ids(despawns.begin(), despawns.end());
  return std::ranges::count_if(ids, [&](CreatureId id) {
    return std::ranges::binary_search(session.outputs().poses, id, {}, &CreaturePose::id);
  });
}

}  // namespace

absl::Status GroundCharge::Add(const v1::GroundPart& part, Admission admission) {
  // Ground is kept as it came, and again ready for casts, a mesh with a tree over it.
  const size_t bytes = part.ByteSizeLong() * (part.has_triangles() ? 8 : 3);
  corners_ += part.triangles().indices_size();
  if (admission == Admission::kWithinLimits)
    FOOTFALL_RETURN_IF_ERROR(limiter_->Check(&Limits::triangles, corners_ / 3));
  return bytes_.Grow(bytes, admission);
}

WorldBudget::WorldBudget(const Limiter& limiter, Allowances& allowances)
    : limiter_(&limiter),
      allowances_(&allowances),
      creatures_(allowances.bytes),
      history_(allowances.bytes),
      buffers_(allowances.bytes),
      ground_(limiter, allowances) {}

absl::Status WorldBudget::Open(const Session& session, Admission admission) {
  FOOTFALL_ASSIGN_OR_RETURN(seat_, allowances_->worlds.Take(1, admission));
  if (admission == Admission::kWithinLimits)
    FOOTFALL_RETURN_IF_ERROR(limiter_->Check(&Limits::creatures, session.world().creature_count()));
  if (session.ground()) {
    for (const v1::GroundPart& part : session.ground()->source.parts())
      FOOTFALL_RETURN_IF_ERROR(ground_.Add(part, admission));
  }
  return creatures_.Grow(BytesOfCreatures(session), admission);
}

absl::Status WorldBudget::TakeThread(Allowance& threads, Admission admission) {
  thread_ = Allowance::Share(threads);
  return thread_.Grow(1, admission);
}

void WorldBudget::Release() { *this = WorldBudget(*limiter_, *allowances_); }

absl::Status WorldBudget::BeginTick(const TickSize& size, const Session& session) {
  FOOTFALL_RETURN_IF_ERROR(
      WithPrefix("samples: ", limiter_->Check(&Limits::samples, size.samples)));
  FOOTFALL_RETURN_IF_ERROR(
      WithPrefix("stimuli: ", limiter_->Check(&Limits::stimuli, size.stimuli)));
  FOOTFALL_RETURN_IF_ERROR(CheckCount("despawns", size.despawns.size(), kMaxCreatures));
  FOOTFALL_RETURN_IF_ERROR(CheckCount("spawns", size.spawns, kMaxCreatures));
  FOOTFALL_RETURN_IF_ERROR(CheckCount("creatures", size.creatures, kMaxCreatures));
  items_ = size.spawns + size.despawns.size() + size.creatures + size.samples;
  if (items_ > most_items_) FOOTFALL_RETURN_IF_ERROR(GrowBuffers(session));
  tick_before_ = session.world().tick();
  creatures_change_ = size.spawns > 0 || !size.despawns.empty();
  head_count_ = session.world().creature_count() - CountLeaving(size.despawns, session);
  return absl::OkStatus();
}

absl::Status WorldBudget::AdmitSpawn(const Rig& rig) {
  FOOTFALL_RETURN_IF_ERROR(limiter_->Check(&Limits::creatures, head_count_ + 1));
  FOOTFALL_RETURN_IF_ERROR(creatures_.Grow(BytesOfACreature(rig)));
  ++head_count_;
  return absl::OkStatus();
}

void WorldBudget::EndTick(const Session& session) {
  const bool applied = session.world().tick() != tick_before_;
  if (applied) most_items_ = std::max(items_, most_items_);
  if (creatures_change_) creatures_.Set(BytesOfCreatures(session));
  buffers_.Set(BytesOfBuffers(most_items_, session));
}

void WorldBudget::PayForHistory(size_t bytes) {
  history_bytes_ = bytes;
  history_.Set(bytes);
}

// Other worlds may make room, but only a tick shrinks what this one holds.
absl::Status WorldBudget::GrowBuffers(const Session& session) {
  const size_t needed = BytesOfBuffers(items_, session);
  const size_t more = needed - BytesOfBuffers(most_items_, session);
  absl::Status grown = more > 0 ? buffers_.Grow(more) : absl::OkStatus();
  if (grown.ok()) return grown;
  const size_t limit = static_cast<size_t>(limiter_->limits().tenant_mib) << 20;
  return needed + BytesOfCreatures(session) + history_bytes_ > limit ? MarkFinal(grown) : grown;
}

}  // namespace footfall
