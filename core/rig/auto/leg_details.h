// What follows from a leg's chain: its twist joints, knee, foot and toe.
#pragma once

#include <span>
#include <vector>

#include "core/rig/auto/standing_figure.h"
#include "core/rig/spec/rig_spec.h"

namespace footfall::auto_rig {

// Fills in what each of `legs` leaves open, but for its detached foot. `chains` holds their joints.
void DescribeLegs(const StandingFigure& standing, std::span<const JointPath> chains,
                  std::vector<LegSpec>& legs, std::vector<std::string>& doubts);

}  // namespace footfall::auto_rig
