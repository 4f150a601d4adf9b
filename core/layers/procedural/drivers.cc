#include "core/layers/procedural/drivers.h"

#include <algorithm>

namespace footfall {
namespace {

constexpr float kNoisiestVigour = 2;
constexpr float kNoiseBeats = 0.7f;

}  // namespace

void LayerDrivers::Follow(const Walker& walker, const Procedures& procedures,
                          const Moment& moment) {
  if (!procedures.step_tracks.empty()) {
    steps.resize(walker.feet.size());
    for (size_t leg = 0; leg < steps.size(); ++leg) steps[leg].Follow(walker.feet[leg], moment);
  }
  if (procedures.leans()) balance.Follow(walker, procedures, moment);
  if (procedures.noise.empty()) return;
  const float running_mps = moment.body.froude_height_m / moment.body.beat_s;
  vigour.Follow(std::min(walker.travel.velocity_mps.value.norm() / running_mps, kNoisiestVigour),
                moment.Ease(kNoiseBeats));
  time_s = moment.end_s;
}

}  // namespace footfall
