// How the bones are turned at ease.
#pragma once

#include "absl/status/status.h"
#include "core/rig/body_metrics.h"
#include "core/rig/pose_rig.h"

namespace footfall {

class Catalogue;

// Each bone's, against its carrier.
std::vector<Quat> EasyTurns(const PoseRig& pose_rig);
void SetEasyTurn(int bone, const Quat& turn, PoseRig& pose_rig);

// A winged body that was modelled in flight, with its neck stretched out, holds its head up to
// walk.
void LiftFlyingNeck(const BodyMetrics& body, PoseRig& pose_rig);

// Puts the spec's turns in the place of Footfall's own. An error names the field.
absl::Status ApplyPosture(Catalogue& catalogue, BodyMetrics& body);

}  // namespace footfall
