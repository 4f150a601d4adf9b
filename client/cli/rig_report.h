// A rig in plain words.
#pragma once

#include <string>

#include "core/rig/rig.h"

namespace footfall {

// What was found, and what is in doubt.
std::string DescribeRig(const std::string& name, const Rig& rig);

// Every joint's name, indented under its parent's.
std::string DescribeJoints(const Skeleton& skeleton);

}  // namespace footfall
