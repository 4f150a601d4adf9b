#include "core/locomotion/ground/survey.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "absl/container/inlined_vector.h"
#include "core/math/easing.h"

namespace footfall {
namespace {

using State = Sounding::State;

// Where each attempt starts, above the expected ground.
constexpr std::array<float, 3> kStartLegs = {0.65f, 0.25f, 1.5f};
constexpr float kDepthLegs = 1.3f;
constexpr float kNearEnoughLegs = 0.07f;  // An earlier sounding this near will do.
constexpr float kContradictionLegs = 0.04f;
constexpr float kSweepRadiusLegs = 0.04f;
constexpr float kSweepGapLegs = 0.03f;
constexpr float kSweepAgainLegs = 0.25f;
constexpr int kMaxProbesPerCover = 24;
constexpr float kLongAgoS = 1e6;

void Cast(Sounding& sounding, const Scout& scout) {
  const float leg_m = scout.moment.body.leg_m;
  const float radius = kProbeRadiusLegs * leg_m;
  const float start = kStartLegs[std::min<size_t>(sounding.attempt, kStartLegs.size() - 1)] * leg_m;
  sounding.age_s = 0;
  const uint64_t probe = scout.moment.Ask(
      scout.leg, {.origin_m = Moved(sounding.asked_at(), Vec3(0, start + radius, 0)),
                  .length_m = start + kDepthLegs * leg_m + scout.fall_m,
                  .radius_m = radius});
  sounding.serial = Prober::SerialOf(probe);
}

void Record(const Sample& hit, Sounding& sounding) {
  sounding.set_to_asked_m(Offset(hit.point_m, sounding.asked_at()));
  sounding.point_m = hit.point_m;
  sounding.normal = hit.normal;
  sounding.surface = hit.surface;
  sounding.platform = hit.platform;
  sounding.state = State::kHit;
}

// Delays vary, so the estimate rises at once and falls slowly.
void NoteDelay(float delay_s, Prober& prober) {
  prober.delay_s =
      Mix(prober.delay_s, std::min(delay_s, 0.5f), delay_s > prober.delay_s ? 0.5f : 0.05f);
}

}  // namespace

Sounding& Survey::Add(const Prober& prober) {
  settled_ = false;
  return soundings_.Add(*prober.spare_sheets);
}

Sounding* Survey::Awaiting(uint64_t probe) {
  Sounding* const found = std::ranges::find(soundings_, Prober::SerialOf(probe), &Sounding::serial);
  return found == soundings_.end() || found->serial == 0 ? nullptr : found;
}

void Survey::AskAt(const Point& place_m, const Scout& scout) {
  Sounding& sounding = Add(scout.moment.prober);
  const double expected = scout.known_m.y() + scout.gradient.dot(Offset(scout.known_m, place_m));
  sounding.point_m = {
      place_m.x(), std::max(expected, scout.root_y_m - 0.3 * scout.moment.body.leg_m), place_m.z()};
  sounding.platform = scout.platform;
  Cast(sounding, scout);
}

void Survey::Cover(const Line& line, float from_m, float to_m, float spacing_m,
                   const Scout& scout) {
  const float near = kNearEnoughLegs * scout.moment.body.leg_m;
  spacing_m = std::max(spacing_m, (to_m - from_m) / kMaxProbesPerCover);
  absl::InlinedVector<float, kMaxSoundings + 2> covered;
  for (const Sounding& sounding : soundings_) {
    const Vec3 offset = Offset(line.origin_m, sounding.asked_at());
    const float s = offset.dot(line.along);
    if (std::abs(offset.dot(line.left())) < near && s > from_m - near && s < to_m + near) {
      covered.push_back(s);
    }
  }
  std::ranges::sort(covered);
  if (covered.empty() || covered.front() > from_m + near) {
    covered.insert(covered.begin(), from_m);
    AskAt(line.At(from_m), scout);
  }
  if (covered.back() < to_m - near) {
    covered.push_back(to_m);
    AskAt(line.At(to_m), scout);
  }
  for (size_t i = 1; i < covered.size(); ++i) {
    const float parts = std::ceil((covered[i] - covered[i - 1]) / spacing_m - 0.05f);
    for (int part = 1; static_cast<float>(part) < parts; ++part) {
      AskAt(line.At(Mix(covered[i - 1], covered[i], static_cast<float>(part) / parts)), scout);
    }
  }
}

void Survey::Sweep(const Point& from_m, const Point& to_m, const Scout& scout) {
  const float leg_m = scout.moment.body.leg_m;
  const Vec3 way = Offset(from_m, to_m);
  const bool lost = sweep_probe_ != 0 && sweep_age_s_ > scout.moment.prober.patience_s();
  const float again = sweep_m_.isZero(0) ? kNearEnoughLegs : kSweepAgainLegs;
  if (way.norm() < kNearEnoughLegs * leg_m || (!lost && (way - sweep_m_).norm() < again * leg_m)) {
    return;
  }
  const Vec3 direction = way.normalized();
  const float rise =
      (kSweepRadiusLegs + kSweepGapLegs) * leg_m / std::max(Level(direction).norm(), 0.5f);
  sweep_m_ = way;
  sweep_age_s_ = 0;
  sweep_probe_ = scout.moment.Ask(scout.leg, {.origin_m = Moved(from_m, Vec3(0, rise, 0)),
                                              .direction = direction,
                                              .length_m = way.norm(),
                                              .radius_m = kSweepRadiusLegs * leg_m});
}

void Survey::Recheck(const Scout& scout) {
  const auto oldest = std::ranges::max_element(soundings_, {}, &Sounding::age_s);
  if (oldest == soundings_.end() || oldest->state != State::kHit) return;
  settled_ = false;
  oldest->attempt = 0;
  Cast(*oldest, scout);
}

void Survey::Advance(const Scout& scout) {
  sweep_age_s_ += scout.moment.dt_s;
  soundings_.GiveBackUnusedSheet(*scout.moment.prober.spare_sheets);
  if (std::exchange(settled_, true)) return;
  const Prober& prober = scout.moment.prober;
  // A caller that never answers is asked seldom.
  const float patience_s = prober.silence_s > 2 ? 1 : prober.patience_s();
  for (Sounding& sounding : soundings_) {
    const bool lost = sounding.state == State::kAsked && sounding.age_s > patience_s;
    if (lost || sounding.state == State::kAskAgain) {
      sounding.state = State::kAsked;
      Cast(sounding, scout);
    }
    sounding.age_s += scout.moment.dt_s;
    if (sounding.serial != 0 || sounding.state == State::kMiss) settled_ = false;
  }
}

void Survey::Defer(uint64_t probe) {
  news_ = true;  // A foot thinks again only when there is some.
  if (probe == sweep_probe_) {
    sweep_probe_ = 0;
    sweep_m_.setZero();
    return;
  }
  Sounding* const sounding = Awaiting(probe);
  if (sounding == nullptr) return;
  sounding->serial = 0;
  if (sounding->state == State::kHit) {
    sounding->age_s = kLongAgoS;
  } else if (sounding->attempt > 0 || sounding->follows_sweep) {
    sounding->state = State::kAskAgain;
  } else {
    soundings_.EraseIf([&](const Sounding& each) { return &each == sounding; });
  }
}

bool Survey::IsRecheck(uint64_t probe) {
  Sounding* const sounding = Awaiting(probe);
  return sounding != nullptr && sounding->state == State::kHit;
}

bool Survey::Hear(const Sample& sample, float leg_m, Prober& prober) {
  if (sample.probe == 0) {
    HearUnasked(sample, leg_m, prober);
    return false;
  }
  if (sample.probe == sweep_probe_) {
    HearSweep(sample, leg_m, prober);
    return false;
  }
  Sounding* const sounding = Awaiting(sample.probe);
  if (sounding == nullptr || !prober.Asked(sample.probe)) return false;
  NoteDelay(sounding->age_s, prober);
  sounding->serial = 0;
  const bool hit = sample.contact == Contact::kHit;
  if (sounding->state == State::kHit) {
    return sample.contact == Contact::kMiss ||
           (hit &&
            std::abs(sample.point_m.y() - sounding->point_m.y()) > kContradictionLegs * leg_m);
  }
  if (hit) {
    Record(sample, *sounding);
  } else if (sample.contact == Contact::kMiss && sounding->attempt == 0) {
    sounding->state = State::kMiss;
  } else {
    sounding->state = ++sounding->attempt < kStartLegs.size() ? State::kAskAgain : State::kBuried;
  }
  news_ = true;
  return false;
}

void Survey::HearSweep(const Sample& sample, float leg_m, const Prober& prober) {
  sweep_probe_ = 0;
  if (sample.contact == Contact::kMiss) return;
  rough_ = news_ = true;
  if (sample.contact != Contact::kHit) return;
  // A caller that casts rays would miss something thin, so its top is asked for just behind.
  Sounding& top = Add(prober);
  top.point_m = Moved(sample.point_m, Level(sweep_m_).normalized() * (0.005f * leg_m));
  top.platform = sample.platform;
  top.state = State::kAskAgain;
  top.follows_sweep = true;
}

void Survey::HearUnasked(const Sample& sample, float leg_m, const Prober& prober) {
  soundings_.EraseIf([&](const Sounding& sounding) {
    return Level(Offset(sounding.point_m, sample.point_m)).norm() < kNearEnoughLegs * leg_m / 2;
  });
  Sounding& sounding = Add(prober);
  sounding.point_m = sample.point_m;
  Record(sample, sounding);
  news_ = true;
}

void Survey::Restart(const Point& foothold_m, float radius_m) {
  soundings_.EraseIf([&](const Sounding& sounding) {
    return Level(Offset(foothold_m, sounding.point_m)).norm() > radius_m;
  });
  sweep_probe_ = 0;
  sweep_m_.setZero();
  rough_ = false;
}

void Survey::Clear() { Restart(Point::Zero(), -1); }

void Survey::ForgetMisses(float older_than_s) {
  soundings_.EraseIf([&](const Sounding& sounding) {
    return sounding.state == State::kMiss && sounding.age_s > older_than_s;
  });
}

}  // namespace footfall
