#include "core/layers/procedural/step_phase.h"

#include <algorithm>
#include <cmath>

#include "core/math/easing.h"

namespace footfall {
namespace {

constexpr float kLongestStanceBeats = 5;
constexpr float kShortestStanceBeats = 0.25f;
constexpr float kPhaseLagBeats = 0.2f;
constexpr float kLoosePhase = 0.5f;  // A foot without ground is held in mid-swing.
constexpr float kAboutToLand = 0.7f;

float WithinStep(float phase) { return phase - kStepPhases * std::floor(phase / kStepPhases); }

}  // namespace

void StepPhase::Follow(const Foot& foot, const Substep& substep) {
  const bool was_planted = mode == Foot::Mode::kPlanted;
  float next = foot.swinging() ? foot.swing.progress : kLoosePhase;
  if (foot.planted()) {
    const float beat_s = substep.body.beat_s;
    stood_s = was_planted ? stood_s + substep.dt_s : substep.dt_s / 2;
    stance_s = std::clamp(stance_s, kShortestStanceBeats * beat_s, kLongestStanceBeats * beat_s);
    next = 1 + Saturate(stood_s / stance_s);
  } else if (was_planted) {
    stance_s = stood_s;
  }

  const bool lands = mode == Foot::Mode::kSwinging && foot.planted() && due > kAboutToLand;
  if (was_planted && foot.swinging()) {
    lag.value += due - kStepPhases;  // It hurries through the rest of the stance.
  } else if (!lands && (foot.mode != mode || next < due)) {
    lag.value += WithinStep(due - next + 1) - 1;
  }
  lag.Follow(0, substep.Ease(kPhaseLagBeats));
  mode = foot.mode;
  due = next;
}

float StepPhase::value() const { return WithinStep(due + lag.value); }

Vec3 TurnAt(const StepTrack& track, float phase) {
  const auto after = std::ranges::upper_bound(track.keys.begin() + 1, track.keys.end() - 1, phase,
                                              {}, &StepTrack::Key::phase);
  const StepTrack::Key& before = after[-1];
  const float gap = std::max(after->phase - before.phase, 1e-9f);
  return Mix(before.turn_rad, after->turn_rad, Saturate((phase - before.phase) / gap));
}

}  // namespace footfall
