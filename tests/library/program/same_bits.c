// Prints hashes of all that the C library works out, which must be the same on every platform. The
// first line names the instruction sets, which it has found to agree.
// Usage: same_bits CREATURE_FILE...
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "play.h"
#include "rigs.h"
#include "support.h"

enum { kInventedRigs = 120, kConventions = 3 };

static const char* sets[] = {"AVX-512", "AVX2", "SSE4", "NEON", "SIMD128", "scalar"};
static int set_count;
static uint64_t event_types;
static uint64_t hit_count;

static void keep_supported_sets(void) {
  printf("sets");
  for (int i = 0; i < COUNT(sets); ++i) {
    FootfallWorldDef def = footfall_default_world_def();
    FootfallWorld world = NULL;
    def.instruction_set = sets[i];
    if (footfall_world_create(&def, &world) != FOOTFALL_OK) continue;
    CHECK(footfall_world_destroy(world));
    printf(" %s", sets[i]);
    sets[set_count++] = sets[i];
  }
  printf("\n");
}

static void print_hash(const char* name, FootfallConvention convention, const char* part,
                       uint64_t hash) {
  printf("%s %d %s %016" PRIx64 "\n", name, (int)convention, part, hash);
}

static void print_scene(const char* name, FootfallRig rig, FootfallConvention convention) {
  const Hashes hashes = play(rig, convention, sets[0]);
  static int scene_count;
  const bool with_every_set = scene_count++ % 3 == 0;  // All would take minutes in an emulator.
  for (int i = 1; with_every_set && i < set_count; ++i) {
    const Hashes other = play(rig, convention, sets[i]);
    if (memcmp(&other, &hashes, sizeof hashes) != 0) fail(name, "instruction sets differ");
  }
  print_hash(name, convention, "poses", hashes.poses);
  print_hash(name, convention, "events", hashes.events);
  print_hash(name, convention, "probes", hashes.probes);
  print_hash(name, convention, "state", hashes.state);
  print_hash(name, convention, "hits", hashes.hits);
  print_hash(name, convention, "codec", hashes.codec);
  print_hash(name, convention, "prediction", hashes.prediction);
  print_hash(name, convention, "binding", hashes.binding);
  event_types |= hashes.event_types;
  hit_count += hashes.hit_count;
}

static void print_and_destroy(const char* name, FootfallRig rig, FootfallConvention convention,
                              bool with_scene) {
  print_hash(name, convention, "rig", hash_rig(rig));
  if (with_scene && info_of(rig).leg_count > 0) print_scene(name, rig, convention);
  CHECK(footfall_rig_destroy(rig));
}

int main(int argc, char** argv) {
  keep_supported_sets();
  for (int file = 1; file < argc; ++file) {
    for (FootfallConvention convention = 0; convention < kConventions; ++convention) {
      print_and_destroy(argv[file], load_rig(argv[file], convention), convention,
                        convention == file % kConventions);
    }
  }
  for (int seed = 0; seed < kInventedRigs; ++seed) {
    char name[32];
    snprintf(name, sizeof name, "invented-%d", seed);
    const FootfallConvention convention = seed / 2 % kConventions;
    print_and_destroy(name, invent_rig(seed, convention), convention, seed % 39 == 0);
  }
  // Hashes that agree show little if nothing happened.
  for (int type = 0; type <= FOOTFALL_EVENT_ACTION_END; ++type) {
    if ((event_types >> type & 1) != 0) continue;
    fprintf(stderr, "no scene gave an event of type %d\n", type);
    return 1;
  }
  if (hit_count == 0) fail("hit tests", "no cast hit a creature");
  return 0;
}
