// How joints have turned and moved. A turn is from the rest pose, in the axes of the root at rest.
#pragma once

#include <string_view>
#include <vector>

#include "tests/scenario/measurement.h"
#include "tests/scenario/trace.h"

namespace footfall::scenario {

Quat TurnAbout(const Point& axis, double angle_rad);
double AngleApart(const Quat& a, const Quat& b);

// How far `turn` tips the unit vector `axis`, and how far it turns about it.
double SwingOf(const Quat& turn, const Point& axis);
double TwistOf(const Quat& turn, const Point& axis);

Quat WorldTurn(const Trace& trace, const Frame& frame, std::string_view joint);
Quat ModelTurn(const Trace& trace, const Frame& frame, std::string_view joint);
Quat LocalTurn(const Trace& trace, const Frame& frame, std::string_view joint);  // On its parent.

// The most that two poses differ in any joint, as seen from their roots.
struct PoseGap {
  void Keep(const Trace& trace, const Frame& one, const Frame& other);

  Measurement place_m;
  Measurement turn_rad;
};

// The joints whose local transforms differ by more than rounding.
std::vector<std::string> JointsThatDiffer(const Trace& trace, const Frame& one, const Frame& other);

// Keeps the largest change in the length of any bone. The body's joint is free to move.
void KeepStretch(const Trace& trace, const Frame& frame, Measurement& most_m, double scale = 1);

}  // namespace footfall::scenario
