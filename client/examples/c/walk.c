// Walks a creature up a ramp, and prints its steps. Usage: walk CREATURE_FILE
#include <stdio.h>
#include <stdlib.h>

#include "footfall.h"

static void check(FootfallStatus status) {
  if (status == FOOTFALL_OK) return;
  fprintf(stderr, "%s\n", footfall_last_error());
  exit(EXIT_FAILURE);
}

int main(int argc, char** argv) {
  static char bytes[128 << 20];
  FILE* file = argc == 2 ? fopen(argv[1], "rb") : NULL;
  if (file == NULL) return fprintf(stderr, "usage: walk CREATURE_FILE\n"), EXIT_FAILURE;
  const size_t byte_count = fread(bytes, 1, sizeof bytes, file);
  fclose(file);

  FootfallSpawn spawn = footfall_default_spawn();
  spawn.creature = 1;
  FootfallWorld world;
  check(footfall_rig_load(bytes, byte_count, FOOTFALL_CONVENTION_GLTF, &spawn.rig));
  check(footfall_world_create(NULL, &world));
  check(footfall_world_spawn(world, &spawn));

  FootfallTick tick = footfall_default_tick();
  FootfallTransform pose[FOOTFALL_MAX_JOINTS];
  for (int frame = 0; frame < 300; ++frame) {
    const FootfallRoot root = {.position_m = {0, frame / 600.0, frame / 60.0}};
    check(footfall_creature_set_root(world, 1, &root));
    check(footfall_world_step(world, 1 / 60.0, &tick));
    check(footfall_world_copy_pose(world, 1, pose, FOOTFALL_MAX_JOINTS));  // Draw it at `root`.

    for (int i = 0; i < tick.event_count; ++i) {
      const FootfallEvent* step = &tick.events[i];
      if (step->type != FOOTFALL_EVENT_PLANT) continue;
      printf("leg %d at %.3f %.3f\n", step->leg, step->position_m.y, step->position_m.z);
    }
    for (int i = 0; i < tick.probe_count; ++i) {  // A game sweeps a sphere through its own world.
      const FootfallProbe* probe = &tick.probes[i];
      if (probe->direction.y > -0.9f) continue;
      FootfallSample hit = footfall_sample_for(probe);
      hit.contact = FOOTFALL_CONTACT_HIT;
      hit.point_m = (FootfallPoint){probe->origin_m.x, probe->origin_m.z / 10, probe->origin_m.z};
      hit.normal = (FootfallVec3){0, 1, -0.1f};
      check(footfall_world_add_samples(world, &hit, 1));
    }
  }
  check(footfall_world_destroy(world));
  check(footfall_rig_destroy(spawn.rig));
}
