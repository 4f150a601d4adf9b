// Linked into walk.c with --wrap: after each tick, it writes the world's hash and the pose's bytes.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "footfall.h"

FootfallStatus __real_footfall_world_copy_pose(FootfallWorld world, uint64_t creature,
                                               FootfallTransform* local, int32_t capacity);

FootfallStatus __wrap_footfall_world_copy_pose(FootfallWorld world, uint64_t creature,
                                               FootfallTransform* local, int32_t capacity) {
  memset(local, 0, capacity * sizeof *local);
  const FootfallStatus status = __real_footfall_world_copy_pose(world, creature, local, capacity);
  uint64_t hash = 0;
  footfall_world_hash(world, &hash);
  fprintf(stderr, "%016" PRIX64 " ", hash);
  for (const FootfallTransform* joint = local; joint < local + capacity && joint->scale.x != 0;
       ++joint) {
    for (size_t i = 0; i < sizeof *joint; ++i) fprintf(stderr, "%02X", ((const uint8_t*)joint)[i]);
  }
  fputc('\n', stderr);
  return status;
}
