// What one foot has asked about the ground, and what it has been told.
#pragma once

#include <cstdint>
#include <utility>

#include "core/locomotion/ground/ground_samples.h"
#include "core/locomotion/substep.h"
#include "core/math/rotation.h"

namespace footfall {

// The radius of a downward probe. Probes this far apart leave no edge untouched between them.
inline constexpr float kProbeRadiusLegs = 0.1f;

// How far beside a sole's middle line a tilt is checked.
inline constexpr float kFlankLegs = 0.13f;

// A level line over the ground. Distances along it are `s`, and heights are above its origin.
struct Line {
  Vec3 left() const { return {along.z(), 0, -along.x()}; }
  Point At(float s_m) const { return Moved(origin_m, along * s_m); }

  Point origin_m = Point::Zero();
  Vec3 along = Vec3::UnitZ();
};

// Who is asking, and where it expects the ground.
struct ProbeContext {
  const Substep& substep;
  int leg;
  PlatformId platform;
  Point known_m;     // A point on the ground,
  Vec3 gradient;     // the slope there,
  double root_y_m;   // and the caller's own idea of its height.
  float fall_m = 0;  // How much deeper than usual to look.
};

class GroundCache {
 public:
  // Asks whatever is needed for a ground sample at least every `spacing_m` along a stretch of a
  // line.
  void Cover(const Line& line, float from_m, float to_m, float spacing_m,
             const ProbeContext& probing);

  // Casts a small sphere just over the straight way between two footholds.
  void Sweep(const Point& from_m, const Point& to_m, const ProbeContext& probing);

  // Asks the oldest question again, to notice ground that changes under a standing foot.
  void Recheck(const ProbeContext& probing);

  // Ages the questions, and asks again those that were lost or started inside something.
  void Advance(const ProbeContext& probing);

  // Takes back a probe that never went out, so that it is asked afresh if it is still wanted.
  void Defer(uint64_t probe);
  bool IsRecheck(uint64_t probe);

  // Takes a sample in the world's frame. Returns whether it contradicts an earlier answer.
  bool ApplySample(const Sample& sample, float leg_m, Prober& prober);

  // Starts on the next step, keeping what is known within `radius_m` of a new foothold.
  void Restart(const Point& foothold_m, float radius_m);
  void Clear();
  void ForgetMisses(float older_than_s);

  // Whether `Advance` would change nothing, and there is no news.
  bool idle() const { return settled_ && !news_; }

  bool has_news() const { return news_; }
  // Whether an answer has come since the last call.
  bool TakeNews() { return std::exchange(news_, false); }

  // Whether the way to the next foothold is more than a smooth slope.
  bool rough() const { return rough_; }
  void MarkRough() { rough_ = true; }

  const GroundSamples& ground_samples() const { return ground_samples_; }
  GroundSamples& ground_samples() { return ground_samples_; }

  void Visit(auto& field) {
    field("soundings", ground_samples_, kMaxGroundSamples);
    field("sweep_probe", sweep_probe_);
    field("sweep", sweep_m_);
    field("sweep_age", sweep_age_s_);
    field("rough", rough_);
    field("news", news_);
    field("settled", settled_);
  }

 private:
  GroundSample& Add(const Prober& prober);
  GroundSample* Awaiting(uint64_t probe);
  void AskAt(const Point& place_m, const ProbeContext& probing);
  void ApplySweepSample(const Sample& sample, float leg_m, const Prober& prober);
  void ApplyUnaskedSample(const Sample& sample, float leg_m, const Prober& prober);

  bool rough_ = false;
  bool news_ = false;
  // No answer is awaited and no miss will expire, so ages only tell which ground sample is the
  // oldest.
  bool settled_ = false;
  float sweep_age_s_ = 0;
  uint64_t sweep_probe_ = 0;  // Zero once answered.
  Vec3 sweep_m_ = Vec3::Zero();
  GroundSamples ground_samples_;
};

}  // namespace footfall
