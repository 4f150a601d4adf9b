// What scalar code asks about one walker. Each runs the code of lanes/ in a single lane. Places and
// directions are in the root's frame, unless they are `Point`s.
#pragma once

#include <optional>
#include <span>

#include "core/locomotion/walker.h"

namespace footfall {

// Goes on along the present arc, with an acceleration that dies away and never reverses it.
Motion MotionIn(const Travel& travel, float seconds);
PredictedMove PredictMove(const Travel& travel, float seconds);
Place PlaceIn(const Travel& travel, float seconds);

// Where a leg's sole belongs under a body that moves so.
Vec3 HomeOf(const Walker& walker, const ScaledBody& body, int leg, const Motion& motion);
inline Vec3 HomeOf(const Walker& walker, const ScaledBody& body, int leg) {
  return HomeOf(walker, body, leg, walker.travel.motion());
}

StepTiming TimingOf(const Walker& walker, const ScaledBody& body, int leg);

// Whether a planted foot should be planning its next step.
bool LiftsSoon(const Walker& walker, const StepTiming& timing, const Substep& substep);

// How long a foot's next reactive step takes, and the pause before one that waited for it lifts.
float ReactiveSwingS(const Walker& walker, const ScaledBody& body, int leg);
float PauseAfter(const Walker& walker, float swing_s);

// Moves a swing on by `seconds`. If that lands it, gives how long ago.
std::optional<float> AdvanceSwing(Walker& walker, const ScaledBody& body, int leg, float seconds);

// Where the gait wants a foot to land, before the ground has its say.
Place AimOf(const Walker& walker, const ScaledBody& body, int leg, const StepTiming& timing);

// Where a reactive foot would like to be, in the frame of the root one step from now.
Vec3 PreferredPlace(const Walker& walker, const ScaledBody& body, int leg);

// How much a planted foot wants to move. Below 1 it is content.
float StepUrgency(const Walker& walker, const ScaledBody& body, int leg);

// How far from its home, on the level, a foot is left behind.
float LeashOf(const Walker& walker, const ScaledBody& body);

// Where a foot's plan has it now and `ahead_s` from now, without what is left of earlier plans.
std::array<Placement, 2> Planned(const Walker& walker, const ScaledBody& body, int leg,
                                 float ahead_s);

// At a share of its swing.
Placement SwingAt(const Walker& walker, const ScaledBody& body, int leg, float share);

// Where a foot is.
Placement PlacementOf(const Walker& walker, const ScaledBody& body, int leg);

// Turns each share of a swing's time into the share of its way that it has covered by then.
void SwingTravels(float softness, std::span<float> shares);

float StanceRoll(const Walker& walker, const ScaledBody& body, int leg);

// How a foot will meet its next foothold, when it lands there `ahead_m` of its home.
float LandingRoll(const Walker& walker, const ScaledBody& body, int leg, float ahead_m);

FootPose PoseFoot(const Sole& sole, const Placement& placement);

// The plane of a leg whose foot has that yaw, and whose ankle is `reach_m` from its hip.
Quat LegFacing(const ScaledBody& body, int leg, float foot_yaw_rad, const Vec3& reach_m);

// The height of the ground under `home_m`, going by a leg's own footholds.
float GroundUnder(const Walker& walker, const ScaledBody& body, int leg, const Vec3& home_m);

TrunkPose PoseTrunk(const Walker& walker, const ScaledBody& body);

}  // namespace footfall
