// Prints the nanoseconds that a tick takes for each creature: roots in, a step on hosted ground,
// and poses out. It is the best of several runs of a second's ticks.
// Usage: tick_time CREATURE_FILE CREATURES INSTRUCTION_SET
#define _POSIX_C_SOURCE 199309L

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "support.h"

enum { kMostCreatures = 4096, kTicks = 60 };

static double now_ns(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return 1e9 * (double)now.tv_sec + (double)now.tv_nsec;
}

static FootfallRoot root_of(int index, int tick) {
  const int row = index / 64;
  const double z = row - 50 + (1 + 0.5 * noise(index, 0)) * tick / kTicks;
  return (FootfallRoot){.position_m = {-3 - 0.9 * (index % 64), 0, z}};
}

static double time_ticks(FootfallWorld world, int count, int first_tick,
                         FootfallTransform* joints) {
  static uint64_t ids[kMostCreatures];
  static FootfallRoot roots[kMostCreatures];
  double total_ns = 0;
  for (int i = first_tick; i < first_tick + kTicks; ++i) {
    for (int c = 0; c < count; ++c) ids[c] = c + 1, roots[c] = root_of(c, i);
    FootfallTick tick = footfall_default_tick();
    const double start_ns = now_ns();
    CHECK(footfall_world_set_roots(world, ids, roots, count));
    CHECK(footfall_world_step(world, 1.0 / kTicks, &tick));
    CHECK(footfall_world_copy_poses(world, joints, tick.joint_count));
    total_ns += now_ns() - start_ns;
  }
  return total_ns / kTicks / count;
}

int main(int argc, char** argv) {
  const int count = argc == 4 ? atoi(argv[2]) : 0;
  if (count < 1 || count > kMostCreatures) fail("usage", "tick_time FILE 1..4096 INSTRUCTION_SET");
  FootfallWorldDef def = footfall_default_world_def();
  def.instruction_set = argv[3];
  FootfallWorld world = NULL;
  CHECK(footfall_world_create(&def, &world));
  CHECK(footfall_world_set_ground(world, make_ground(def.convention)));
  FootfallSpawn spawn = footfall_default_spawn();
  spawn.rig = load_rig(argv[1], def.convention);
  for (int c = 0; c < count; ++c) {
    spawn.creature = c + 1;
    spawn.root = root_of(c, 0);
    CHECK(footfall_world_spawn(world, &spawn));
  }
  FootfallTransform* const joints = calloc(count * info_of(spawn.rig).joint_count, sizeof *joints);
  double best_ns = time_ticks(world, count, 0, joints);
  const int runs = count < 256 ? 60 : 8;  // A JIT optimises only what has run for a while.
  for (int run = 1; run < runs; ++run) {
    const double ns = time_ticks(world, count, run * kTicks, joints);
    if (ns < best_ns) best_ns = ns;
  }
  free(joints);
  printf("%.0f\n", best_ns);
  return 0;
}
