#include "tests/scenario/measures.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "absl/strings/str_cat.h"

namespace footfall::scenario {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kTouchingLegs = 0.03;  // Above the sole's lowest point.

const std::string& NameOf(const Trace& trace, int joint) {
  return trace.rig->skeleton.joints[joint].name;
}

// The most that `measure(leg, frame)` gives.
template <typename Measure>
Measurement MostOfAnyLeg(const Trace& trace, Measure measure) {
  Measurement most;
  for (const Frame& frame : trace.frames) {
    for (int leg = 0; leg < trace.leg_count(); ++leg) {
      most.KeepMost(measure(leg, frame), trace, trace.legs[leg].name, frame);
    }
  }
  return most;
}

double StillestTravel(const Trace& trace, int leg, const Frame& before, const Frame& after) {
  const double touching_m = Clearance(trace, leg, after) + kTouchingLegs * trace.rig->leg_length;
  double least_m = kInfinity;
  for (const Marker& marker : trace.legs[leg].sole) {
    if (trace.terrain.Clearance(after.At(marker)) > touching_m) continue;
    least_m = std::min(least_m, (after.At(marker) - before.At(marker)).norm());
  }
  return least_m;
}

std::vector<Point> FromMidThigh(const Leg& leg, const Frame& frame) {
  std::vector<Point> line(leg.joints.size());
  std::ranges::transform(leg.joints, line.begin(), [&](int joint) { return frame.At(joint); });
  line[0] = (line[0] + line[1]) / 2;
  return line;
}

double DistanceToLine(const Point& point, const std::vector<Point>& line) {
  double least_m = kInfinity;
  for (size_t i = 1; i < line.size(); ++i) {
    const Point bone = line[i] - line[i - 1];
    const double share = std::clamp((point - line[i - 1]).dot(bone) / bone.squaredNorm(), 0.0, 1.0);
    least_m = std::min(least_m, (line[i - 1] + share * bone - point).norm());
  }
  return least_m;
}

double GapBetweenLines(const std::vector<Point>& ours, const std::vector<Point>& theirs) {
  constexpr int kPieces = 32;
  double least_m = kInfinity;
  for (size_t i = 1; i < ours.size(); ++i) {
    for (int piece = 0; piece <= kPieces; ++piece) {
      const Point point = ours[i - 1] + (ours[i] - ours[i - 1]) * piece / kPieces;
      least_m = std::min(least_m, DistanceToLine(point, theirs));
    }
  }
  return least_m;
}

void AddEventFaults(const Trace& trace, int leg, std::vector<std::string>& faults) {
  constexpr Seconds kRounding = 1e-9s;
  bool planted = false;
  double last_s = -kInfinity;
  for (const Frame& frame : trace.frames) {
    const auto check = [&](bool holds, const char* fault) {
      if (!holds) {
        faults.push_back(absl::StrCat(trace.legs[leg].name, ", tick ", frame.tick, fault));
      }
    };
    if (frame.cut || &frame == &trace.frames.front()) {
      planted = frame.planted(leg);
      continue;
    }
    for (const Event& event : frame.events) {
      if (event.leg != leg) continue;
      const Seconds before_end = frame.time - Seconds(event.time_s);
      check(before_end > -kRounding && before_end < frame.dt + kRounding, ": outside its tick");
      check(event.time_s > last_s, ": no later than the event before");
      check(planted == (event.type == EventType::kLift), ": the same event twice");
      planted = event.type == EventType::kPlant;
      last_s = event.time_s;
    }
    check(planted == frame.planted(leg), ": planted_legs disagrees with the events");
    planted = frame.planted(leg);
  }
}

}  // namespace

Measurement Most(const Trace& trace, std::string_view part, const FrameMeasure& measure) {
  Measurement most;
  for (const Frame& frame : trace.frames) most.KeepMost(measure(frame), trace, part, frame);
  return most;
}

