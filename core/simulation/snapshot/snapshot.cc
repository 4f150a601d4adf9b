#include "core/simulation/snapshot/snapshot.h"

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/envelope.h"
#include "core/math/plain.h"
#include "core/rig/anatomy.h"
#include "core/simulation/checks/check_ahead.h"
#include "core/simulation/checks/checks.h"
#include "core/simulation/moves/check_moves.h"
#include "core/simulation/snapshot/archive.h"
#include "core/simulation/snapshot/check_snapshot.h"
#include "core/status_macros.h"
#include "core/world/world.h"

namespace footfall {
namespace {

constexpr Envelope kSnapshot = {"FOOTSNAP", "snapshot", kSnapshotFormat};
constexpr size_t kUsualStateBytes = 8'000;

struct SavedPlatform : Platform {
  void Visit(auto& field) {
    field("id", id);
    field("position", position_m);
    field("rotation", rotation.coeffs(), kAnyFloat);
  }
};

struct SavedStimulus : Stimulus {
  void Visit(auto& field) {
    field("id", id);
    field("position", position_m);
    field("kind", kind);
    field("living", living);
    field("hidden", hidden);
    field("lifetime", lifetime_s);
    field("end", end_s);
  }

  double end_s = 0;
};

// A creature cannot be made without its rig, so its state is an archive of its own.
struct SavedCreature {
  void Visit(auto& field) {
    field("id", id);
    field("rig", rig);
    field("scale", scale);
    field("state", state);
    field("springs", springs, kMaxJoints * static_cast<int>(kSpringState.size()));
  }

  CreatureId id = 0;
  uint64_t rig = 0;
  float scale = 1;
  std::string state;
  std::vector<Vec3> springs;  // From its lane.
};

struct SavedWorld {
  void Visit(auto& field) {
    field("tick", tick, Within{0, 1e18});
    field("time", time_s, Within{0, kLatestTimeS});
    field("spawns", spawns);
    field("platforms", platforms, kMaxPlatforms);
    field("stimuli", stimuli, kMaxStimuli);
    field("creatures", creatures, kMaxCreatures);
  }

