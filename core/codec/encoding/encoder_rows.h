// What the encoder keeps of the creatures of one block, with one in each lane.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "core/codec/encoding/rig_plan.h"

namespace footfall::codec {

// So long at rest puts a joint back to sleep. One that flickers would cost a key each time.
inline constexpr int kFramesUntilSleep = 128;

inline constexpr float kAnyError = std::numeric_limits<float>::max();  // For an empty lane.

// All are whole numbers, apart from the step and the habit.
struct TrackRows {
  Row3 step;
  Row3 centre;  // As in the key.
  Row3 order;
  Row3 mean;  // The habit: where it has lately been, in steps.
  Row3 spread;
};

// What is not in a track. Each is 0 or 1 where it says whether.
struct CreatureRows {
  Row tolerance_squared;
  Row frames_seen;
  Row wasted_bits;  // That fresh keys would have saved since this one was made.

  // Given for each pose.
  Row3 offset_m;  // Of the root, from the key's anchor.
  Row yaw_miss_rad;
  Row yaw_sin;  // Both over the creature's scale.
  Row yaw_cos;
  Row renews_key;

  // Found for each pose.
  Row stirred;   // Whether a joint has woken or gone to sleep.
  Row fineness;  // Two to the power of the refinement.
};

struct EncoderRows {
  const RigPlan* plan = nullptr;
  const FrameRows* joints = nullptr;
  CreatureRows creatures = {};
  std::vector<TrackRows> tracks;
  std::span<Row3> ticks;  // Each track's new pose, in refined steps. On the stack, while encoding.
  std::vector<Row> frames_awake;  // That each idle joint has left. Zero while it sleeps.
};

inline constexpr std::array kAxes = {&Row3::x, &Row3::y, &Row3::z};

// A code is a number's bits above its length. One that needs an escape is its folded number,
// inverted.
inline constexpr int kCodeLengthBits = 5;
struct alignas(Row) TrackCodes {
  using Words = std::array<int32_t, kRowWidth>;

  std::array<Words, 3> axes;
  // The bits of all three, and their number. That is zero for a track that sleeps.
  Words high;
  Words low;
  Words length;  // Over `kMostAppendedBits` if one needs an escape.
};

// One build of the stages in lanes/. All give the same bits.
struct EncoderStages {
  // A joint that idles is asleep, and has no track, until a pose moves it.
  void (*watch_idle_tracks)(EncoderRows& batch);

  // Finds the least refinement that keeps every joint and its skin within tolerance.
  void (*round)(EncoderRows& batch);

  // Follows each track's habit, and fits a key that is being renewed to it.
  void (*learn)(EncoderRows& batch);

  // Fills in one entry for each track.
  void (*code)(const EncoderRows& batch, TrackCodes* codes);
};

}  // namespace footfall::codec