Measurement Least(const Trace& trace, std::string_view part, const FrameMeasure& measure) {
  Measurement least;
  for (const Frame& frame : trace.frames) least.KeepLeast(measure(frame), trace, part, frame);
  return least;
}

double Mean(const Trace& trace, const FrameMeasure& measure) {
  double sum = 0;
  for (const Frame& frame : trace.frames) sum += measure(frame);
  return sum / static_cast<double>(trace.frames.size());
}

double AngleBetween(const Point& a, const Point& b) {
  return std::atan2(a.cross(b).norm(), a.dot(b));
}

double Clearance(const Trace& trace, int leg, const Frame& frame) {
  double least_m = kInfinity;
  for (const Marker& marker : trace.legs[leg].sole) {
    least_m = std::min(least_m, trace.terrain.Clearance(frame.At(marker)));
  }
  return least_m;
}

Measurement WorstSlide(const Trace& trace) {
  Measurement worst;
  for (int leg = 0; leg < trace.leg_count(); ++leg) {
    for (const Stance stance : trace.Stances(leg)) {
      double slide_m = 0;
      for (size_t i = 1; i < stance.size(); ++i) {
        slide_m += StillestTravel(trace, leg, stance[i - 1], stance[i]);
        worst.KeepMost(slide_m, trace, trace.legs[leg].name, stance[i]);
      }
    }
  }
  return worst;
}

Measurement WorstSink(const Trace& trace) {
  return MostOfAnyLeg(trace,
                      [&](int leg, const Frame& frame) { return -Clearance(trace, leg, frame); });
}

Measurement WorstHover(const Trace& trace) {
  return MostOfAnyLeg(trace, [&](int leg, const Frame& frame) {
    return frame.planted(leg) ? Clearance(trace, leg, frame) : 0;
  });
}

Measurement WorstSoleGap(const Trace& trace) {
  return MostOfAnyLeg(trace, [&](int leg, const Frame& frame) {
    double most_m = 0;
    for (const Marker& marker : trace.legs[leg].sole) {
      most_m = std::max(most_m, std::abs(trace.terrain.Clearance(frame.At(marker))));
    }
    return most_m;
  });
}

Measurement LeastBodyGap(const Trace& trace, const Distance& distance) {
  const Skeleton& skeleton = trace.rig->skeleton;
  Measurement least;
  for (const Hitbox& box : trace.rig->hitboxes) {
    const auto carries_it = [&](const Leg& leg) {
      return IsUnder(skeleton, box.joint, leg.joints[0]);
    };
    if (std::ranges::any_of(trace.legs, carries_it)) continue;
    for (const Frame& frame : trace.frames) {
      for (const double share : {0.0, 0.5, 1.0}) {
        const Point centre = (box.start + (box.end - box.start) * share).cast<double>();
        least.KeepLeast(distance(frame.At({box.joint, centre})) - box.radius, trace,
                        skeleton.joints[box.joint].name, frame);
      }
    }
  }
  return least;
}

Measurement LeastBodyGap(const Trace& trace) {
  return LeastBodyGap(trace,
                      [&](const Point& point_m) { return trace.terrain.Clearance(point_m); });
}

Measurement WorstAcceleration(const Trace& trace) {
  Measurement worst;
  for (size_t i = 2; i < trace.frames.size(); ++i) {
    const Frame& frame = trace.frames[i];
    for (const Hitbox& box : trace.rig->hitboxes) {
      const Point change_m = frame.At(box.joint) - 2 * trace.frames[i - 1].At(box.joint) +
                             trace.frames[i - 2].At(box.joint);
      worst.KeepMost(change_m.norm() / std::pow(frame.dt.count(), 2), trace,
                     trace.rig->skeleton.joints[box.joint].name, frame);
    }
  }
  return worst;
}

Measurement Drift(const Trace& trace, const Marker& marker) {
  const Point start_m = trace.frames.front().At(marker);
  return Most(trace, NameOf(trace, marker.joint),
              [&](const Frame& frame) { return (frame.At(marker) - start_m).norm(); });
}

