#include "core/locomotion/lanes/drives.h"
#include "core/locomotion/lanes/gait.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

LaneTrunk EvaluateGait(LaneWalk& walk, PlacedFoot* placed) {
  const LaneWalker& walker = walk.walker;
  for (LaneFoot& foot : walk.feet) {
    foot.home_m = HomeOf(walker, foot.limb, walker.motion());
    RollStance(walker, foot, walk.substep.dt_s);
    const Placement placement = PlacementOf(walker, foot);
    placed[foot.leg] = {
        placement, FlatFoot(placement).Rolled(foot.limb.sole, walker.scale, placement.roll_rad)};
  }

  const auto [shown, airborne, fall_speed_mps, duck_m,
              rise_m] = walk.substep.jobs.Collect([](const WalkJob& job) {
    const Surroundings& around = job.walker.surroundings;
    const ScaledBody& body = job.substep.body;
    return std::array{static_cast<float>(job.shown), static_cast<float>(job.walker.airborne),
                      job.walker.fall_speed_mps,
                      around.ceiling.known ? around.DuckBy(GroundUnderBody(job.walker), body) : 0,
                      around.hump.known ? around.RiseBy(GroundUnderBody(job.walker), body) : 0};
  });
  LaneTrunk trunk = {walker.each.Gather<BasicTrunkPosture>(&Walker::posture),
                     walker.each.Gather<BasicTrunkMotion>(&Walker::trunk_motion),
                     airborne > 0,
                     fall_speed_mps,
                     duck_m,
                     rise_m};
  if (Any(shown > 0)) {
    const Drives drives(walk, placed, trunk);
    MoveTrunk(walk, drives, trunk);
    SwingTail(walk, drives, trunk);
    SwingArms(walk, drives, trunk);
    if (Any(shown <= 0)) {
      trunk.motion = SelectEach(shown > 0, trunk.motion,
                                walker.each.Gather<BasicTrunkMotion>(&Walker::trunk_motion));
    }
    walker.each.Scatter<BasicTrunkMotion>(trunk.motion, &Walker::trunk_motion);
  }
  if (walk.feet.empty()) return trunk;
  HoldUpTrunk(walk, trunk);
  DropPelvisToReach(walk, placed, trunk);
  EaseAnkles(walk, placed, trunk);
  walker.each.Scatter<BasicTrunkPosture>(trunk.posture, &Walker::posture);
  for (const LaneFoot& foot : walk.feet) foot.Store();
  return trunk;
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
