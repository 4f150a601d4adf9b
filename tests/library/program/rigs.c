#include "rigs.h"

#include <stdio.h>

#include "support.h"

enum { kMostJoints = 96, kCorners = 8 };

typedef struct Sketch {
  int seed;
  FootfallConvention convention;
  int count;
  FootfallJoint joints[kMostJoints];
  char names[kMostJoints][32];
  FootfallVec3 places[kMostJoints];  // In the mesh's space.
} Sketch;

// Each joint is a step from the last, along glTF's axes. Knees bend to and fro. Gives the last.
static int add_chain(Sketch* sketch, int parent, const char* name, int count, FootfallVec3 step,
                     float bend) {
  for (int link = 0; link < count; ++link) {
    const int index = sketch->count++;
    const float skew = sketch->seed % 5 == 0 ? 0.004f * noise(sketch->seed, 100 + index) : 0;
    const FootfallVec3 shift = vector_in(sketch->convention, step.x + skew, step.y,
                                         step.z + (link % 2 == 0 ? bend : -bend));
    const FootfallVec3 from = parent < 0 ? (FootfallVec3){0} : sketch->places[parent];
    sketch->places[index] = (FootfallVec3){from.x + shift.x, from.y + shift.y, from.z + shift.z};
    snprintf(sketch->names[index], sizeof *sketch->names, "%s_%d",
             sketch->seed % 7 < 3 ? "bone" : name, index);
    FootfallJoint* const joint = &sketch->joints[index];
    *joint = footfall_default_joint();
    joint->name = sketch->names[index];
    joint->parent = parent;
    joint->rest_local.translation = shift;
    parent = index;
  }
  return parent;
}

static void add_legs(Sketch* sketch, int girdle, float height, float sprawl) {
  const int bones = 2 + sketch->seed / 4 % 2;
  for (int side = -1; side <= 1; side += 2) {
    const FootfallVec3 down = {(float)side * sprawl, -height / (float)bones, 0};
    const int hip = add_chain(sketch, girdle, "hip", 1, (FootfallVec3){0.1f * (float)side}, 0);
    const int foot = add_chain(sketch, hip, "leg", bones, down, 0.05f);
    add_chain(sketch, foot, "toe", 1, (FootfallVec3){0, -0.04f, 0.1f}, 0);
  }
}

static void draw(Sketch* sketch) {
  const int pairs = 1 + sketch->seed % 4;
  const float height = 0.7f + 0.25f * noise(sketch->seed, 0);
  const float length = 0.2f + 0.08f * noise(sketch->seed, 1);
  const FootfallVec3 along = pairs == 1 ? (FootfallVec3){0, length, 0.01f}  //
                                        : (FootfallVec3){0, 0, length};
  const int root = add_chain(sketch, -1, "root", 1, (FootfallVec3){0}, 0);
  const int hips = add_chain(sketch, root, "hips", 1, (FootfallVec3){0, height + 0.04f, 0}, 0);
  int chest = hips;
  for (int pair = 0; pair < pairs; ++pair) {
    add_legs(sketch, chest, height, pairs > 2 ? 0.2f : 0);
    if (pair == 0 || pair + 1 < pairs) chest = add_chain(sketch, chest, "spine", 2, along, 0);
  }
  const int head = add_chain(sketch, chest, "neck", 2, (FootfallVec3){0, 0.1f, 0.05f}, 0);
  add_chain(sketch, head, "nose", 1, (FootfallVec3){0, 0, 0.12f}, 0);
  for (int side = -1; side <= 1; side += 2) {
    add_chain(sketch, head, "ear", 2, (FootfallVec3){0.03f * (float)side, 0.05f, 0}, 0);
    if (pairs == 1) add_chain(sketch, chest, "arm", 4, (FootfallVec3){0.2f * (float)side}, 0.01f);
  }
  if (pairs > 1) add_chain(sketch, hips, "tail", 4, (FootfallVec3){0, 0.02f, -0.1f}, 0);
  // Some are turned about an odd axis, which auto-rigging finds from the spread of the joints.
  if (sketch->seed % 11 > 5) {
    sketch->joints[root].rest_local.rotation =
        rotation_of(noise(sketch->seed, 2), noise(sketch->seed, 3), noise(sketch->seed, 4));
  }
}

