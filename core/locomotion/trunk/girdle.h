// What the legs of one end of the body are doing, as signals for the trunk to move to.
#pragma once

#include "core/locomotion/walker.h"

namespace footfall {

// Each is from about -1 to 1.
struct Girdle {
  float vault = 0;    // Highest in the middle of each stance.
  float support = 0;  // Positive over the left foot.
  float load = 0;     // Highest when both feet are down together, as in a gallop.
  float limp = 0;     // Highest over a lame foot.
  float scissor = 0;  // How far the left foot is ahead of the right, in legs.
  float reach = 0;    // How far both are ahead of home, in legs.
};

// The signals of the gait's clock are read `lead_s` early, to make up for the springs they drive.
Girdle ReadGirdle(const Walker& walker, const BodyMetrics& body, int rank, float lead_s);

}  // namespace footfall
