// Pairs the joints of two skeletons that rest in different poses, as when one importer takes the
// file's pose and another the skin's bind pose.
#pragma once

#include <optional>

#include "core/binding/imports.h"

namespace footfall::binding {

// Places say nothing then. So this pairs by name, if the bones show that each joint kept its axes.
std::optional<JointMatch> MatchBones(const Imports& imports);

}  // namespace footfall::binding
