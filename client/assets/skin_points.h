#pragma once

#include "client/assets/model.h"

namespace footfall {

// Sets each joint's `skin_local` and `skin_give` from the meshes, skinned in the rest pose.
void MeasureSkin(Model& model);

}  // namespace footfall
