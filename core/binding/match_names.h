// Pairs joints by their names, through what importers do to a name.
#pragma once

#include <vector>

#include "core/skeleton/skeleton.h"

namespace footfall::binding {

// For each joint of `rig`, the one joint of `other` that has its name, or `kNoJoint`. Case,
// punctuation and a prefix such as "mixamorig:" may differ.
std::vector<int> MatchNames(const Skeleton& rig, const Skeleton& other);

}  // namespace footfall::binding