  uint64_t tick = 0;
  double time_s = 0;
  uint32_t spawns = 0;
  std::vector<SavedPlatform> platforms;
  std::vector<SavedStimulus> stimuli;
  std::vector<SavedCreature> creatures;
};

std::vector<Vec3> SpringsAt(const CreatureSlot& slot) {
  std::vector<Vec3> saved;
  if (!slot.creature().detail.secondary_motion.on())
    return saved;  // Its lane holds nothing of its own.
  for (const SpringRows& spring : slot.batch->block.springs) {
    for (const auto rows : kSpringState) saved.push_back(ToEigen((spring.*rows).Get(slot.lane)));
  }
  return saved;
}

SavedCreature CreatureAt(const CreatureSlot& slot) {
  Creature& creature = slot.creature();
  SavedCreature saved = {creature.id, creature.rig->id, creature.scale, {}, SpringsAt(slot)};
  saved.state.reserve(kUsualStateBytes);
  ArchiveWriter(saved.state).Write(creature);
  return saved;
}

// Another version of the simulation may have had other springs. They then start afresh.
void RestoreSprings(const std::vector<Vec3>& saved, const CreatureSlot& slot) {
  std::vector<SpringRows>& springs = slot.batch->block.springs;
  if (saved.size() != springs.size() * kSpringState.size()) {
    slot.creature().root_delta = {};
    return;
  }
  auto next = saved.begin();
  for (SpringRows& spring : springs) {
    for (const auto rows : kSpringState) (spring.*rows).Set(slot.lane, Plain(*next++));
  }
}

std::string Wrap(SavedWorld& saved) {
  size_t about_bytes = 0;
  for (const SavedCreature& creature : saved.creatures) about_bytes += creature.state.size();
  std::string bytes = kSnapshot.Begin();
  bytes.reserve(about_bytes + about_bytes / 4);
  ArchiveWriter writer(bytes);
  writer.Write(kSimulationVersion);
  writer.Write(saved);
  Envelope::Seal(bytes);
  return bytes;
}

// Anybody can mend a checksum, so what a tick would have refused is refused here too.
absl::Status CheckShared(const SavedWorld& saved) {
  const absl::Status status =
      CheckTickWithoutWorld({.platforms = {saved.platforms.begin(), saved.platforms.end()},
                             .stimuli = {saved.stimuli.begin(), saved.stimuli.end()}});
  return status.ok() ? status : kSnapshot.Damaged(status.message());
}

// The field that does not suit the creature's rig, if there is one.
const char* MisfitOf(Creature& creature) {
  const Rig& rig = *creature.rig;
  const size_t legs = creature.body.leg_count();
  const size_t clip_feet = creature.grounding->feet.size();
  if (std::ssize(creature.touches) != creature.body.arm_count()) return "touches";
  if (creature.walker.feet.size() != legs) return "walker.feet";
  if (!CheckMode(creature.held_inputs.mode, rig).ok()) return "orders.mode";
  if (const char* misfit = MisfitOfMoves(creature)) return misfit;
  if (creature.held_inputs.style.lameness.size() > legs) return "orders.lameness";
  if (creature.controller && !creature.controller.Edit().Rebind(rig)) return "controller";
  if (!creature.animator->Fits(rig) || (clip_feet != 0 && clip_feet != legs)) return "animator";
  for (const ClipFoot& foot : creature.grounding->feet) {
    if (foot.started && foot.swing_s < kMinTickS / 2) return "grounding.feet.swing";
  }
  if (!creature.overrides->idle() && std::ssize(creature.overrides->bones) != rig.skeleton.size()) {
    return "custody";
  }
  return nullptr;
}

// Reads a snapshot, and then its creatures one by one.
class SnapshotReader {
 public:
  SnapshotReader(std::span<const std::shared_ptr<const Rig>> rigs,
                 std::span<const std::shared_ptr<const Clip>> clips) {
    for (const std::shared_ptr<const Rig>& rig : rigs) rigs_[rig->id] = SimulatedRig(rig);
    for (const std::shared_ptr<const Clip>& clip : clips) {
      if (!clip->frames.empty()) clips_[clip->id] = clip;
    }
  }

  // Returns the simulation version.
  absl::StatusOr<uint32_t> Open(std::string_view snapshot) {
    FOOTFALL_ASSIGN_OR_RETURN(snapshot, kSnapshot.Open(snapshot));
    uint32_t simulation = 0;
    if (!ArchiveReader::Take(snapshot, simulation)) return kSnapshot.Damaged("it is cut short");
    std::string fault;
    ArchiveReader fields(snapshot, fault);
    saved_.Visit(fields);
    if (!fault.empty()) return kSnapshot.Damaged(absl::StrCat("it has a bad `", fault, "`"));
    FOOTFALL_RETURN_IF_ERROR(CheckShared(saved_));
    std::set<CreatureId> ids = {0};
    for (const SavedCreature& who : saved_.creatures) {
      if (!rigs_.contains(who.rig)) {
        return absl::NotFoundError(
            absl::StrCat("the snapshot needs the rig ", who.rig, ", which was not given"));
      }
      FOOTFALL_RETURN_IF_ERROR(CheckBuilt(*RigOf(who)));
      if (!ids.insert(who.id).second || !CheckScale(who.scale, *RigOf(who)).ok()) {
        return kSnapshot.Damaged(absl::StrCat("creature ", who.id, " is impossible"));
      }
    }
    return simulation;
  }

  const SavedWorld& saved() const { return saved_; }
  const std::shared_ptr<const Rig>& RigOf(const SavedCreature& who) const {
    return rigs_.at(who.rig);
  }

