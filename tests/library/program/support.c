#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void fail(const char* what, const char* why) {
  fprintf(stderr, "%s: %s\n", what, why);
  exit(EXIT_FAILURE);
}

void check_status(FootfallStatus status, const char* call) {
  if (status != FOOTFALL_OK) fail(call, footfall_last_error());
}

// FNV-1a.
void mix_bytes(uint64_t* hash, const void* bytes, size_t count) {
  const unsigned char* const next = bytes;
  for (size_t i = 0; i < count; ++i) *hash = (*hash ^ next[i]) * 0x100000001b3;
}

void mix_text(uint64_t* hash, const char* text) { mix_bytes(hash, text, strlen(text) + 1); }

float noise(int seed, int index) {
  const int32_t words[] = {seed, index, seed, index};
  uint64_t hash = 0xcbf29ce484222325;
  MIX(&hash, words);
  return (float)(hash >> 40) / (1 << 23) - 1;
}

double wave(double x) {
  const double phase = x - 4 * (int)(x / 4);
  return phase < 1 ? phase : phase < 3 ? 2 - phase : phase - 4;
}

// A stereographic projection, which needs no square root.
FootfallQuat rotation_of(float x, float y, float z) {
  const float sum = 1 + x * x + y * y + z * z;
  return (FootfallQuat){2 * x / sum, 2 * y / sum, 2 * z / sum, (2 - sum) / sum};
}

FootfallPoint point_in(FootfallConvention convention, double x, double y, double z) {
  if (convention == FOOTFALL_CONVENTION_UNREAL) return (FootfallPoint){100 * z, -100 * x, 100 * y};
  return (FootfallPoint){convention == FOOTFALL_CONVENTION_UNITY ? -x : x, y, z};
}

FootfallVec3 vector_in(FootfallConvention convention, double x, double y, double z) {
  const FootfallPoint point = point_in(convention, x, y, z);
  return (FootfallVec3){(float)point.x, (float)point.y, (float)point.z};
}

float metre_in(FootfallConvention convention) {
  return convention == FOOTFALL_CONVENTION_UNREAL ? 100 : 1;
}

FootfallRig load_rig(const char* path, FootfallConvention convention) {
  FILE* const file = fopen(path, "rb");
  if (file == NULL) fail(path, "cannot be opened");
  fseek(file, 0, SEEK_END);
  const size_t byte_count = (size_t)ftell(file);
  void* const bytes = malloc(byte_count);
  rewind(file);
  if (bytes == NULL || fread(bytes, 1, byte_count, file) != byte_count)
    fail(path, "cannot be read");
  FootfallRig rig = NULL;
  CHECK(footfall_rig_load(bytes, byte_count, convention, &rig));
  free(bytes);
  fclose(file);
  return rig;
}

FootfallRigInfo info_of(FootfallRig rig) {
  FootfallRigInfo info = footfall_default_rig_info();
  CHECK(footfall_rig_get_info(rig, &info));
  return info;
}

enum { kSide = 128, kStairs = 8, kQuads = 2 * kStairs + 1 };

static FootfallHeightfield make_bumps(FootfallConvention convention) {
  static float heights[kSide * kSide];
  const float metre = metre_in(convention);
  for (int i = 0; i < COUNT(heights); ++i) heights[i] = 0.06f * metre * noise(0, i);
  FootfallHeightfield bumps = footfall_default_heightfield();
  const double corner = -0.5 * kSide * metre;
  bumps.origin_m = convention == FOOTFALL_CONVENTION_UNREAL ? (FootfallPoint){corner, corner, 0}
                                                            : (FootfallPoint){corner, 0, corner};
  bumps.cell_m = metre;
  bumps.columns = bumps.rows = kSide;
  bumps.heights_m = heights;
  return bumps;
}

static FootfallMesh make_stairs_and_wall(FootfallConvention convention) {
  static FootfallVec3 vertices[4 * kQuads];
  static uint32_t indices[6 * kQuads];
  static uint32_t surfaces[2 * kQuads];
  for (int quad = 0; quad < kQuads; ++quad) {
    for (int corner = 0; corner < 4; ++corner) {
      const int side = corner % 2;
      const int far = corner / 2;
      const int risers = (quad + far + 1) / 2;
      const int treads = (quad + far) / 2;
      vertices[4 * quad + corner] =
          quad < 2 * kStairs ? vector_in(convention, 4 * side - 2, 0.12 * risers, 1 + 0.35 * treads)
                             : vector_in(convention, 10 + 40 * side, 4 * far - 1, 4);
    }
    const uint32_t corners[] = {0, 1, 2, 1, 3, 2};
    for (int i = 0; i < 6; ++i) indices[6 * quad + i] = 4 * quad + corners[i];
    surfaces[2 * quad] = surfaces[2 * quad + 1] = quad;
  }
  FootfallMesh mesh = footfall_default_mesh();
  mesh.vertices_m = vertices;
  mesh.vertex_count = COUNT(vertices);
  mesh.indices = indices;
  mesh.surfaces = surfaces;
  mesh.triangle_count = COUNT(surfaces);
  return mesh;
}

FootfallGround make_ground(FootfallConvention convention) {
  const FootfallHeightfield bumps = make_bumps(convention);
  const FootfallMesh mesh = make_stairs_and_wall(convention);
  const FootfallGroundDef def = {sizeof def, convention, &bumps, 1, &mesh, 1};
  FootfallGround ground = NULL;
  CHECK(footfall_ground_create(&def, &ground));
  return ground;
}

FootfallRoot root_on(FootfallGround ground, FootfallConvention convention, double x, double z) {
  FootfallProbe probe = footfall_default_probe();
  probe.origin_m = point_in(convention, x, 2, z);
  probe.direction = vector_in(convention, 0, -1.0 / metre_in(convention), 0);
  probe.length_m = 4 * metre_in(convention);
  FootfallSample sample = footfall_default_sample();
  CHECK(footfall_ground_cast(ground, &probe, &sample));
  if (sample.contact != FOOTFALL_CONTACT_HIT) fail("root_on", "there is no ground");
  return (FootfallRoot){.position_m = sample.point_m};
}
