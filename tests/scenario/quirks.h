// The same creature as another artist or exporter would have built it.
#pragma once

#include <string>
#include <string_view>

#include "tests/scenario/creatures.h"

namespace footfall::scenario {

// Leaves the whole spec to auto-rigging.
Creature WithoutSpec(Creature creature);

// Every joint keeps its place and its skin, under randomly turned axes.
Creature WithRandomBoneAxes(Creature creature);

// Every joint keeps its place and its skin, under a new top joint that is scaled and turned.
Creature UnderArmature(Creature creature, float scale, const Quat& turn);

// The whole skeleton lies another way in its own space.
Creature Turned(Creature creature, const Quat& turn);

// Children come before their parents.
Creature InReverseOrder(Creature creature);

// A new joint, `share` of the way from `child`'s parent to `child`, and between them in its leg.
Creature WithJointBefore(Creature creature, std::string_view child, const std::string& joint,
                         double share);

// Each foot's skin and toe move to a joint "loose_<foot>" under the root, as an IK rig has them.
Creature WithDetachedFeet(Creature creature);

// Each leg becomes one stretchy bone, its hip, and a foot that hangs from `feet_parent`.
Creature WithStretchyLegs(Creature creature, std::string_view feet_parent = "root");

// Each leg goes straight from its hip to its foot.
Creature WithoutKnees(Creature creature);

// Each leg is only its hip, with the skin of a block that stands on the ground.
Creature OnBlocks(Creature creature, float half_width_m);

// Every joint keeps its place and its skin, with `joint` scaled along the skeleton's axes.
Creature WithUnevenScale(Creature creature, std::string_view joint, const Vec3& scale);

}  // namespace footfall::scenario
