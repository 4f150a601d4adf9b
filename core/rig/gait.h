#pragma once

#include <cstdint>

namespace footfall {

enum class Gait : uint8_t { kAuto, kWalk, kRun, kTrot, kGallop, kWave, kRipple, kTripod };

}  // namespace footfall
