#include "core/locomotion/ground/ground_cache.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/math/easing.h"

namespace footfall {
namespace {

using State = GroundSample::State;

// Where each attempt starts, above the expected ground.
constexpr std::array<float, 3> kStartLegs = {0.65f, 0.25f, 1.5f};
constexpr float kDepthLegs = 1.3f;
constexpr float kNearEnoughLegs = 0.07f;  // An earlier ground sample this near will do.
constexpr float kContradictionLegs = 0.04f;
constexpr float kSweepRadiusLegs = 0.04f;
constexpr float kSweepGapLegs = 0.03f;
constexpr float kSweepAgainLegs = 0.25f;
constexpr int kMaxProbesPerCover = 24;
constexpr float kLongAgoS = 1e6;

void Cast(GroundSample& ground_sample, const ProbeContext& probing) {
  const float leg_m = probing.substep.body.leg_m;
  const float radius = kProbeRadiusLegs * leg_m;
  const float start =
      kStartLegs[std::min<size_t>(ground_sample.attempt, kStartLegs.size() - 1)] * leg_m;
  ground_sample.age_s = 0;
  const uint64_t probe = probing.substep.Ask(
      probing.leg, {.origin_m = Moved(ground_sample.asked_at(), Vec3(0, start + radius, 0)),
                    .length_m = start + kDepthLegs * leg_m + probing.fall_m,
                    .radius_m = radius});
  ground_sample.serial = Prober::SerialOf(probe);
}

void Record(const Sample& hit, GroundSample& ground_sample) {
  ground_sample.set_to_asked_m(Offset(hit.point_m, ground_sample.asked_at()));
  ground_sample.point_m = hit.point_m;
  ground_sample.normal = hit.normal;
  ground_sample.surface = hit.surface;
  ground_sample.platform = hit.platform;
  ground_sample.state = State::kHit;
}

// Delays vary, so the estimate rises at once and falls slowly.
void NoteDelay(float delay_s, Prober& prober) {
  prober.delay_s =
      Mix(prober.delay_s, std::min(delay_s, 0.5f), delay_s > prober.delay_s ? 0.5f : 0.05f);
}

}  // namespace

GroundSample& GroundCache::Add(const Prober& prober) {
  settled_ = false;
  return ground_samples_.Add(*prober.buffer_pool);
}

GroundSample* GroundCache::Awaiting(uint64_t probe) {
  GroundSample* const found =
      std::ranges::find(ground_samples_, Prober::SerialOf(probe), &GroundSample::serial);
  return found == ground_samples_.end() || found->serial == 0 ? nullptr : found;
}

void GroundCache::AskAt(const Point& place_m, const ProbeContext& probing) {
  GroundSample& ground_sample = Add(probing.substep.prober);
  const double expected =
      probing.known_m.y() + probing.gradient.dot(Offset(probing.known_m, place_m));
  ground_sample.point_m = {place_m.x(),
                           std::max(expected, probing.root_y_m - 0.3 * probing.substep.body.leg_m),
                           place_m.z()};
  ground_sample.platform = probing.platform;
  Cast(ground_sample, probing);
}

void GroundCache::Cover(const Line& line, float from_m, float to_m, float spacing_m,
                        const ProbeContext& probing) {
  const float near = kNearEnoughLegs * probing.substep.body.leg_m;
  spacing_m = std::max(spacing_m, (to_m - from_m) / kMaxProbesPerCover);
  std::array<float, kMaxGroundSamples + 2> covered;  // In order.
  size_t count = 0;
  const auto insert = [&](float s) {
    size_t place = count++;
    for (; place > 0 && covered[place - 1] > s; --place) covered[place] = covered[place - 1];
    covered[place] = s;
  };
  for (const GroundSample& ground_sample : ground_samples_) {
    const Vec3 offset = Offset(line.origin_m, ground_sample.point_m) + ground_sample.to_asked_m();
    const float s = offset.dot(line.along);
    if (Max(std::abs(offset.dot(line.left())), Max(from_m - s, s - to_m)) < near) insert(s);
  }
  if (count == 0 || covered[0] > from_m + near) {
    insert(from_m);
    AskAt(line.At(from_m), probing);
  }
  if (covered[count - 1] < to_m - near) {
    insert(to_m);
    AskAt(line.At(to_m), probing);
  }
  for (size_t i = 1; i < count; ++i) {
    if (covered[i] - covered[i - 1] <= spacing_m) continue;
    const float parts = std::ceil((covered[i] - covered[i - 1]) / spacing_m - 0.05f);
    for (int part = 1; static_cast<float>(part) < parts; ++part) {
      AskAt(line.At(Mix(covered[i - 1], covered[i], static_cast<float>(part) / parts)), probing);
    }
  }
}

void GroundCache::Sweep(const Point& from_m, const Point& to_m, const ProbeContext& probing) {
  const float leg_m = probing.substep.body.leg_m;
  const Vec3 way = Offset(from_m, to_m);
  const float again = sweep_m_.isZero(0) ? kNearEnoughLegs : kSweepAgainLegs;
  if (way.norm() < kNearEnoughLegs * leg_m || (way - sweep_m_).norm() < again * leg_m) {
    return;
  }
  const Vec3 direction = way.normalized();
  const float rise =
      (kSweepRadiusLegs + kSweepGapLegs) * leg_m / std::max(Horizontal(direction).norm(), 0.5f);
  sweep_m_ = way;
  sweep_age_s_ = 0;
  settled_ = false;
  sweep_probe_ = probing.substep.Ask(probing.leg, {.origin_m = Moved(from_m, Vec3(0, rise, 0)),
                                                   .direction = direction,
                                                   .length_m = way.norm(),
                                                   .radius_m = kSweepRadiusLegs * leg_m});
}

void GroundCache::Recheck(const ProbeContext& probing) {
  const auto oldest = std::ranges::max_element(ground_samples_, {}, &GroundSample::age_s);
  if (oldest == ground_samples_.end() || oldest->state != State::kHit) return;
  settled_ = false;
  oldest->attempt = 0;
  Cast(*oldest, probing);
}

void GroundCache::Advance(const ProbeContext& probing) {
  if (settled_) return;
  settled_ = sweep_probe_ == 0;
  sweep_age_s_ += probing.substep.dt_s;
  ground_samples_.GiveBackUnusedBuffer(*probing.substep.prober.buffer_pool);
  const Prober& prober = probing.substep.prober;
  // A caller that never answers is asked seldom.
  const float patience_s = prober.silence_s > 2 ? 1 : prober.patience_s();
  if (sweep_probe_ != 0 && sweep_age_s_ > patience_s) Defer(sweep_probe_);
  for (GroundSample& ground_sample : ground_samples_) {
    const bool lost = ground_sample.state == State::kAsked && ground_sample.age_s > patience_s;
    if (lost || ground_sample.state == State::kAskAgain) {
      ground_sample.state = State::kAsked;
      Cast(ground_sample, probing);
    }
    ground_sample.age_s += probing.substep.dt_s;
    if (ground_sample.serial != 0 || ground_sample.state == State::kMiss) settled_ = false;
  }
}

void GroundCache::Defer(uint64_t probe) {
  news_ = true;  // A foot thinks again only when there is some.
  if (probe == sweep_probe_) {
    sweep_probe_ = 0;
    sweep_m_.setZero();
    return;
  }
  GroundSample* const ground_sample = Awaiting(probe);
  if (ground_sample == nullptr) return;
  ground_sample->serial = 0;
  if (ground_sample->state == State::kHit) {
    ground_sample->age_s = kLongAgoS;
  } else if (ground_sample->attempt > 0 || ground_sample->follows_sweep) {
    ground_sample->state = State::kAskAgain;
  } else {
    ground_samples_.EraseIf([&](const GroundSample& each) { return &each == ground_sample; });
  }
}

bool GroundCache::IsRecheck(uint64_t probe) {
  GroundSample* const ground_sample = Awaiting(probe);
  return ground_sample != nullptr && ground_sample->state == State::kHit;
}

bool GroundCache::ApplySample(const Sample& sample, float leg_m, Prober& prober) {
  if (sample.probe == 0) {
    ApplyUnaskedSample(sample, leg_m, prober);
    return false;
  }
  if (sample.probe == sweep_probe_) {
    ApplySweepSample(sample, leg_m, prober);
    return false;
  }
  GroundSample* const ground_sample = Awaiting(sample.probe);
  if (ground_sample == nullptr || !prober.Asked(sample.probe)) return false;
  NoteDelay(ground_sample->age_s, prober);
  ground_sample->serial = 0;
  const bool hit = sample.contact == Contact::kHit;
  if (ground_sample->state == State::kHit) {
    return sample.contact == Contact::kMiss ||
           (hit &&
            std::abs(sample.point_m.y() - ground_sample->point_m.y()) > kContradictionLegs * leg_m);
  }
  if (hit) {
    Record(sample, *ground_sample);
  } else if (sample.contact == Contact::kMiss && ground_sample->attempt == 0) {
    ground_sample->state = State::kMiss;
  } else {
    ground_sample->state =
        ++ground_sample->attempt < kStartLegs.size() ? State::kAskAgain : State::kBuried;
  }
  news_ = true;
  return false;
}

void GroundCache::ApplySweepSample(const Sample& sample, float leg_m, const Prober& prober) {
  sweep_probe_ = 0;
  if (sample.contact == Contact::kMiss) return;
  rough_ = news_ = true;
  if (sample.contact != Contact::kHit) return;
  // A caller that casts rays would miss something thin, so its top is asked for just behind.
  GroundSample& top = Add(prober);
  top.point_m = Moved(sample.point_m, Horizontal(sweep_m_).normalized() * (0.005f * leg_m));
  top.platform = sample.platform;
  top.state = State::kAskAgain;
  top.follows_sweep = true;
}

void GroundCache::ApplyUnaskedSample(const Sample& sample, float leg_m, const Prober& prober) {
  ground_samples_.EraseIf([&](const GroundSample& ground_sample) {
    return Horizontal(Offset(ground_sample.point_m, sample.point_m)).norm() <
           kNearEnoughLegs * leg_m / 2;
  });
  GroundSample& ground_sample = Add(prober);
  ground_sample.point_m = sample.point_m;
  Record(sample, ground_sample);
  news_ = true;
}

void GroundCache::Restart(const Point& foothold_m, float radius_m) {
  ground_samples_.EraseIf([&](const GroundSample& ground_sample) {
    return Horizontal(Offset(foothold_m, ground_sample.point_m)).norm() > radius_m;
  });
  sweep_probe_ = 0;
  sweep_m_.setZero();
  rough_ = settled_ = false;
}

void GroundCache::Clear() { Restart(Point::Zero(), -1); }

void GroundCache::ForgetMisses(float older_than_s) {
  ground_samples_.EraseIf([&](const GroundSample& ground_sample) {
    return ground_sample.state == State::kMiss && ground_sample.age_s > older_than_s;
  });
}

}  // namespace footfall
