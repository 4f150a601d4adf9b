#include "tests/scenario/measurement.h"

#include <array>
#include <cmath>

#include "absl/strings/str_format.h"

namespace footfall::scenario {
namespace {

Measurement SeenAt(double seen, const Trace& trace, std::string_view part, const Frame& frame) {
  return {seen, absl::StrFormat("the %s's %s, tick %d (%.3f s)", trace.name, std::string(part),
                                frame.tick, frame.time.count())};
}

}  // namespace

void Measurement::KeepMost(double seen, const Trace& trace, std::string_view part,
                           const Frame& frame) {
  if (std::isnan(value) || seen > value) *this = SeenAt(seen, trace, part, frame);
}

void Measurement::KeepLeast(double seen, const Trace& trace, std::string_view part,
                            const Frame& frame) {
  if (std::isnan(value) || seen < value) *this = SeenAt(seen, trace, part, frame);
}

testing::Matcher<const Measurement&> IsUnder(double limit) {
  return testing::Field("value", &Measurement::value, testing::Lt(limit));
}

testing::Matcher<const Measurement&> IsOver(double limit) {
  return testing::Field("value", &Measurement::value, testing::Gt(limit));
}

std::ostream& operator<<(std::ostream& out, const Measurement& figure) {
  return out << figure.value << " at " << figure.where;
}

}  // namespace footfall::scenario

namespace footfall {

void PrintTo(const Event& event, std::ostream* out) {
  constexpr std::array kNames = {"lift", "plant", "fall", "land", "gaze", "touch", "release"};
  *out << absl::StrFormat("%s of leg %d at %.4f s, (%.3f, %.3f, %.3f)",
                          kNames.at(static_cast<size_t>(event.type)), event.leg, event.time_s,
                          event.position_m.x(), event.position_m.y(), event.position_m.z());
}

void PrintTo(Gait gait, std::ostream* out) {
  constexpr std::array kNames = {"auto",   "walk", "run",    "trot",
                                 "gallop", "wave", "ripple", "tripod"};
  *out << kNames.at(static_cast<size_t>(gait));
}

}  // namespace footfall
