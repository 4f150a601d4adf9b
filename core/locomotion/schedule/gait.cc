#include "core/locomotion/schedule/gait.h"

#include <algorithm>
#include <array>
#include <span>

#include "core/math/easing.h"

namespace footfall {
namespace {

struct GaitBand {
  Gait gait;
  float from_froude;
};

constexpr std::array<GaitBand, 2> kTwoLegs = {{{Gait::kWalk, 0}, {Gait::kRun, 0.5f}}};
constexpr std::array<GaitBand, 3> kFourLegs = {
    {{Gait::kWalk, 0}, {Gait::kTrot, 0.35f}, {Gait::kGallop, 2.5f}}};
constexpr std::array<GaitBand, 3> kManyLegs = {
    {{Gait::kWave, 0}, {Gait::kRipple, 0.02f}, {Gait::kTripod, 0.1f}}};
constexpr float kHysteresis = 0.08f;

std::span<const GaitBand> GaitTableOf(const BodyMetrics& body) {
  if (body.ranks <= 1) return kTwoLegs;
  return body.ranks == 2 ? kFourLegs : kManyLegs;
}

size_t RungOf(Gait gait) {
  if (gait == Gait::kWalk || gait == Gait::kWave) return 0;
  return gait == Gait::kGallop || gait == Gait::kTripod ? 2 : 1;
}

}  // namespace

Gait ChooseGait(const BodyMetrics& body, Gait wanted, Gait current, float froude) {
  const std::span<const GaitBand> ladder = GaitTableOf(body);
  if (wanted != Gait::kAuto) return ladder[std::min(RungOf(wanted), ladder.size() - 1)].gait;
  size_t rung = 0;
  for (size_t next = 1; next < ladder.size(); ++next) {
    const bool already = current != Gait::kAuto && RungOf(current) >= next;
    if (froude > ladder[next].from_froude * (already ? 1 - kHysteresis : 1 + kHysteresis)) {
      rung = next;
    }
  }
  return ladder[rung].gait;
}

GaitShape ShapeOf(Gait gait, const BodyMetrics& body, float froude) {
  switch (gait) {
    case Gait::kRun:
      return {Mix(0.42f, 0.3f, SmoothStep(0.4f, 2.5f, froude)), 0.16f, 1};
    case Gait::kTrot:
      return {Mix(0.52f, 0.4f, SmoothStep(0.2f, 2.0f, froude)), 0.28f, 1};
    case Gait::kGallop:
      return {0.32f, 0.16f, 1};
    case Gait::kWave:
      return {std::min(1 - 0.5f / static_cast<float>(body.ranks), 0.85f), 0.78f, 0};
    case Gait::kRipple:
      return {0.68f, 0.64f, 0};
    case Gait::kTripod:
      return {0.56f, Mix(0.54f, 0.35f, SmoothStep(1, 3, froude)), 0};
    default:
      return {Mix(body.ranks > 1 ? 0.72f : 0.66f, 0.58f, Saturate(froude / 0.36f)), 0.56f, 0};
  }
}

float LandingPhase(Gait gait, const BodyMetrics& body, const LegMetrics& leg) {
  // A wave of steps runs up each side from the back, and the sides are half a cycle apart.
  float per_rank = 0.5f;
  float per_side = 0.5f;
  if (gait == Gait::kWalk) per_rank = 0.23f;
  if (gait == Gait::kWave) per_rank = 0.5f / static_cast<float>(body.ranks);
  if (gait == Gait::kRipple) per_rank = 1.0f / 3;
  if (gait == Gait::kGallop) per_rank = 0.45f, per_side = 0.15f;
  return per_rank * static_cast<float>(body.ranks - 1 - leg.rank) + (leg.side < 0 ? per_side : 0);
}

}  // namespace footfall
