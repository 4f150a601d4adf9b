// A control rig in plain words.
#pragma once

#include <string>

#include "client/sdk/client.h"

namespace footfall {

// One sentence that counts the controls of each kind, and the channels.
std::string SummariseControls(const Rig& rig);

// A table of the controls, and one of the channels.
std::string TabulateControls(const ControlList& list, const Skeleton& skeleton);

}  // namespace footfall
