// The Decide half of a tick, for one batch.
#pragma once

#include "core/simulation/creature_batch.h"
#include "core/simulation/lane_stages.h"
#include "core/simulation/platforms.h"

namespace footfall {

// What the creatures of one batch read in a tick.
struct BatchContext {
  double dt_s;
  double end_s;
  const Platforms& platforms;
  const LaneStages& lanes;
};

// Moves each body and steps, in as many substeps as the tick is long for it. That leaves the
// gait's goals in the batch's block. Meanwhile it prefetches the `next` batch, if there is one.
void DecideBatch(const BatchContext& tick, CreatureBatch& batch, const CreatureBatch* next);

}  // namespace footfall