Measurement WorstPop(const Trace& trace) {
  Measurement worst;
  for (size_t i = 3; i < trace.frames.size(); ++i) {
    for (const Leg& leg : trace.legs) {
      for (const int joint : leg.joints) {
        const auto ago = [&](size_t ticks) { return trace.frames[i - ticks].At(joint); };
        const double pop_m = (ago(0) - 3 * ago(1) + 3 * ago(2) - ago(3)).norm();
        worst.KeepMost(pop_m, trace, NameOf(trace, joint), trace.frames[i]);
      }
    }
  }
  return worst;
}

Measurement WorstStretch(const Trace& trace) {
  return MostOfAnyLeg(trace, [&](int leg, const Frame& frame) {
    const std::vector<int>& joints = trace.legs[leg].joints;
    double most_m = 0;
    for (size_t i = 1; i < joints.size(); ++i) {
      const auto length = [&](const Frame& f) {
        return (f.At(joints[i]) - f.At(joints[i - 1])).norm();
      };
      most_m = std::max(most_m, std::abs(length(frame) - length(trace.rest)));
    }
    return most_m;
  });
}

Measurement WorstDifference(const Trace& trace, const Trace& other) {
  Measurement worst;
  for (int joint = 0; joint < trace.rig->skeleton.size(); ++joint) {
    const int namesake = other.Joint(NameOf(trace, joint));
    for (size_t i = 0; i < trace.frames.size(); ++i) {
      const double apart_m = (trace.frames[i].At(joint) - other.frames.at(i).At(namesake)).norm();
      worst.KeepMost(apart_m, trace, NameOf(trace, joint), trace.frames[i]);
    }
  }
  return worst;
}

Measurement NarrowestLegGap(const Trace& trace) {
  Measurement narrowest;
  for (auto ours = trace.legs.begin(); ours != trace.legs.end(); ++ours) {
    for (auto theirs = ours + 1; theirs != trace.legs.end(); ++theirs) {
      const std::string pair = ours->name + " and " + theirs->name;
      for (const Frame& frame : trace.frames) {
        const double gap_m =
            GapBetweenLines(FromMidThigh(*ours, frame), FromMidThigh(*theirs, frame));
        narrowest.KeepLeast(gap_m, trace, pair, frame);
      }
    }
  }
  return narrowest;
}

Measurement FewestPlants(const Trace& trace) {
  Measurement fewest;
  for (int leg = 0; leg < trace.leg_count(); ++leg) {
    const auto plants = static_cast<double>(trace.Events(EventType::kPlant, leg).size());
    fewest.KeepLeast(plants, trace, trace.legs[leg].name, trace.frames.back());
  }
  return fewest;
}

double Bend(const Leg& leg, int index, const Frame& frame) {
  const Point above = frame.At(leg.joints[index]) - frame.At(leg.joints[index - 1]);
  const Point below = frame.At(leg.joints[index + 1]) - frame.At(leg.joints[index]);
  return std::atan2(above.cross(below).dot(frame.root.linear().col(0)), above.dot(below));
}

std::vector<std::string> EventFaults(const Trace& trace) {
  std::vector<std::string> faults;
  for (int leg = 0; leg < trace.leg_count(); ++leg) AddEventFaults(trace, leg, faults);
  return faults;
}

void ExpectSureFooted(const Trace& trace, double tolerance_m) {
  EXPECT_THAT(FewestPlants(trace), IsOver(1));
  EXPECT_THAT(WorstSlide(trace), IsUnder(1_mm));
  EXPECT_THAT(WorstSink(trace), IsUnder(tolerance_m));
  EXPECT_THAT(WorstHover(trace), IsUnder(tolerance_m));
  EXPECT_THAT(EventFaults(trace), testing::IsEmpty());
}

}  // namespace footfall::scenario
