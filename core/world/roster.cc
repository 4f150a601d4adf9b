#include "core/world/roster.h"

#include <algorithm>
#include <utility>

#include "core/world/goals.h"

namespace footfall {
namespace {

static_assert(kBlockSize == kRowWidth && sizeof(FrameRows) == kFloatsPerJoint * sizeof(Row));

constexpr size_t kEventsPerLeg = 2;  // Room for a busy tick.
constexpr size_t kProbesPerLeg = 4;

std::unique_ptr<Troop> NewTroop(const Rig& rig) {
  auto troop = std::make_unique<Troop>();
  troop->block = RestingBlock(rig);
  troop->events.reserve(kBlockSize * kEventsPerLeg * rig.soles.size());
  troop->probes.reserve(kBlockSize * kProbesPerLeg * rig.soles.size());
  troop->gaze_shifts.reserve(kBlockSize);
  return troop;
}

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

template <typename T>
size_t BytesOf(const std::vector<T>& items) {
  return items.capacity() * sizeof(T);
}

}  // namespace

Creature& Roster::Add(CreatureId id, const std::shared_ptr<const Rig>& rig, float scale) {
  Herd& herd = herds_.try_emplace(rig->id, Herd{rig}).first->second;
  if (herd.troops.empty() || herd.troops.back()->creatures.size() == kBlockSize) {
    herd.troops.push_back(NewTroop(*herd.rig));
  }
  Troop& troop = *herd.troops.back();
  seats_[id] = {&troop, static_cast<int>(troop.creatures.size())};
  settled_ = false;
  return troop.creatures.emplace_back(id, *herd.rig, scale);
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
  const auto belongs = [&](size_t i) { return seat(i).creature().detail.solved() <= level; };
  size_t back = (herd.troops.size() - 1) * kBlockSize + herd.troops.back()->creatures.size() - 1;
  for (size_t front = 0; front < back; ++front) {
    if (belongs(front)) continue;
    while (back > front && !belongs(back)) --back;
    if (back == front) return;
    std::swap(seat(front).creature(), seat(back).creature());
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
  for (const RosterSeat& seat : by_id_) {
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
    seat.creature().animator.ForEachClip([&](const ClipRef& ref) { by_hash[ref.hash] = ref.clip; });
  }
  std::vector<std::shared_ptr<const Clip>> clips;
  clips.reserve(by_hash.size());
  for (const auto& [hash, clip] : by_hash) clips.push_back(clip);
  return clips;
}

size_t Roster::bytes() const {
  size_t bytes = BytesOf(by_id_) + seats_.capacity() * (sizeof(CreatureId) + sizeof(RosterSeat));
  for (const Troop* troop : troops_) {
    bytes += sizeof(Troop) + BytesOf(troop->creatures) + BytesOf(troop->events) +
             BytesOf(troop->probes) + BytesOf(troop->gaze_shifts) +
             BytesOf(troop->block.goals.legs) + BytesOf(troop->block.springs) +
             BytesOf(troop->block.joints);
    bytes += BytesOf(troop->block.goals.grips) + BytesOf(troop->block.feedback.grips) +
             BytesOf(troop->block.feedback.effectors);
    for (const Creature& creature : troop->creatures) {
      bytes += BytesOf(creature.body.legs) + BytesOf(creature.walker.feet) +
               BytesOf(creature.controller.grips) + BytesOf(creature.touches) +
               BytesOf(creature.animator.pose) + BytesOf(creature.animator.added) +
               BytesOf(creature.grounding.feet) + BytesOf(creature.physics.barriers.known) +
               BytesOf(creature.physics.reactions.open) + BytesOf(creature.custody.bones);
      for (const Foot& foot : creature.walker.feet) bytes += BytesOf(foot.survey.soundings());
    }
  }
  return bytes;
}

}  // namespace footfall
