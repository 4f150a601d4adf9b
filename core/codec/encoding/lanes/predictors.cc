// Learns where each channel tends to be, and what a key that is out of date costs.
#include "core/codec/encoding/lanes/tracks.h"
#include "core/codec/limits.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

constexpr float kRootOrder = 11;         // A few metres, in steps of about a millimetre.
constexpr float kMemoryFrames = 64;      // A stride or two.
constexpr float kReachPerSpread = 1.3f;  // Gives the cheapest orders for a walk.
constexpr float kLeastSpread = 1e-3f;    // Keeps a still channel's from becoming subnormal.

HWY_INLINE Float HalfToThe(Float power) {
  const auto exponent = hn::NearestInt((kExponentBias - power).raw);
  return Float(hn::BitCast(LaneTag(), hn::ShiftLeft<kMantissaBits>(exponent)));
}

// The length of a number's code, but for a constant and for rounding.
HWY_INLINE Float BitsOf(Float number, Float order) {
  const Float folded = 2 * Abs(number);
  const Float zeros = folded * HalfToThe(order);
  return Select(zeros < codec::kEscapeZeros, zeros + order,
                BitWidth(folded) + (codec::kEscapeZeros + codec::kWidthBits - 1));
}

HWY_INLINE Float OrderFor(Float spread) {
  return Min(BitWidth(kReachPerSpread * spread), codec::kMaxOrder);
}

struct LearnedStatistics {
  Float weight;
  Mask is_first;
  Mask renews_key;
};

// Gives the bits that a fresh key would have saved.
HWY_INLINE Float LearnChannel(const LearnedStatistics& lesson, Float steps, Row Row3::*axis,
                              codec::TrackRows& track, int first) {
  const Float centre = Load(track.centre.*axis, first);
  const Float order = Load(track.order.*axis, first);
  Float mean = Select(lesson.is_first, steps, Load(track.mean.*axis, first));
  Float spread = Load(track.spread.*axis, first);
  const Float wasted = BitsOf(steps - centre, order) - BitsOf(steps - mean, OrderFor(spread));

  spread = Max(spread + (Abs(steps - mean) - spread) * lesson.weight, kLeastSpread);
  mean = (mean + (steps - mean) * lesson.weight + 1) - 1;  // Likewise.
  Store(spread, track.spread.*axis, first);
  Store(mean, track.mean.*axis, first);
  if (Any(lesson.renews_key)) {
    Store(Select(lesson.renews_key, Whole(mean), centre), track.centre.*axis, first);
    Store(Select(lesson.renews_key, OrderFor(spread), order), track.order.*axis, first);
  }
  return wasted;
}

// A new key anchors the root where it is, so the root has no habit.
HWY_INLINE Float LearnRoot(Float steps, Row Row3::*axis, codec::TrackRows& track, int first) {
  Store(kRootOrder, track.order.*axis, first);
  return BitsOf(steps, kRootOrder) - kRootOrder;
}

}  // namespace

void LearnPredictors(codec::EncoderRows& batch) {
  codec::CreatureRows& rows = batch.creatures;
  for (int first = 0; first < kRowWidth; first += kLanes) {
    const Float frames_seen = Min(Load(rows.frames_seen, first) + 1, kMemoryFrames);
    const Float coarseness = 1 / Load(rows.fineness, first);
    const LearnedStatistics lesson = {1 / (frames_seen + 1), frames_seen < 2,
                                      Float(0) < Load(rows.renews_key, first)};
    Float wasted = Load(rows.wasted_bits, first);
    for (size_t track = 0; track < batch.tracks.size(); ++track) {
      const Mask awake = IsAwake(batch, batch.plan->idler_of_track[track], first);
      if (!Any(awake)) continue;
      for (Row Row3::*axis : codec::kAxes) {
        codec::TrackRows& own = batch.tracks[track];
        const Float steps = Load(batch.ticks[track].*axis, first) * coarseness;
        const Float bits = track == 0 ? LearnRoot(steps, axis, own, first)
                                      : LearnChannel(lesson, steps, axis, own, first);
        wasted = wasted + Select(awake, bits, 0);
      }
    }
    Store(frames_seen, rows.frames_seen, first);
    Store(Select(lesson.renews_key, 0, Max(wasted, 0)), rows.wasted_bits, first);
  }
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