// A lumpy box about each joint, which partly follows the parent.
static FootfallSkin make_skin(const Sketch* sketch) {
  static FootfallVec3 positions[kMostJoints * kCorners];
  static uint16_t slots[kMostJoints * kCorners][4];
  static float weights[kMostJoints * kCorners][4];
  static int32_t joints[kMostJoints];
  static FootfallMatrix binds[kMostJoints];
  int count = 0;
  for (int j = 0; j < sketch->count; ++j) {
    const FootfallVec3 at = sketch->places[j];
    joints[j] = j;
    binds[j] = (FootfallMatrix){{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -at.x, -at.y, -at.z, 1}};
    for (int corner = 0; j > 0 && corner < kCorners; ++corner, ++count) {
      const float size = metre_in(sketch->convention) * (0.04f + 0.005f * noise(j, corner));
      positions[count] = (FootfallVec3){at.x + (corner & 1 ? size : -size),  //
                                        at.y + (corner & 2 ? size : -size),  //
                                        at.z + (corner & 4 ? size : -size)};
      slots[count][0] = (uint16_t)j;
      slots[count][1] = (uint16_t)sketch->joints[j].parent;
      weights[count][0] = 0.8f;
      weights[count][1] = 0.2f;
    }
  }
  return (FootfallSkin){sizeof(FootfallSkin), count,  positions, slots[0],
                        weights[0],           joints, binds,     sketch->count};
}

// With a chain for FABRIK, and a number that only a careful parser rounds rightly.
static const char* make_spec(const Sketch* sketch) {
  static char json[512];
  const int last = sketch->count - 1;
  snprintf(json, sizeof json,
           "{\"version\": 1, \"gait\": {\"lift\": 1.00000005960464478},"
           " \"stepping\": {\"mode\": \"STEPPING_MODE_REACTIVE\"},"
           " \"reaches\": [{\"name\": \"chain\", \"joints\": [\"%s\", \"%s\", \"%s\"]}]}",
           sketch->names[last - 2], sketch->names[last - 1], sketch->names[last]);
  return json;
}

FootfallRig invent_rig(int seed, FootfallConvention convention) {
  static Sketch sketch;
  sketch = (Sketch){.seed = seed, .convention = convention};
  draw(&sketch);
  const FootfallSkin skin = make_skin(&sketch);
  FootfallRigDef def = footfall_default_rig_def();
  def.convention = convention;
  def.joints = sketch.joints;
  def.joint_count = sketch.count;
  def.skins = &skin;
  def.skin_count = seed / 8 % 2;
  def.spec_json = seed % 13 == 0 ? make_spec(&sketch) : NULL;
  FootfallRig rig = NULL;
  CHECK(footfall_rig_create(&def, &rig));
  return rig;
}

uint64_t hash_rig(FootfallRig rig) {
  const FootfallRigInfo info = info_of(rig);
  uint64_t hash = info.id;
  mix_text(&hash, info.spec_json);
  MIX_FIELDS(&hash, info, leg_count, leg_length);
  for (int i = 0; i < info.leg_count; ++i) {
    FootfallLeg leg = footfall_default_leg();
    CHECK(footfall_rig_get_leg(rig, i, &leg));
    MIX_FIELDS(&hash, leg, foot_joint, half_width);
  }
  for (int i = 0; i < info.control_count; ++i) {
    FootfallControlInfo control = footfall_default_control_info();
    CHECK(footfall_rig_get_control(rig, i, &control));
    MIX_FIELDS(&hash, control, rest_position, turns);
  }
  for (int i = 0; i < info.hitbox_count; ++i) {
    FootfallHitbox hitbox = footfall_default_hitbox();
    CHECK(footfall_rig_get_hitbox(rig, i, &hitbox));
    MIX_FIELDS(&hash, hitbox, joint, radius);
  }
  for (int i = 0; i < info.doubt_count; ++i) {
    const char* doubt = NULL;
    CHECK(footfall_rig_get_doubt(rig, i, &doubt));
    mix_text(&hash, doubt);
  }
  for (int i = 0; i < info.clip_count; ++i) {
    FootfallClip clip = NULL;
    FootfallClipInfo clip_info = footfall_default_clip_info();
    CHECK(footfall_rig_get_clip(rig, i, &clip));
    CHECK(footfall_clip_get_info(clip, &clip_info));
    MIX_FIELDS(&hash, clip_info, duration_s, id);
    MIX(&hash, clip_info.speed);
    CHECK(footfall_clip_destroy(clip));
  }
  return hash;
}
