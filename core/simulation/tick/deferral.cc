#include "core/simulation/tick/deferral.h"

#include <algorithm>

#include "core/locomotion/plan/foot_planner.h"
#include "core/locomotion/queries.h"

namespace footfall {
namespace {

// How long each answer can wait.
constexpr float kWallAheadS = 0.3f;
constexpr float kStandsOnAGuessS =
    0.4f;  // Were it sooner, no foot would be served before it lands.
constexpr float kHandS = 0.6f;
constexpr float kCeilingS = 0.7f;
constexpr float kCheckS = 1;
constexpr float kBetterFootholdS = 0.2f;  // On top of the time to the landing.

enum class ProbeKind : uint8_t { kFoot, kClipFoot, kFloor, kWall, kCeiling, kHand, kRepeated };

ProbeKind KindOfProbe(uint64_t probe) {
  const int asker = Prober::AskerOf(probe);
  if (asker == Prober::kFloor) return ProbeKind::kFloor;
  if (asker == Prober::kHull) return ProbeKind::kWall;
  if (asker == Prober::kBody) return ProbeKind::kCeiling;
  if (asker >= Prober::kFirstGrip) return ProbeKind::kRepeated;
  if (asker >= Prober::kFirstArm) return ProbeKind::kHand;
  return asker >= Prober::kFirstClipLeg ? ProbeKind::kClipFoot : ProbeKind::kFoot;
}

float FootNeedsIn(const Walker& walker, const ScaledBody& body, int leg) {
  const Foot& foot = walker.feet[leg];
  if (foot.loose() || foot.skid) return 0;
  if (foot.planted() && !foot.has_next) {
    return foot.hold.footing == Footing::kGuessed ? kStandsOnAGuessS : kCheckS;
  }
  const float lands_in_s = TimingOf(walker, body, leg).lands_in_s;
  // A foot with no foothold yet needs time to change its course, too.
  return foot.next.footing == Footing::kConfirmed ? lands_in_s + kBetterFootholdS : lands_in_s / 2;
}

float ClipFootNeedsIn(const ClipFoot& foot) {
  if (!foot.down) return std::max(foot.swing_s - foot.since_s, 0.0f);
  return foot.hold.footing == Footing::kGuessed ? kStandsOnAGuessS : kCheckS;
}

}  // namespace

float NeededIn(const Creature& creature, uint64_t probe) {
  const int asker = Prober::AskerOf(probe);
  switch (KindOfProbe(probe)) {
    case ProbeKind::kFoot:
      return FootNeedsIn(creature.walker, creature.body, asker);
    case ProbeKind::kClipFoot:
      return ClipFootNeedsIn(creature.grounding->feet[asker - Prober::kFirstClipLeg]);
    case ProbeKind::kFloor:
      return 0;
    case ProbeKind::kWall:
      return creature.walker.pace.stepping ? kWallAheadS : kCheckS;
    case ProbeKind::kCeiling:
      return kCeilingS;
    case ProbeKind::kHand:
      return kHandS;
    case ProbeKind::kRepeated:
      return kBetterFootholdS;
  }
  return 0;
}

void Defer(Creature& creature, uint64_t probe) {
  const int asker = Prober::AskerOf(probe);
  switch (KindOfProbe(probe)) {
    case ProbeKind::kFoot:
      creature.prober.held_back = true;
      return DeferFootProbe(creature.walker, asker, probe);
    case ProbeKind::kClipFoot: {
      ClipFoot& foot = creature.grounding.Edit().feet[asker - Prober::kFirstClipLeg];
      foot.recheck_in_s = 0;
      return foot.ground_cache.Defer(probe);
    }
    case ProbeKind::kFloor:
    case ProbeKind::kRepeated:
      return;  // These ask again by themselves.
    case ProbeKind::kWall:
      return creature.physics.Edit().barriers.Defer(probe);
    case ProbeKind::kCeiling:
      creature.walker.surroundings.look_up_in_m = 0;
      return;
    case ProbeKind::kHand:
      creature.touches[asker - Prober::kFirstArm].probe_in = 0;
      return;
  }
}

int WaiterOf(uint64_t probe) {
  const int asker = Prober::AskerOf(probe);
  switch (KindOfProbe(probe)) {
    case ProbeKind::kFoot:
      return asker;
    case ProbeKind::kClipFoot:
      return kMaxLegs + asker - Prober::kFirstClipLeg;
    case ProbeKind::kHand:
      return 2 * kMaxLegs + asker - Prober::kFirstArm;
    default:
      return 2 * kMaxLegs + kMaxChains + std::max(asker - Prober::kFloor, 0);
  }
}

}  // namespace footfall
