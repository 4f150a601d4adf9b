// What each field of the API measures, which decides how a change of convention treats it.
#pragma once

#include <optional>

#include "google/protobuf/descriptor.h"

namespace footfall {

// A vector is a Vec3, a Point or a Quat, or each group of numbers in a list of floats.
enum class Measure {
  kInvariant,  // A time, a mass, a ratio, or something in terms of the creature's own left and up.
  kParts,      // A message, whose own fields say.
  kByHand,     // It depends on other fields of its message.
  kLength,     // Or a speed, a force or an impulse: whatever has one length in its unit.
  kYaw,
  kPosition,  // A vector of those lengths.
  kDirection,
  kAxis,
  kMoment,
  kScale,
  kRotation,
  kJoints,
};

// From the field's type and unit, or from a table. Nothing for a float or a vector that neither
// explains, which a test rules out.
std::optional<Measure> MeasureOf(const google::protobuf::FieldDescriptor& field);

}  // namespace footfall
