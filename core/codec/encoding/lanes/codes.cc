// Turns each channel into the bits of its number, so that a creature's record only has to join
// them.
#include "core/codec/encoding/lanes/tracks.h"
#include "core/codec/limits.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

HWY_INLINE hn::Vec<Ints> CodeOf(hn::Vec<Ints> number, hn::Vec<Ints> order) {
  const auto one = hn::Set(Ints(), 1);
  const auto folded = hn::Xor(hn::Add(number, number), hn::BroadcastSignBit(number));
  const auto zeros = hn::Shr(folded, order);
  const auto bits = hn::Add(hn::Sub(folded, hn::Shl(zeros, order)), hn::Shl(one, order));
  const auto length = hn::Add(hn::Add(zeros, one), order);
  return hn::IfThenElse(hn::Lt(zeros, hn::Set(Ints(), codec::kEscapeZeros)),
                        hn::Or(hn::ShiftLeft<codec::kCodeLengthBits>(bits), length),
                        hn::Not(folded));
}

}  // namespace

void CodeChannels(const codec::EncoderRows& batch, codec::TrackCodes* codes) {
  for (int first = 0; first < kRowWidth; first += kLanes) {
    const Float fineness = Load(batch.creatures.fineness, first);
    const Float refinement = BitWidth(fineness) - 1;
    for (size_t i = 0; i < batch.tracks.size(); ++i) {
      if (!Any(IsAwake(batch, batch.plan->idler_of_track[i], first))) continue;
      const codec::TrackRows& track = batch.tracks[i];
      for (int axis = 0; axis < 3; ++axis) {
        const auto load = [&](const Row3& rows)
                              HWY_ATTR { return Load(rows.*codec::kAxes[axis], first); };
        const auto number = hn::Sub(hn::NearestInt(load(track.ticks).raw),
                                    hn::NearestInt((load(track.centre) * fineness).raw));
        hn::Store(CodeOf(number, hn::NearestInt((load(track.order) + refinement).raw)), Ints(),
                  &codes[i].axes[axis][first]);
      }
    }
  }
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
