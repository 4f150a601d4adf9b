#include "core/layers/clip_contacts.h"

#include <algorithm>
#include <vector>

#include "core/layers/clip_pace.h"

namespace footfall {
namespace {

constexpr float kLeastSweepShare = 0.3f;  // Of the foot's whole travel. Less is a wobble.
constexpr float kLowShare = 0.4f;         // Of the range of its height,
constexpr float kLowLegs = 0.03f;         // and this much more.
constexpr float kEdgeShare = 0.3f;        // Of a stance, at each end, in which it may not be down.

// Samples are counted on past the end of the loop.
void MarkStance(const std::vector<ClipLeg>& samples, int from, int to, float slack_m, int leg,
                Clip& clip) {
  const auto count = static_cast<int>(clip.contacts.size());
  const auto height = [&](int i) { return samples[i % count].height_m; };
  float lowest = height(from);
  for (int i = from; i <= to; ++i) lowest = std::min(lowest, height(i));
  while (height(from) > lowest + slack_m) ++from;
  while (height(to) > lowest + slack_m) --to;
  const float edge = kEdgeShare * static_cast<float>(to - from);
  for (int i = from; i <= to; ++i) {
    ClipContacts& contacts = clip.contacts[i % count];
    contacts.may_stand |= 1u << leg;
    if (static_cast<float>(std::min(i - from, to - i)) >= edge) contacts.stands |= 1u << leg;
  }
}

void FindStances(const Anatomy& anatomy, int leg, Clip& clip) {
  const auto count = static_cast<int>(clip.contacts.size());
  const std::vector<ClipLeg> samples = SampleLeg(anatomy, clip, leg, count);
  const auto ahead = [&](int i) { return samples[i % count].middle_m.dot(clip.way); };
  int foremost = 0;
  float hindmost_m = ahead(0);
  for (int i = 0; i < count; ++i) {
    if (ahead(i) > ahead(foremost)) foremost = i;
    hindmost_m = std::min(hindmost_m, ahead(i));
  }
  const auto [low, high] = std::ranges::minmax(samples, {}, &ClipLeg::height_m);
  const float slack_m =
      kLowShare * (high.height_m - low.height_m) + kLowLegs * anatomy.metrics.leg_m;
  const float sweep_m = kLeastSweepShare * (ahead(foremost) - hindmost_m);

  // Between the turning points of the foot's travel.
  int front = foremost;
  int back = foremost;
  bool sweeps = true;
  for (int i = foremost; i <= foremost + count; ++i) {
    if (sweeps && ahead(i) < ahead(back)) back = i;
    if (!sweeps && ahead(i) > ahead(front)) front = i;
    if (sweeps && ahead(i) > ahead(back) + sweep_m) {
      MarkStance(samples, front, back, slack_m, leg, clip);
      sweeps = false, front = i;
    } else if (!sweeps && ahead(i) < ahead(front) - sweep_m) {
      sweeps = true, back = i;
    }
  }
}

}  // namespace

void FindContacts(const Anatomy& anatomy, Clip& clip) {
  if (clip.speed == 0) return;
  clip.contacts.resize(std::max<size_t>(kPaceSamples, clip.times_s.size()));
  for (int leg = 0; leg < std::ssize(anatomy.metrics.legs); ++leg) FindStances(anatomy, leg, clip);
}

}  // namespace footfall
