// Clips for tests, as an animator would key them or as a capture would record them.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/layers/clip.h"
#include "tests/scenario/scenario.h"
#include "tests/scenario/trace.h"

namespace footfall::scenario {

// Turns one joint about an axis, by an angle that is keyed 30 times a second.
ClipTrack Swinging(const std::string& joint, const Vec3& axis, Seconds lasts,
                   const std::function<double(Seconds)>& angle_rad);

// One cycle of the creature's own gait at that speed, on the spot, keyed at each tick.
ClipSource Captured(const Creature& creature, double speed_mps);

// Each joint's local transform at a time that is within the clip.
std::vector<Transform> PoseOf(const ClipSource& source, const Skeleton& skeleton, Seconds time);

// Throws if the clip is refused.
std::shared_ptr<const Clip> Upload(const Creature& creature, const ClipSource& source);

Script PlayingBase(const BaseLayer& base);
Script Acting(const Action& action);

}  // namespace footfall::scenario
