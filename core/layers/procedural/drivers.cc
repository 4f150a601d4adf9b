#include "core/layers/procedural/drivers.h"

#include <algorithm>

namespace footfall {
namespace {

constexpr float kNoisiestEffort = 2;
constexpr float kNoiseBeats = 0.7f;

}  // namespace

void LayerDrivers::Follow(const Walker& walker, const Procedures& procedures,
                          const Substep& substep) {
  if (!procedures.step_tracks.empty()) {
    steps.resize(walker.feet.size());
    for (size_t leg = 0; leg < steps.size(); ++leg) steps[leg].Follow(walker.feet[leg], substep);
  }
  if (procedures.leans()) balance.Follow(walker, procedures, substep);
  if (procedures.noise.empty()) return;
  const float running_mps = substep.body.froude_height_m / substep.body.beat_s;
  vigour.Follow(std::min(walker.travel.velocity_mps.value.norm() / running_mps, kNoisiestEffort),
                substep.Ease(kNoiseBeats));
  time_s = substep.end_s;
}

}  // namespace footfall
