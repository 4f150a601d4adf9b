// What a player would see wrong in a trace. Lengths are in metres, and angles in radians.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "tests/scenario/measurement.h"
#include "tests/scenario/trace.h"

namespace footfall::scenario {

using FrameMeasure = std::function<double(const Frame&)>;

Measurement Most(const Trace& trace, std::string_view part, const FrameMeasure& measure);
Measurement Least(const Trace& trace, std::string_view part, const FrameMeasure& measure);
double Mean(const Trace& trace, const FrameMeasure& measure);

double AngleBetween(const Point& a, const Point& b);

// Of the sole's lowest point.
double Clearance(const Trace& trace, int leg, const Frame& frame);

// How far a sole travels in one stance, at its stillest touching point: rolling is free.
Measurement WorstSlide(const Trace& trace);

// How deep any point of a sole goes.
Measurement WorstSink(const Trace& trace);

// How far a planted sole is off the ground.
Measurement WorstHover(const Trace& trace);

// How far any point of any sole is from the ground, above or below.
Measurement WorstSoleGap(const Trace& trace);

// How far the hitboxes of the joints that are in no leg stay out of a surface, which `distance`
// gives a point's height over.
using Distance = std::function<double(const Point&)>;
Measurement LeastBodyGap(const Trace& trace, const Distance& distance);
Measurement LeastBodyGap(const Trace& trace);  // Out of the terrain.

// The fastest that any joint gains or loses speed, in m/s².
Measurement WorstAcceleration(const Trace& trace);

// How far a point gets from where it began.
Measurement Drift(const Trace& trace, const Marker& marker);

// The largest third difference of a leg joint's place: a snap of d in one tick reads 2 d.
Measurement WorstPop(const Trace& trace);

// The largest change in the length of a leg's bone.
Measurement WorstStretch(const Trace& trace);

// The farthest that a joint of `trace` is from its namesake in `other`, tick by tick.
Measurement WorstDifference(const Trace& trace, const Trace& other);

// The least distance between any two legs, from mid-thigh down.
Measurement NarrowestLegGap(const Trace& trace);

// The number of landings of the leg that has fewest.
Measurement FewestPlants(const Trace& trace);

// The turn from the bone above a leg's joint to the bone below, about the root's left. It is
// positive where the joint points forward, as a knee does.
double Bend(const Leg& leg, int index, const Frame& frame);

// Every way in which step events disagree with each other, their ticks or `planted_legs`.
std::vector<std::string> EventFaults(const Trace& trace);

// Expects feet that land, hold to 1 mm, and neither sink nor hover by more than `tolerance_m`.
void ExpectSureFooted(const Trace& trace, double tolerance_m = 2_mm);

}  // namespace footfall::scenario
