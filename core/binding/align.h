// Finds how an import is turned, moved and scaled against the rig's skeleton.
#pragma once

#include <vector>

#include "core/binding/imports.h"

namespace footfall::binding {

// The maps from the import's space to the rig's that leave the fewest of the needed joints with
// none of the import's at their place. There is at least one, and a symmetric skeleton has several.
// None is a mirror, so none takes a left leg to a right one unless the skeleton is flat.
std::vector<Affine> FindAlignments(const Imports& imports);

}  // namespace footfall::binding
