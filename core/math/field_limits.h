// What a `Visit` method may say of a field, beside its name. A snapshot whose field breaks its
// limit is refused. Each is wider than what the simulation reaches, since that must always be
// restored.
#pragma once

namespace footfall {

// Of a number, of each part of a vector, or of a spring's value. Such a spring may not be going so
// fast as to cover `most` in a beat.
struct Within {
  double least;
  double most;
};

// Of a vector.
struct LengthWithin {
  float least;
  float most;
};

// Of an optional that leaves no trace in a snapshot, or in its hash, while it is empty.
struct OmittedIfAbsent {};

// These hold where a field names no limit. Four floats are a rotation, of unit length.
inline constexpr Within kAnyFloat = {-1e16, 1e16};
inline constexpr Within kAnyDouble = {-1e15, 1e15};
inline constexpr LengthWithin kUnitLength = {0.9f, 1.1f};

inline constexpr Within kNotNegative = {0, kAnyFloat.most};
inline constexpr Within kLooseShare = {-1e6, 1e6};  // Of a phase or a share that is not clamped.
inline constexpr Within kSprungShare = {-50, 50};   // Of a spring whose goal is from -1 to 1.

}  // namespace footfall
