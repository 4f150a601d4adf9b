// A measured value that remembers where it was seen, so that a failure names the foot and the tick.
#pragma once

#include <gmock/gmock.h>

#include <limits>
#include <ostream>
#include <string>
#include <string_view>

#include "tests/scenario/trace.h"

namespace footfall::scenario {

struct Measurement {
  // A figure that was never measured is neither under nor over any limit.
  double value = std::numeric_limits<double>::quiet_NaN();
  std::string where = "no frame at all";

  void KeepMost(double seen, const Trace& trace, std::string_view part, const Frame& frame);
  void KeepLeast(double seen, const Trace& trace, std::string_view part, const Frame& frame);
};

testing::Matcher<const Measurement&> IsUnder(double limit);
testing::Matcher<const Measurement&> IsOver(double limit);

std::ostream& operator<<(std::ostream& out, const Measurement& figure);

}  // namespace footfall::scenario

namespace footfall {

void PrintTo(const Event& event, std::ostream* out);
void PrintTo(Gait gait, std::ostream* out);

}  // namespace footfall
