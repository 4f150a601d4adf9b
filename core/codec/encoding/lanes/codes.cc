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

struct JoinedCodes {
  HWY_INLINE void Append(hn::Vec<Ints> code) {
    const hn::RebindToUnsigned<Ints> words;
    const auto added = hn::And(code, hn::Set(Ints(), (1 << codec::kCodeLengthBits) - 1));
    const auto rest = hn::BitCast(words, hn::Sub(hn::Set(Ints(), 31), added));
    const auto carried = hn::Shr(hn::ShiftRight<1>(hn::BitCast(words, low)), rest);
    const auto escape =
        hn::And(hn::BroadcastSignBit(code), hn::Set(Ints(), codec::kMostAppendedBits + 1));
    high = hn::Or(hn::Shl(high, added), hn::BitCast(Ints(), carried));
    low = hn::Or(hn::Shl(low, added), hn::ShiftRight<codec::kCodeLengthBits>(code));
    length = hn::Add(length, hn::Add(added, escape));
  }

  HWY_INLINE void Store(Mask awake, int first, codec::TrackCodes& codes) const {
    const auto kept = hn::RebindMask(Ints(), awake.raw);
    hn::Store(hn::IfThenElseZero(kept, high), Ints(), &codes.high[first]);
    hn::Store(hn::IfThenElseZero(kept, low), Ints(), &codes.low[first]);
    hn::Store(hn::IfThenElseZero(kept, length), Ints(), &codes.length[first]);
  }

  hn::Vec<Ints> high, low, length;
};

}  // namespace

void CodeChannels(const codec::EncoderRows& batch, codec::TrackCodes* codes) {
  for (int first = 0; first < kRowWidth; first += kLanes) {
    const Float fineness = Load(batch.creatures.fineness, first);
    const Float refinement = BitWidth(fineness) - 1;
    for (size_t i = 0; i < batch.tracks.size(); ++i) {
      const Mask awake = IsAwake(batch, batch.plan->idler_of_track[i], first);
      JoinedCodes joined = {hn::Zero(Ints()), hn::Zero(Ints()), hn::Zero(Ints())};
      if (Any(awake)) {
        const codec::TrackRows& track = batch.tracks[i];
        for (int axis = 0; axis < 3; ++axis) {
          const auto load = [&](const Row3& rows)
                                HWY_ATTR { return Load(rows.*codec::kAxes[axis], first); };
          const auto number = hn::Sub(hn::NearestInt(load(batch.ticks[i]).raw),
                                      hn::NearestInt((load(track.centre) * fineness).raw));
          const auto code = CodeOf(number, hn::NearestInt((load(track.order) + refinement).raw));
          hn::Store(code, Ints(), &codes[i].axes[axis][first]);
          joined.Append(code);
        }
      }
      joined.Store(awake, first, codes[i]);
    }
  }
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