  // `creature` is a new one, of that rig and scale.
  absl::Status Read(const SavedCreature& who, Creature& creature) const {
    std::string fault;
    ArchiveReader fields(who.state, fault, creature.body.beat_s);
    creature.Visit(fields);
    if (const char* misfit = fault.empty() ? MisfitOf(creature) : fault.c_str()) {
      return kSnapshot.Damaged(absl::StrCat("creature ", who.id, " has a bad `", misfit, "`"));
    }
    return creature.animator ? FindClips(creature.animator.Edit(), who.rig) : absl::OkStatus();
  }

 private:
  absl::Status FindClips(Animator& animator, uint64_t rig) const {
    absl::Status status;
    animator.ForEachClip([&](ClipRef& ref) {
      const auto found = clips_.find(ref.hash);
      if (found != clips_.end() && found->second->rig == rig) {
        ref.clip = found->second;
      } else {
        status.Update(absl::NotFoundError(
            absl::StrCat("the snapshot needs the clip ", ref.hash, ", which was not given")));
      }
    });
    return status;
  }

  std::map<uint64_t, std::shared_ptr<const Rig>> rigs_;
  std::map<uint64_t, std::shared_ptr<const Clip>> clips_;
  SavedWorld saved_;
};

}  // namespace

SnapshotDraft DraftSnapshot(const WorldState& world, std::span<const CreatureSlot> slots,
                            ParallelFor parallel_for) {
  SavedWorld saved = {world.tick, world.time_s, world.spawns};
  for (const Platform& platform : world.platforms.all()) saved.platforms.push_back({platform});
  for (size_t i = 0; i < world.stimuli.all().size(); ++i) {
    saved.stimuli.push_back({world.stimuli.all()[i], world.stimuli.ends_s()[i]});
  }
  saved.creatures.resize(slots.size());
  parallel_for(static_cast<int>(slots.size()),
               [&](int i) { saved.creatures[i] = CreatureAt(slots[i]); });
  return [saved = std::move(saved)]() mutable { return Wrap(saved); };
}

uint64_t HashCreature(const CreatureSlot& slot) {
  SavedCreature saved = CreatureAt(slot);
  std::string bytes;
  ArchiveWriter(bytes).Write(saved);
  return Digest(bytes);
}

absl::StatusOr<uint32_t> ReadSnapshot(std::string_view snapshot,
                                      std::span<const std::shared_ptr<const Rig>> rigs,
                                      std::span<const std::shared_ptr<const Clip>> clips,
                                      WorldState& world) {
  SnapshotReader reader(rigs, clips);
  FOOTFALL_ASSIGN_OR_RETURN(const uint32_t simulation, reader.Open(snapshot));
  const SavedWorld& saved = reader.saved();
  world.tick = saved.tick;
  world.time_s = saved.time_s;
  world.spawns = saved.spawns;
  world.platforms.Update(std::vector<Platform>(saved.platforms.begin(), saved.platforms.end()));
  for (const SavedStimulus& stimulus : saved.stimuli) {
    world.stimuli.Append(stimulus, stimulus.end_s);
  }
  for (const SavedCreature& who : saved.creatures) {
    FOOTFALL_RETURN_IF_ERROR(
        reader.Read(who, world.store.Add(who.id, reader.RigOf(who), who.scale)));
    RestoreSprings(who.springs, *world.store.SlotOf(who.id));
  }
  world.store.Settle();
  return simulation;
}

absl::Status CheckSnapshot(std::string_view snapshot,
                           std::span<const std::shared_ptr<const Rig>> rigs,
                           std::span<const std::shared_ptr<const Clip>> clips) {
  SnapshotReader reader(rigs, clips);
  FOOTFALL_RETURN_IF_ERROR(reader.Open(snapshot).status());
  for (const SavedCreature& who : reader.saved().creatures) {
    Creature creature(who.id, *reader.RigOf(who), who.scale);
    FOOTFALL_RETURN_IF_ERROR(reader.Read(who, creature));
  }
  return absl::OkStatus();
}

}  // namespace footfall
