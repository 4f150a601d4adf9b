#include "core/simulation/roster.h"

#include <algorithm>
#include <utility>

#include "core/held_bytes.h"
#include "core/simulation/goals/goals.h"

namespace footfall {
namespace {

static_assert(kBlockSize == kRowWidth && sizeof(FrameRows) == kFloatsPerJoint * sizeof(Row));

void SwapSprings(const RosterSeat& a, const RosterSeat& b) {
  for (size_t i = 0; i < a.troop->block.springs.size(); ++i) {
    for (const auto rows : kSpringState) {
      Row3& ours = a.troop->block.springs[i].*rows;
      Row3& theirs = b.troop->block.springs[i].*rows;
      const Float3 kept = ours.Get(a.lane);
      ours.Set(a.lane, theirs.Get(b.lane));
      theirs.Set(b.lane, kept);
    }
  }
}

}  // namespace

Creature& Roster::Add(CreatureId id, const std::shared_ptr<const Rig>& rig, float scale) {
  Herd& herd = herds_.try_emplace(rig->id, Herd{rig}).first->second;
  if (herd.troops.empty()) herd.resting_legs = RestingLegs(*herd.rig);
  if (herd.troops.empty() || herd.troops.back()->creatures.size() == kBlockSize) {
    herd.troops.push_back(NewTroop(*herd.rig, herd.resting_legs));
  }
  Troop& troop = *herd.troops.back();
  seats_[id] = {&troop, static_cast<int>(troop.creatures.size())};
  settled_ = false;
  troop.ticks_since_spawn = 0;
  spare_sheets_->StockFor(rig->soles.size());
  Creature& creature = troop.creatures.emplace_back(id, *herd.rig, scale);
  creature.prober.spare_sheets = spare_sheets_.get();
  return creature;
}

// The herd's last creature takes the empty lane.
bool Roster::Remove(CreatureId id) {
  const auto leaving = seats_.extract(id);
  if (leaving.empty()) return false;
  const RosterSeat seat = leaving.mapped();
  const auto herd = herds_.find(seat.creature().rig->id);
  Troop& last = *herd->second.troops.back();
  if (last.creatures.back().id != id) {
    seat.creature() = std::move(last.creatures.back());
    SwapSprings({&last, static_cast<int>(last.creatures.size()) - 1}, seat);
    seats_[seat.creature().id] = seat;
  }
  last.creatures.pop_back();
  WriteRestGoals(*herd->second.rig, static_cast<int>(last.creatures.size()), last.block.goals);
  if (last.creatures.empty()) herd->second.troops.pop_back();
  if (herd->second.troops.empty()) herds_.erase(herd);
  settled_ = false;
  return true;
}

const RosterSeat* Roster::SeatOf(CreatureId id) const {
  const auto found = seats_.find(id);
  return found == seats_.end() ? nullptr : &found->second;
}

Creature* Roster::Find(CreatureId id) const {
  const RosterSeat* seat = SeatOf(id);
  return seat == nullptr ? nullptr : &seat->creature();
}

void Roster::GroupByDetail() {
  for (const auto& [hash, herd] : herds_) {
    BringForward(DetailLevel::kFull, herd);
    BringForward(DetailLevel::kLegs, herd);
  }
  Settle();
}

// Those that need at least `level` change places with as few of the others as may be.
void Roster::BringForward(DetailLevel level, const Herd& herd) {
  const auto seat = [&](size_t i) {
    return RosterSeat{herd.troops[i / kBlockSize].get(), static_cast<int>(i % kBlockSize)};
  };
  const auto belongs = [&](size_t i) { return seat(i).glimpse().solved <= level; };
  size_t back = (herd.troops.size() - 1) * kBlockSize + herd.troops.back()->creatures.size() - 1;
  for (size_t front = 0; front < back; ++front) {
    if (belongs(front)) continue;
    while (back > front && !belongs(back)) --back;
    if (back == front) return;
    std::swap(seat(front).creature(), seat(back).creature());
    std::swap(seat(front).glimpse(), seat(back).glimpse());
    SwapSprings(seat(front), seat(back));
    for (const size_t i : {front, back}) seats_[seat(i).creature().id] = seat(i);
    settled_ = false;
  }
}

void Roster::Settle() {
  if (std::exchange(settled_, true)) return;
  troops_.clear();
  by_id_.clear();
  for (const auto& [hash, herd] : herds_) {
    for (const std::unique_ptr<Troop>& troop : herd.troops) {
      troops_.push_back(troop.get());
      for (int lane = 0; lane < std::ssize(troop->creatures); ++lane) {
        by_id_.push_back({troop.get(), lane});
      }
    }
  }
  std::ranges::sort(by_id_, {}, [](const RosterSeat& seat) { return seat.creature().id; });
  steered_.clear();
  for (uint32_t rank = 0; const RosterSeat& seat : by_id_) {
    seat.troop->ranks[seat.lane] = rank++;
    if (seat.creature().orders.mode == BodyMode::kSteered) steered_.push_back(&seat.creature());
  }
}

std::vector<std::shared_ptr<const Rig>> Roster::rigs() const {
  std::vector<std::shared_ptr<const Rig>> rigs;
  rigs.reserve(herds_.size());
  for (const auto& [hash, herd] : herds_) rigs.push_back(herd.rig);
  return rigs;
}

std::vector<std::shared_ptr<const Clip>> Roster::clips() const {
  std::map<uint64_t, std::shared_ptr<const Clip>> by_hash;
  for (const RosterSeat& seat : by_id_) {
    if (!seat.creature().animator) continue;
    seat.creature().animator.Edit().ForEachClip(
        [&](const ClipRef& ref) { by_hash[ref.hash] = ref.clip; });
  }
  std::vector<std::shared_ptr<const Clip>> clips;
  clips.reserve(by_hash.size());
  for (const auto& [hash, clip] : by_hash) clips.push_back(clip);
  return clips;
}

size_t Roster::index_bytes() const {
  size_t bytes = HeldByAll(by_id_, troops_, steered_) + spare_sheets_->bytes() +
                 seats_.capacity() * (sizeof(decltype(seats_)::value_type) + 1);
  for (const auto& [hash, herd] : herds_) bytes += HeldByAll(herd.resting_legs, herd.troops);
  return bytes;
}

}  // namespace footfall
