#pragma once

#include "client/assets/model.h"

namespace footfall {

// glTF does not store where a bone ends, so a leg of thigh and shin has no joint for a foot. Adds
// "<shin>_end" at the leg's loose foot, or else at the bottom of the shin's skin.
void AddLegTips(Model& model);

}  // namespace footfall
