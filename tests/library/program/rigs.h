#ifndef FOOTFALL_TESTS_RIGS_H_
#define FOOTFALL_TESTS_RIGS_H_

#include "footfall.h"

// Auto-rigs a skeleton that the seed makes up. Seeds differ in their legs, names, axes and skin.
FootfallRig invent_rig(int seed, FootfallConvention convention);

// Of all that a rig tells about itself.
uint64_t hash_rig(FootfallRig rig);

#endif  // FOOTFALL_TESTS_RIGS_H_
