#ifndef FOOTFALL_TESTS_PLAY_H_
#define FOOTFALL_TESTS_PLAY_H_

#include "footfall.h"

// Apart, so that a difference says where to look.
typedef struct Hashes {
  uint64_t poses, events, probes, state, hits, codec, prediction, binding;
  uint64_t event_types;  // Bit i says that an event of type i came.
  uint64_t hit_count;
} Hashes;

// Plays the scene, and hashes all that the library gives back.
Hashes play(FootfallRig rig, FootfallConvention convention, const char* instruction_set);

#endif  // FOOTFALL_TESTS_PLAY_H_
