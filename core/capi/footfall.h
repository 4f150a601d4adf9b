// Footfall's C library: legged skeletons that move with no clips. C99.
//
// The usual way is to load a rig, create a world and spawn a creature. In each tick, set its root,
// step the world, answer the probes and copy the pose. docs/c-library.md shows it in 60 lines.
//
// Errors.   A call that fails changes nothing, and footfall_last_error names the field at fault.
// Structs.  Start each from its footfall_default_ function, which sets `size`. Structs only ever
//           grow at their ends, so a program keeps working with a later library.
// Memory.   The library copies what it is given. A pointer that it gives out lasts as long as its
//           comment says. Text is UTF-8, and ends with a zero.
// Handles.  Destroy each that you get. A world keeps what it still needs of a destroyed rig, clip
//           or ground. At most 65,536 may be alive at once.
// Threads.  Any number of threads may make the calls that are marked "Reads only" on one handle,
//           while none makes another call on it. Rigs, clips, bindings and grounds never change.
// Units.    Lengths and axes are those of a FootfallConvention. In Unreal's, `_m` is centimetres.
#ifndef FOOTFALL_H_
#define FOOTFALL_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Define FOOTFALL_STATIC to link the static library.
#if defined(FOOTFALL_STATIC)
#define FOOTFALL_API
#elif defined(_WIN32)
#define FOOTFALL_API __declspec(dllimport)
#elif defined(__GNUC__)
#define FOOTFALL_API __attribute__((visibility("default")))
#else
#define FOOTFALL_API
#endif

#ifdef __cplusplus
extern "C" {
#define FOOTFALL_DEFAULTS(Type) \
  Type value = {};              \
  value.size = sizeof(Type)
#else
#define FOOTFALL_DEFAULTS(Type) Type value = {.size = sizeof(Type)}
#endif

// ---- Errors and versions ------------------------------------------------------------------------

typedef int32_t FootfallStatus;
enum {
  FOOTFALL_OK = 0,
  FOOTFALL_INVALID_ARGUMENT = 1,  // A null, a number out of range, or a name that nothing has.
  FOOTFALL_INVALID_HANDLE = 2,    // Null, destroyed, or of another kind.
  FOOTFALL_SHORT_BUFFER = 3,
  FOOTFALL_NOT_FOUND = 4,
  FOOTFALL_ALREADY_EXISTS = 5,
  FOOTFALL_OUT_OF_RANGE = 6,  // A time that is no longer held.
  FOOTFALL_WRONG_STATE = 7,   // Something else must come first, or a later release wrote the data.
  FOOTFALL_DAMAGED = 8,
  FOOTFALL_LIMIT = 9,
  FOOTFALL_OUT_OF_MEMORY = 10,  // After this from a step, the world can only be destroyed.
  FOOTFALL_INTERNAL = 11,
  FOOTFALL_INPUTS_REFUSED = 12  // The step was taken, but without the inputs in its `failures`.
};

// Of this thread's last call that did not give FOOTFALL_OK. It lasts until the next such call.
FOOTFALL_API const char* footfall_last_error(void);

// Such as "0.1.0".
FOOTFALL_API const char* footfall_version(void);

// Libraries and servers with the same number give the same bits for the same inputs.
FOOTFALL_API uint32_t footfall_simulation_version(void);

// ---- Handles and geometry -----------------------------------------------------------------------

typedef struct FootfallRigHandle* FootfallRig;
typedef struct FootfallClipHandle* FootfallClip;
typedef struct FootfallBindingHandle* FootfallBinding;
typedef struct FootfallCyclesHandle* FootfallCycles;
typedef struct FootfallGroundHandle* FootfallGround;
typedef struct FootfallWorldHandle* FootfallWorld;
typedef struct FootfallReplicatorHandle* FootfallReplicator;
typedef struct FootfallEncoderHandle* FootfallEncoder;
typedef struct FootfallDecoderHandle* FootfallDecoder;

typedef int32_t FootfallConvention;
enum {
  FOOTFALL_CONVENTION_GLTF = 0,    // Metres. +Y is up, +Z forward and +X left. Godot, three.js.
  FOOTFALL_CONVENTION_UNREAL = 1,  // Centimetres. +Z is up, +X forward and +Y right.
  FOOTFALL_CONVENTION_UNITY = 2    // Metres. +Y is up, +Z forward and +X right.
};

typedef struct FootfallVec3 {
  float x, y, z;
} FootfallVec3;

// A place in the world or on a platform. Floats would be 8 mm apart at 100 km.
typedef struct FootfallPoint {
  double x, y, z;
} FootfallPoint;

typedef struct FootfallQuat {
  float x, y, z, w;
} FootfallQuat;

// Scales, then rotates, then translates.
typedef struct FootfallTransform {
  FootfallQuat rotation;
  FootfallVec3 translation;
  FootfallVec3 scale;
} FootfallTransform;

// Column by column, with the translation in 12, 13 and 14.
typedef struct FootfallMatrix {
  float m[16];
} FootfallMatrix;

// The point on the ground under a creature, and the way that it faces.
typedef struct FootfallRoot {
  FootfallPoint position_m;  // Local to `platform`, as the yaw is.
  float yaw_rad;             // About the up axis. At zero the creature faces forward.
  uint32_t platform;         // Zero for the world.
  FootfallQuat tilt;  // Turns the whole root after its yaw, as on a wall. All zeros is upright too.
} FootfallRoot;

// ---- Rigs ---------------------------------------------------------------------------------------

enum { FOOTFALL_MAX_JOINTS = 512 };

typedef struct FootfallJoint {
  uint32_t size;
  int32_t parent;  // An index, before or after this one, or -1.
  const char* name;
  FootfallTransform rest_local;
  // The outermost points of the skin that mostly follows this joint, in its own space. Soles and
  // hitboxes are fitted to them. Up to 320, or none.
  const FootfallVec3* skin_local;
  const float* skin_give;  // For each point, the weight of joints above or beside this. Or null.
  int32_t skin_count;
} FootfallJoint;

static inline FootfallJoint footfall_default_joint(void) {
  FOOTFALL_DEFAULTS(FootfallJoint);
  value.parent = -1;
  value.rest_local.rotation.w = 1;
  value.rest_local.scale.x = value.rest_local.scale.y = value.rest_local.scale.z = 1;
  return value;
}

// A skinned mesh, as a renderer has it. Only its skin points are kept.
typedef struct FootfallSkin {
  uint32_t size;
  int32_t vertex_count;
  const FootfallVec3* positions;
  const uint16_t* slots;  // Four for each vertex, into `joints` and `inverse_binds`.
  const float* weights;   // Four for each vertex.
  const int32_t* joints;
  const FootfallMatrix* inverse_binds;  // From the mesh's space into each of those joints'.
  int32_t slot_count;
} FootfallSkin;

static inline FootfallSkin footfall_default_skin(void) {
  FOOTFALL_DEFAULTS(FootfallSkin);
  return value;
}

typedef struct FootfallRigDef {
  uint32_t size;
  FootfallConvention convention;
  const FootfallJoint* joints;  // In any order and with any names and axes.
  int32_t joint_count;
  const FootfallSkin* skins;  // With any, the joints' skin points are measured from these.
  int32_t skin_count;
  const char* spec_json;  // What to take as given. Auto-rigging finds the rest. Or null.
} FootfallRigDef;

static inline FootfallRigDef footfall_default_rig_def(void) {
  FOOTFALL_DEFAULTS(FootfallRigDef);
  return value;
}

FOOTFALL_API FootfallStatus footfall_rig_create(const FootfallRigDef* def, FootfallRig* rig);

// From the bytes of a creature file, which `footfall pack` writes.
FOOTFALL_API FootfallStatus footfall_rig_load(const void* bytes, size_t byte_count,
                                              FootfallConvention convention, FootfallRig* rig);

// As with every handle, destroying null does nothing.
FOOTFALL_API FootfallStatus footfall_rig_destroy(FootfallRig rig);

// A rig's lengths are in its skeleton's units. Its texts and lists last as long as it does.
typedef struct FootfallRigInfo {
  uint32_t size;
  int32_t joint_count;
  uint64_t id;            // A server gives the same rig the same id.
  const char* spec_json;  // With every field filled in.
  int32_t leg_count;
  int32_t doubt_count;
  int32_t control_count;
  int32_t channel_count;
  int32_t hitbox_count;
  int32_t clip_count;  // Of its creature file.
  float height;
  float leg_length;
  // Stands the skeleton's own space on the root, upright and facing forward. Poses include it.
  FootfallTransform to_root;
} FootfallRigInfo;

static inline FootfallRigInfo footfall_default_rig_info(void) {
  FOOTFALL_DEFAULTS(FootfallRigInfo);
  return value;
}

// The points outline its sole, in the root's frame with the rig at rest.
typedef struct FootfallLeg {
  uint32_t size;
  int32_t joint_count;
  const int32_t* joints;  // From the hip to the foot.
  int32_t foot_joint;     // The one that carries the sole.
  FootfallVec3 heel;
  FootfallVec3 ball;
  FootfallVec3 toe;
  float half_width;
} FootfallLeg;

static inline FootfallLeg footfall_default_leg(void) {
  FOOTFALL_DEFAULTS(FootfallLeg);
  return value;
}

typedef struct FootfallControlInfo {
  uint32_t size;
  int32_t joint;  // On which it rides while nobody holds it, or -1.
  const char* name;
  FootfallVec3 rest_position;  // In the root's frame.
  bool moves;                  // Whether it takes a position,
  bool turns;                  // and a rotation.
} FootfallControlInfo;

static inline FootfallControlInfo footfall_default_control_info(void) {
  FOOTFALL_DEFAULTS(FootfallControlInfo);
  return value;
}

typedef struct FootfallChannelInfo {
  uint32_t size;
  bool is_switch;  // It takes only 0 and 1.
  const char* name;
  float min;
  float max;
} FootfallChannelInfo;

static inline FootfallChannelInfo footfall_default_channel_info(void) {
  FOOTFALL_DEFAULTS(FootfallChannelInfo);
  return value;
}

// A capsule in its joint's own space.
typedef struct FootfallHitbox {
  uint32_t size;
  int32_t joint;
  FootfallVec3 start;
  FootfallVec3 end;
  float radius;
} FootfallHitbox;

static inline FootfallHitbox footfall_default_hitbox(void) {
  FOOTFALL_DEFAULTS(FootfallHitbox);
  return value;
}

FOOTFALL_API FootfallStatus footfall_rig_get_info(FootfallRig rig, FootfallRigInfo* info);
FOOTFALL_API FootfallStatus footfall_rig_get_joint(FootfallRig rig, int32_t index,
                                                   FootfallJoint* joint);
FOOTFALL_API FootfallStatus footfall_rig_get_leg(FootfallRig rig, int32_t index, FootfallLeg* leg);
FOOTFALL_API FootfallStatus footfall_rig_get_control(FootfallRig rig, int32_t index,
                                                     FootfallControlInfo* control);
FOOTFALL_API FootfallStatus footfall_rig_get_channel(FootfallRig rig, int32_t index,
                                                     FootfallChannelInfo* channel);
FOOTFALL_API FootfallStatus footfall_rig_get_hitbox(FootfallRig rig, int32_t index,
                                                    FootfallHitbox* hitbox);

// What auto-rigging was not sure of, in words for the user.
FOOTFALL_API FootfallStatus footfall_rig_get_doubt(FootfallRig rig, int32_t index,
                                                   const char** doubt);

// Turns a pose's local transforms into each joint's transform to the root, before the creature's
// scale. Both lists have `joint_count` items.
FOOTFALL_API FootfallStatus footfall_rig_local_to_model(FootfallRig rig,
                                                        const FootfallTransform* local,
                                                        FootfallMatrix* model, int32_t joint_count);

// ---- Clips --------------------------------------------------------------------------------------

// Local transforms, joined by straight lines. Times rise strictly. What has no key stays at rest.
typedef struct FootfallTrack {
  uint32_t size;
  const char* joint;
  const float* rotation_times_s;
  const FootfallQuat* rotations;
  int32_t rotation_count;
  const float* translation_times_s;
  const FootfallVec3* translations;
  int32_t translation_count;
} FootfallTrack;

static inline FootfallTrack footfall_default_track(void) {
  FOOTFALL_DEFAULTS(FootfallTrack);
  return value;
}

typedef struct FootfallMarker {
  const char* name;
  float time_s;
} FootfallMarker;

typedef struct FootfallClipDef {
  uint32_t size;
  float duration_s;  // Zero for the time of the last key.
  const char* name;
  const FootfallTrack* tracks;
  int32_t track_count;
  const FootfallMarker* markers;
  int32_t marker_count;
} FootfallClipDef;

static inline FootfallClipDef footfall_default_clip_def(void) {
  FOOTFALL_DEFAULTS(FootfallClipDef);
  return value;
}

// Its texts and lists last as long as the clip's handle.
typedef struct FootfallClipInfo {
  uint32_t size;
  float duration_s;
  uint64_t id;
  const char* name;
  const FootfallMarker* markers;
  int32_t marker_count;
  float speed;  // At which its feet do not slide, in the skeleton's units each second.
} FootfallClipInfo;

static inline FootfallClipInfo footfall_default_clip_info(void) {
  FOOTFALL_DEFAULTS(FootfallClipInfo);
  return value;
}

// The keys are in the rig's convention. A joint that they move, and the rig only turns, must be in
// the spec's `layers.translating_joints`.
FOOTFALL_API FootfallStatus footfall_clip_create(FootfallRig rig, const FootfallClipDef* def,
                                                 FootfallClip* clip);

// Each gives a new handle to a clip of the rig's creature file.
FOOTFALL_API FootfallStatus footfall_rig_get_clip(FootfallRig rig, int32_t index,
                                                  FootfallClip* clip);
FOOTFALL_API FootfallStatus footfall_rig_find_clip(FootfallRig rig, const char* name,
                                                   FootfallClip* clip);

FOOTFALL_API FootfallStatus footfall_clip_get_info(FootfallClip clip, FootfallClipInfo* info);
FOOTFALL_API FootfallStatus footfall_clip_destroy(FootfallClip clip);

// ---- Cycles -------------------------------------------------------------------------------------

typedef struct FootfallFootMarker {
  int32_t leg;
  int32_t plants;  // Otherwise it lifts.
  float time_s;
} FootfallFootMarker;

// A seamless loop on the spot, which starts in the middle of the hindmost left foot's stance. Its
// name and its markers last as long as the handle.
typedef struct FootfallCycleInfo {
  uint32_t size;
  float duration_s;
  const char* name;
  const FootfallFootMarker* markers;
  int32_t marker_count;
  int32_t frame_count;        // They are evenly spaced, and the last is the first again.
  FootfallVec3 velocity_mps;  // Its feet hold under a root that moves so, in its own frame,
  float turn_radps;           // and turns so.
} FootfallCycleInfo;

static inline FootfallCycleInfo footfall_default_cycle_info(void) {
  FOOTFALL_DEFAULTS(FootfallCycleInfo);
  return value;
}

// Bakes loops of a creature at that scale, for an engine's own blend tree: "idle", each gait,
// "backward", "strafe_left", "strafe_right", "turn_left" and "turn_right". `rate_hz` is from 1 to
// 1,000, and a loop has from 16 to 2,048 steps between frames.
FOOTFALL_API FootfallStatus footfall_cycles_create(FootfallRig rig, float scale, float rate_hz,
                                                   FootfallCycles* cycles, int32_t* count);
FOOTFALL_API FootfallStatus footfall_cycles_get_info(FootfallCycles cycles, int32_t index,
                                                     FootfallCycleInfo* info);

// A local transform for each of the rig's joints, as a step gives them.
FOOTFALL_API FootfallStatus footfall_cycles_copy_pose(FootfallCycles cycles, int32_t index,
                                                      int32_t frame, FootfallTransform* local,
                                                      int32_t capacity);
FOOTFALL_API FootfallStatus footfall_cycles_destroy(FootfallCycles cycles);

// ---- Bindings -----------------------------------------------------------------------------------

// Puts a rig's poses on another import of the same model, whose joints may have other names, order,
// axes and units, and may lack leaves and wrapper nodes. They are in the rig's convention, and
// their skin points are not read.
FOOTFALL_API FootfallStatus footfall_binding_create(FootfallRig rig, const FootfallJoint* joints,
                                                    int32_t joint_count, FootfallBinding* binding);

// From a local transform for each of the rig's joints, to one for each of the other import's.
FOOTFALL_API FootfallStatus footfall_binding_apply(FootfallBinding binding,
                                                   const FootfallTransform* pose,
                                                   int32_t pose_count, FootfallTransform* bound,
                                                   int32_t capacity);

// The other import's joint for one of the rig's, or -1 if it has none.
FOOTFALL_API FootfallStatus footfall_binding_get_joint(FootfallBinding binding, int32_t rig_joint,
                                                       int32_t* joint);

FOOTFALL_API FootfallStatus footfall_binding_destroy(FootfallBinding binding);

// ---- Probes and ground --------------------------------------------------------------------------

// A sphere cast in the world's frame, with which a creature asks about the ground.
typedef struct FootfallProbe {
  uint32_t size;
  float radius_m;
  uint64_t creature;
  uint64_t id;
  FootfallPoint origin_m;
  FootfallVec3 direction;  // Of unit length.
  float length_m;
} FootfallProbe;

static inline FootfallProbe footfall_default_probe(void) {
  FOOTFALL_DEFAULTS(FootfallProbe);
  return value;
}

typedef int32_t FootfallContact;
enum {
  FOOTFALL_CONTACT_MISS = 0,
  FOOTFALL_CONTACT_HIT = 1,
  FOOTFALL_CONTACT_STARTED_INSIDE = 2  // The sphere touched the ground at its origin.
};

// The answer to a probe or, with `probe` zero, a hit that nobody asked for.
typedef struct FootfallSample {
  uint32_t size;
  FootfallContact contact;
  uint64_t creature;
  uint64_t probe;
  FootfallPoint point_m;  // On the surface. Local to `platform`, as the normal is.
  FootfallVec3 normal;    // Zero for straight up.
  uint32_t surface;       // Your own tag, which comes back in step events.
  uint32_t platform;
  // If what was hit can be pushed: its mass, your own id for it, and its velocity in the world.
  float object_mass_kg;
  uint64_t object;
  FootfallVec3 object_velocity_mps;
} FootfallSample;

static inline FootfallSample footfall_default_sample(void) {
  FOOTFALL_DEFAULTS(FootfallSample);
  return value;
}

// The start of an answer to the probe: a miss.
static inline FootfallSample footfall_sample_for(const FootfallProbe* probe) {
  FootfallSample sample = footfall_default_sample();
  sample.creature = probe->creature;
  sample.probe = probe->id;
  return sample;
}

// Heights on a square grid. It is solid below, and past its border there is nothing.
typedef struct FootfallHeightfield {
  uint32_t size;
  float cell_m;
  FootfallPoint origin_m;    // Of the first height.
  int32_t columns;           // Along +X.
  int32_t rows;              // Along the other level axis.
  const float* heights_m;    // Row by row, above the origin.
  const uint32_t* surfaces;  // One for each height, or null.
} FootfallHeightfield;

static inline FootfallHeightfield footfall_default_heightfield(void) {
  FOOTFALL_DEFAULTS(FootfallHeightfield);
  value.cell_m = 1;
  return value;
}

// Triangles of either winding.
typedef struct FootfallMesh {
  uint32_t size;
  int32_t vertex_count;
  FootfallPoint origin_m;
  const FootfallVec3* vertices_m;  // From the origin.
  const uint32_t* indices;         // Three for each triangle.
  const uint32_t* surfaces;        // One for each triangle, or null.
  int32_t triangle_count;
} FootfallMesh;

static inline FootfallMesh footfall_default_mesh(void) {
  FOOTFALL_DEFAULTS(FootfallMesh);
  return value;
}

// From 1 to 256 parts in all.
typedef struct FootfallGroundDef {
  uint32_t size;
  FootfallConvention convention;
  const FootfallHeightfield* heightfields;
  int32_t heightfield_count;
  const FootfallMesh* meshes;
  int32_t mesh_count;
} FootfallGroundDef;

static inline FootfallGroundDef footfall_default_ground_def(void) {
  FOOTFALL_DEFAULTS(FootfallGroundDef);
  return value;
}

// Ground that answers probes, for a game without physics of its own. Worlds may share it.
FOOTFALL_API FootfallStatus footfall_ground_create(const FootfallGroundDef* def,
                                                   FootfallGround* ground);
FOOTFALL_API FootfallStatus footfall_ground_cast(FootfallGround ground, const FootfallProbe* probe,
                                                 FootfallSample* sample);
FOOTFALL_API FootfallStatus footfall_ground_destroy(FootfallGround ground);

// ---- Worlds -------------------------------------------------------------------------------------

typedef void (*FootfallWork)(void* job, int32_t index);

// Calls work(job, i) once for each i below `count`, in any order and on any threads, and waits.
typedef void (*FootfallParallelFor)(void* context, int32_t count, FootfallWork work, void* job);

typedef struct FootfallWorldDef {
  uint32_t size;
  FootfallConvention convention;     // Its rigs must have the same.
  double history_s;                  // How far back hit tests reach, up to 10. Zero for none.
  FootfallParallelFor parallel_for;  // Your job system, or null to work on the calling thread.
  void* context;
  const char* instruction_set;  // Such as "SSE4", or null for the widest. All give the same bits.
  uint32_t max_probes;          // In one tick, the most urgent first. Zero for any number.
} FootfallWorldDef;

static inline FootfallWorldDef footfall_default_world_def(void) {
  FOOTFALL_DEFAULTS(FootfallWorldDef);
  return value;
}

// A null `def` means the defaults.
FOOTFALL_API FootfallStatus footfall_world_create(const FootfallWorldDef* def,
                                                  FootfallWorld* world);
FOOTFALL_API FootfallStatus footfall_world_destroy(FootfallWorld world);

// From the next step on, this ground answers the world's probes. With null, you do.
FOOTFALL_API FootfallStatus footfall_world_set_ground(FootfallWorld world, FootfallGround ground);

// ---- Inputs -------------------------------------------------------------------------------------
// These wait for the next step. It checks the values of spawns, samples and creatures' inputs, and
// lists any that it refuses. A creature's root, teleport, velocity, airborne flag, base, handovers
// and pose are taken or refused together, and each of its other inputs alone, after those.

typedef int32_t FootfallBodyMode;
enum {
  FOOTFALL_BODY_PLACED = 0,  // You give its root.
  FOOTFALL_BODY_STEERED = 1  // A physical body, which intents, impulses and collisions push.
};

typedef struct FootfallSpawn {
  uint32_t size;
  FootfallBodyMode mode;
  uint64_t creature;  // Your own id for it, which is not zero.
  FootfallRig rig;
  FootfallRoot root;
  float scale;  // One is the skeleton's own size.
} FootfallSpawn;

static inline FootfallSpawn footfall_default_spawn(void) {
  FOOTFALL_DEFAULTS(FootfallSpawn);
  value.scale = 1;
  return value;
}

// A moving frame, such as a lift. It stays where it was last set.
typedef struct FootfallPlatform {
  uint32_t size;
  uint32_t id;  // Not zero.
  FootfallPoint position_m;
  FootfallQuat rotation;
} FootfallPlatform;

static inline FootfallPlatform footfall_default_platform(void) {
  FOOTFALL_DEFAULTS(FootfallPlatform);
  value.rotation.w = 1;
  return value;
}

// Something to look at. It replaces any other of its id.
typedef struct FootfallStimulus {
  uint32_t size;
  uint32_t kind;  // Your own tag, which comes back in gaze events.
  uint64_t id;
  FootfallPoint position_m;
  float lifetime_s;  // With zero, it lasts for one tick.
  bool living;
  bool hidden;
} FootfallStimulus;

static inline FootfallStimulus footfall_default_stimulus(void) {
  FOOTFALL_DEFAULTS(FootfallStimulus);
  return value;
}

FOOTFALL_API FootfallStatus footfall_world_spawn(FootfallWorld world, const FootfallSpawn* spawn);

// Also takes back its spawn and its inputs, if those are still waiting.
FOOTFALL_API FootfallStatus footfall_world_despawn(FootfallWorld world, uint64_t creature);
FOOTFALL_API FootfallStatus footfall_world_add_samples(FootfallWorld world,
                                                       const FootfallSample* samples,
                                                       int32_t count);
FOOTFALL_API FootfallStatus footfall_world_set_platform(FootfallWorld world,
                                                        const FootfallPlatform* platform);
FOOTFALL_API FootfallStatus footfall_world_remove_platform(FootfallWorld world, uint32_t platform);
FOOTFALL_API FootfallStatus footfall_world_add_stimulus(FootfallWorld world,
                                                        const FootfallStimulus* stimulus);

// Where a placed creature is at the end of the tick. It stays there until it is set again.
FOOTFALL_API FootfallStatus footfall_creature_set_root(FootfallWorld world, uint64_t creature,
                                                       const FootfallRoot* root);

// That for many at once, for a language whose calls are dear.
FOOTFALL_API FootfallStatus footfall_world_set_roots(FootfallWorld world, const uint64_t* creatures,
                                                     const FootfallRoot* roots, int32_t count);

// Moves a creature of either mode, with no steps between.
FOOTFALL_API FootfallStatus footfall_creature_teleport(FootfallWorld world, uint64_t creature,
                                                       const FootfallRoot* root);

// For one tick, in place of the velocity that is measured from a placed creature's roots. It is in
// the axes of the root's platform.
FOOTFALL_API FootfallStatus footfall_creature_set_velocity(FootfallWorld world, uint64_t creature,
                                                           const FootfallVec3* velocity_mps);
FOOTFALL_API FootfallStatus footfall_creature_set_airborne(FootfallWorld world, uint64_t creature,
                                                           bool airborne);

// Where a steered creature wants to go. With a null yaw it faces the way that it goes.
FOOTFALL_API FootfallStatus footfall_creature_set_intent(FootfallWorld world, uint64_t creature,
                                                         const FootfallVec3* velocity_mps,
                                                         const float* yaw_rad);

// Shoves it, in the world's axes. The angular part, about its centre, may be null. A placed
// creature staggers, and comes back to its root.
FOOTFALL_API FootfallStatus footfall_creature_add_impulse(FootfallWorld world, uint64_t creature,
                                                          const FootfallVec3* linear_ns,
                                                          const FootfallVec3* angular_nms);

// Shoves it at the joint of that name, where it flinches.
FOOTFALL_API FootfallStatus footfall_creature_add_blow(FootfallWorld world, uint64_t creature,
                                                       const char* joint,
                                                       const FootfallVec3* linear_ns);

// With null, its own attention aims its head again.
FOOTFALL_API FootfallStatus footfall_creature_look_at(FootfallWorld world, uint64_t creature,
                                                      const FootfallPoint* target_m);

// Brings its mouth to a point, as to eat or sniff. With null, it raises its head again.
FOOTFALL_API FootfallStatus footfall_creature_mouth_at(FootfallWorld world, uint64_t creature,
                                                       const FootfallPoint* target_m);

// Changes are eased. A creature gets up from sitting, lying or sleeping for as long as it moves.
typedef int32_t FootfallPosture;
enum {
  FOOTFALL_POSTURE_STAND = 0,
  FOOTFALL_POSTURE_CROUCH = 1,  // It can walk so.
  FOOTFALL_POSTURE_SIT = 2,
  FOOTFALL_POSTURE_LIE = 3,
  FOOTFALL_POSTURE_SLEEP = 4,
  FOOTFALL_POSTURE_COLLAPSE = 5  // It falls away from its last blow or impulse, and stays down.
};

FOOTFALL_API FootfallStatus footfall_creature_set_posture(FootfallWorld world, uint64_t creature,
                                                          FootfallPosture posture);

// Its feet take hold of walls and ceilings, and a steered body follows them. Without it, a tilted
// steered body drops and rights itself.
FOOTFALL_API FootfallStatus footfall_creature_set_clings(FootfallWorld world, uint64_t creature,
                                                         bool clings);

// A creature gathers, pushes off, reaches for the ground and absorbs the landing. A steered body
// works out its arc. A placed one is airborne between the two times, along your roots.
typedef struct FootfallLeap {
  uint32_t size;
  uint32_t platform;        // Zero for the world.
  FootfallPoint landing_m;  // Of the root. Local to `platform`.
  // From the start of the tick. Below zero, it takes the time that suits its size and the way.
  float takes_off_in_s;
  float lands_in_s;
} FootfallLeap;

static inline FootfallLeap footfall_default_leap(void) {
  FOOTFALL_DEFAULTS(FootfallLeap);
  value.takes_off_in_s = value.lands_in_s = -1;
  return value;
}

FOOTFALL_API FootfallStatus footfall_creature_leap(FootfallWorld world, uint64_t creature,
                                                   const FootfallLeap* leap);

// From the other creatures' eyes.
FOOTFALL_API FootfallStatus footfall_creature_set_hidden(FootfallWorld world, uint64_t creature,
                                                         bool hidden);

typedef int32_t FootfallGait;
enum {
  FOOTFALL_GAIT_AUTO = 0,
  FOOTFALL_GAIT_WALK = 1,
  FOOTFALL_GAIT_RUN = 2,
  FOOTFALL_GAIT_TROT = 3,
  FOOTFALL_GAIT_GALLOP = 4,
  FOOTFALL_GAIT_WAVE = 5,
  FOOTFALL_GAIT_RIPPLE = 6,
  FOOTFALL_GAIT_TRIPOD = 7
};

// How a creature carries itself. Changes are eased.
typedef struct FootfallStyle {
  uint32_t size;
  FootfallGait gait;      // One that does not suit the number of legs means the nearest.
  float height;           // Of the hips, from 0.3 to 1.2.
  float stride;           // From 0.3 to 2.
  float lift;             // From 0 to 4.
  float bob;              // From 0 to 4.
  const float* lameness;  // For each leg, from 0 to 1. Legs that are left out are sound.
  int32_t lameness_count;
} FootfallStyle;

static inline FootfallStyle footfall_default_style(void) {
  FOOTFALL_DEFAULTS(FootfallStyle);
  value.height = value.stride = value.lift = value.bob = 1;
  return value;
}

FOOTFALL_API FootfallStatus footfall_creature_set_style(FootfallWorld world, uint64_t creature,
                                                        const FootfallStyle* style);

// How it moves without steps.
typedef int32_t FootfallGlide;
enum { FOOTFALL_GLIDE_NONE = 0, FOOTFALL_GLIDE_SLIDING = 1, FOOTFALL_GLIDE_SLEDDING = 2 };

FOOTFALL_API FootfallStatus footfall_creature_set_glide(FootfallWorld world, uint64_t creature,
                                                        FootfallGlide glide);

// How much of it is solved. Changes are eased, and every level reports steps.
typedef int32_t FootfallDetail;
enum {
  FOOTFALL_DETAIL_FULL = 0,
  FOOTFALL_DETAIL_LEGS = 1,  // The trunk and the legs.
  FOOTFALL_DETAIL_STEPS = 2  // Only where and when the feet land.
};

FOOTFALL_API FootfallStatus footfall_creature_set_detail(FootfallWorld world, uint64_t creature,
                                                         FootfallDetail detail);

// Takes hold of a control, moves it or lets it go. It stays as it was last set.
typedef struct FootfallControl {
  uint32_t size;
  float weight;  // Zero lets go.
  const char* name;
  FootfallPoint position_m;
  FootfallQuat rotation;  // A turn from the rest pose. In the world, it includes the yaw.
  float ease_s;           // Without it, taking hold and letting go take 0.25 s, and moving none.
  bool has_position;
  bool has_rotation;
  bool has_ease;
  bool in_world;  // Otherwise it is in the root's frame, and rides with the creature.
} FootfallControl;

static inline FootfallControl footfall_default_control(void) {
  FOOTFALL_DEFAULTS(FootfallControl);
  value.weight = value.rotation.w = 1;
  return value;
}

FOOTFALL_API FootfallStatus footfall_creature_set_control(FootfallWorld world, uint64_t creature,
                                                          const FootfallControl* control);

// With a null value, the channel goes back to its default, or to the creature.
FOOTFALL_API FootfallStatus footfall_creature_set_channel(FootfallWorld world, uint64_t creature,
                                                          const char* name, const float* value);

// One step, of a rig whose stepping is reactive. The foot stays until it has cause to step again.
typedef struct FootfallStep {
  uint32_t size;
  int32_t leg;
  FootfallPoint position_m;  // Of the sole's middle. Local to `platform`, as the rotation is.
  FootfallQuat rotation;     // From a sole that is level and points forward.
  uint32_t platform;
  float speed_mps;  // Its mean over the way, or zero for the creature's own.
} FootfallStep;

static inline FootfallStep footfall_default_step(void) {
  FOOTFALL_DEFAULTS(FootfallStep);
  value.rotation.w = 1;
  return value;
}

FOOTFALL_API FootfallStatus footfall_creature_command_step(FootfallWorld world, uint64_t creature,
                                                           const FootfallStep* step);

// The joints at and under `joints`, or else all, without those at and under `except`. A leg is in
// it only if its own hip is named, or `joints` is empty.
typedef struct FootfallMask {
  const char* const* joints;
  const char* const* except;
  int32_t joint_count;
  int32_t except_count;
} FootfallMask;

// What a creature moves by, in place of its gait: clips that loop, or the pose of each tick. With
// neither, the gait takes over again.
typedef struct FootfallBase {
  uint32_t size;
  int32_t clip_count;
  const FootfallClip* clips;  // Up to 16, which are blended by the creature's speed.
  const float* speeds_mps;    // For each clip, in place of the one measured from its feet. Or null.
  FootfallMask mask;
  float blend_s;
  float rate;  // Without it, clips play as fast as the creature moves, so that feet do not slide.
  bool has_rate;
  bool takes_poses;  // From footfall_creature_set_pose, in place of clips.
  bool locks_feet;
} FootfallBase;

static inline FootfallBase footfall_default_base(void) {
  FOOTFALL_DEFAULTS(FootfallBase);
  value.blend_s = 0.25f;
  value.locks_feet = true;
  return value;
}

typedef int32_t FootfallEnding;
enum { FOOTFALL_ENDING_ONCE = 0, FOOTFALL_ENDING_LOOP = 1, FOOTFALL_ENDING_HOLD = 2 };

// A clip that plays over the base, or over the gait.
typedef struct FootfallAction {
  uint32_t size;
  int32_t slot;       // From 0 to 15. Higher slots go over lower ones.
  FootfallClip clip;  // Null stops the slot's action.
  FootfallMask mask;
  FootfallEnding ending;
  float rate;
  float weight;
  float blend_s;
  float start_s;  // Without it, a clip that the slot is playing carries on.
  bool has_start;
  bool additive;  // Its difference from the rest pose is added to the pose.
  bool lets_go;   // Of the ground and the gaze, as in a death.
} FootfallAction;

static inline FootfallAction footfall_default_action(void) {
  FOOTFALL_DEFAULTS(FootfallAction);
  value.rate = value.weight = 1;
  value.blend_s = 0.2f;
  return value;
}

// Gives joints to you, as for a ragdoll or a cutscene, or takes them back.
typedef struct FootfallHandover {
  uint32_t size;
  float blend_s;
  FootfallMask mask;
  bool to_game;
} FootfallHandover;

static inline FootfallHandover footfall_default_handover(void) {
  FOOTFALL_DEFAULTS(FootfallHandover);
  value.blend_s = 0.25f;
  value.to_game = true;
  return value;
}

FOOTFALL_API FootfallStatus footfall_creature_set_base(FootfallWorld world, uint64_t creature,
                                                       const FootfallBase* base);
FOOTFALL_API FootfallStatus footfall_creature_play(FootfallWorld world, uint64_t creature,
                                                   const FootfallAction* action);
FOOTFALL_API FootfallStatus footfall_creature_hand_over(FootfallWorld world, uint64_t creature,
                                                        const FootfallHandover* handover);

// Your own local transforms, for a base that takes poses or for joints that are handed over. Give
// them just after such a call. Their scales are not read.
FOOTFALL_API FootfallStatus footfall_creature_set_pose(FootfallWorld world, uint64_t creature,
                                                       const FootfallTransform* local,
                                                       int32_t joint_count);

// ---- Stepping -----------------------------------------------------------------------------------

// A creature at the end of a tick. Its joints are copied out by themselves.
typedef struct FootfallPose {
  uint32_t size;
  FootfallGait gait;
  uint64_t creature;
  uint64_t rig_id;
  FootfallRoot root;  // Draw the model here, with `scale`. On a platform, that is local to it.
  float scale;
  int32_t first_joint;  // Where its joints start, when all poses are copied at once.
  int32_t joint_count;
  uint32_t planted_legs;  // Bit i is leg i.
  float missed_by_m;      // The farthest that a planted foot is from its foothold.
  bool cut;               // After a spawn or a teleport: do not blend from the pose before.
} FootfallPose;

static inline FootfallPose footfall_default_pose(void) {
  FOOTFALL_DEFAULTS(FootfallPose);
  return value;
}

// A later library may have more. Skip those that you do not know.
typedef int32_t FootfallEventType;
enum {
  FOOTFALL_EVENT_LIFT = 0,        // A foot left the ground. The place is where it expects to land.
  FOOTFALL_EVENT_PLANT = 1,       // A foot landed.
  FOOTFALL_EVENT_FALL = 2,        // The body lost its footing, or jumped.
  FOOTFALL_EVENT_LAND = 3,        // The body came down.
  FOOTFALL_EVENT_GAZE = 4,        // It looks at something else, which is at the place.
  FOOTFALL_EVENT_TOUCH = 5,       // A palm came to rest on a wall.
  FOOTFALL_EVENT_RELEASE = 6,     // It left the wall.
  FOOTFALL_EVENT_PUSH = 7,        // The body pushed a wall, or the object that is the target.
  FOOTFALL_EVENT_BUMP = 8,        // The body pushed the creature that is the target.
  FOOTFALL_EVENT_MARKER = 9,      // An action passed a marker of the clip whose id is the target.
  FOOTFALL_EVENT_ACTION_END = 10  // An action that does not loop reached its end.
};

typedef int32_t FootfallGazeReason;
enum {
  FOOTFALL_GAZE_IDLE = 0,
  FOOTFALL_GAZE_STIMULUS = 1,  // The target is a stimulus's id.
  FOOTFALL_GAZE_CREATURE = 2,  // The target is a creature's id.
  FOOTFALL_GAZE_MOTION = 3,    // It glides.
  FOOTFALL_GAZE_FORCED = 4     // You said so.
};

// An index that does not apply is -1.
typedef struct FootfallEvent {
  uint32_t size;
  FootfallEventType type;
  uint64_t creature;
  double time_s;             // On the world's clock, within the tick.
  FootfallPoint position_m;  // The sole's middle. Local to `platform`, as the next two are.
  FootfallVec3 normal;
  float yaw_rad;
  uint32_t platform;
  uint32_t surface;
  int32_t leg;
  int32_t arm;
  float impact_speed_mps;  // Of a plant or a landing.
  float lands_in_s;        // Of a lift.
  uint64_t target;
  uint32_t target_kind;  // Of a gaze, as the reason is.
  FootfallGazeReason reason;
  FootfallVec3 impulse_ns;  // Of a push or a bump: what the target took.
  int32_t slot;             // Of an action.
  int32_t marker;
  bool guessed;  // No sample confirmed this ground.
} FootfallEvent;

// How a control that holds a position came out. A target out of reach is no error.
typedef struct FootfallControlResult {
  uint32_t size;
  int32_t control;
  uint64_t creature;
  float missed_by_m;
} FootfallControlResult;

// How far an action's clip would have moved the root in this tick, in the root's axes. The pose
// leaves this out, for you to apply.
typedef struct FootfallRootMotion {
  uint32_t size;
  int32_t slot;
  uint64_t creature;
  FootfallVec3 shift_m;
  float yaw_rad;
} FootfallRootMotion;

// A spawn, an input or a sample that was refused. The creature goes on as if it had not been given.
typedef struct FootfallFailure {
  uint32_t size;
  FootfallStatus status;
  uint64_t creature;
  const char* message;  // Such as "creatures[2].root.position_m: not finite".
} FootfallFailure;

// What a step gives back. The lists last until the world's next step, and all but the failures are
// ordered by creature.
typedef struct FootfallTick {
  uint32_t size;
  // The sizes that your program knows, at which the library lays the lists out.
  uint32_t pose_size;
  uint32_t event_size;
  uint32_t probe_size;
  uint32_t control_size;
  uint32_t root_motion_size;
  uint32_t failure_size;
  int32_t joint_count;  // Of all the poses together.
  uint64_t number;      // The first is 1.
  double time_s;        // On the world's clock, at the end of the tick.
  const FootfallPose* poses;
  const FootfallEvent* events;
  const FootfallProbe* probes;  // None if the world has a ground. Answers may be a few ticks late.
  const FootfallControlResult* controls;
  const FootfallRootMotion* root_motions;
  const FootfallFailure* failures;
  int32_t pose_count;
  int32_t event_count;
  int32_t probe_count;
  int32_t control_count;
  int32_t root_motion_count;
  int32_t failure_count;
} FootfallTick;

static inline FootfallTick footfall_default_tick(void) {
  FOOTFALL_DEFAULTS(FootfallTick);
  value.pose_size = sizeof(FootfallPose);
  value.event_size = sizeof(FootfallEvent);
  value.probe_size = sizeof(FootfallProbe);
  value.control_size = sizeof(FootfallControlResult);
  value.root_motion_size = sizeof(FootfallRootMotion);
  value.failure_size = sizeof(FootfallFailure);
  return value;
}

// Advances by 0.0001 to 1 s. With FOOTFALL_INPUTS_REFUSED it has advanced, and `tick` is filled in.
// If the world has no room for the new platforms or stimuli, it drops those, gives FOOTFALL_LIMIT
// and does not advance.
FOOTFALL_API FootfallStatus footfall_world_step(FootfallWorld world, double dt_s,
                                                FootfallTick* tick);

// Reads only. Copies a local transform for each joint, in the skeleton's order. Top joints are
// relative to the root.
FOOTFALL_API FootfallStatus footfall_world_copy_pose(FootfallWorld world, uint64_t creature,
                                                     FootfallTransform* local, int32_t capacity);

// Reads only. That for every creature, each from its pose's `first_joint`.
FOOTFALL_API FootfallStatus footfall_world_copy_poses(FootfallWorld world, FootfallTransform* local,
                                                      int32_t capacity);

// Reads only. As of the last step. A follower has those that its creatures stand on.
FOOTFALL_API FootfallStatus footfall_world_get_platform(FootfallWorld world, uint32_t id,
                                                        FootfallPlatform* platform);

// Reads only. Where a root that is local to a platform is in the world. It still stands upright.
FOOTFALL_API FootfallStatus footfall_world_locate_root(FootfallWorld world,
                                                       const FootfallRoot* root,
                                                       FootfallRoot* in_world);

// ---- Hit tests ----------------------------------------------------------------------------------
// These read only, and need a world with `history_s`.

// A ray, or with a radius a sphere that is swept along it. An overlap reads neither the direction
// nor the length.
typedef struct FootfallHitQuery {
  uint32_t size;
  float radius_m;
  double time_s;  // On the world's clock.
  FootfallPoint origin_m;
  FootfallVec3 direction;
  float length_m;
  const uint64_t* ignore;  // Up to 256 creatures, such as the shooter.
  int32_t ignore_count;
} FootfallHitQuery;

static inline FootfallHitQuery footfall_default_hit_query(void) {
  FOOTFALL_DEFAULTS(FootfallHitQuery);
  return value;
}

typedef struct FootfallHit {
  uint32_t size;
  int32_t joint;
  uint64_t creature;      // Zero if a cast hit nothing.
  FootfallPoint point_m;  // On the hitbox.
  FootfallVec3 normal;
  float distance_m;
  bool inside;  // The query began in the hitbox. The point is then the nearest on its surface.
} FootfallHit;

static inline FootfallHit footfall_default_hit(void) {
  FOOTFALL_DEFAULTS(FootfallHit);
  return value;
}

// The first hitbox in the way.
FOOTFALL_API FootfallStatus footfall_world_cast(FootfallWorld world, const FootfallHitQuery* query,
                                                FootfallHit* hit);

// The nearest hitbox of each creature that the sphere touches, nearest first, and as many as fit.
// Only the first of `hits` needs its size.
FOOTFALL_API FootfallStatus footfall_world_overlap(FootfallWorld world,
                                                   const FootfallHitQuery* query, FootfallHit* hits,
                                                   int32_t capacity, int32_t* count);

// A creature as it was, between two ticks too. Its root is in the world. It has no gait or feet.
FOOTFALL_API FootfallStatus footfall_world_copy_past_pose(FootfallWorld world, uint64_t creature,
                                                          double time_s, FootfallPose* pose,
                                                          FootfallTransform* local,
                                                          int32_t capacity);

// ---- Snapshots ----------------------------------------------------------------------------------

// Reads only. A hash of the world's whole state, which is the one that a server gives.
FOOTFALL_API FootfallStatus footfall_world_hash(FootfallWorld world, uint64_t* hash);

// All that the world needs to go on to the same bits, with the samples that wait, but no other
// input, and no rig, clip or ground. Probes are not kept, so answer the last step's first. The
// bytes last until the world is next saved.
FOOTFALL_API FootfallStatus footfall_world_save(FootfallWorld world, const void** bytes,
                                                size_t* byte_count);

// Replaces the world's state, and drops its history and the inputs that wait. Give it the rigs and
// clips that were in use. Those in a rig's creature file come with that. Poses come with the next
// step.
FOOTFALL_API FootfallStatus footfall_world_restore(FootfallWorld world, const void* bytes,
                                                   size_t byte_count, const FootfallRig* rigs,
                                                   int32_t rig_count, const FootfallClip* clips,
                                                   int32_t clip_count);

// ---- Prediction ---------------------------------------------------------------------------------

// All that one creature was at the end of a tick. A server's CreatureState has the same parts.
typedef struct FootfallCreatureState {
  uint32_t size;
  uint32_t probe_size;
  uint64_t creature;
  double time_s;
  const void* snapshot;
  size_t snapshot_bytes;
  const FootfallProbe* probes;  // Those that it asked in that tick.
  int32_t probe_count;
} FootfallCreatureState;

static inline FootfallCreatureState footfall_default_creature_state(void) {
  FOOTFALL_DEFAULTS(FootfallCreatureState);
  value.probe_size = sizeof(FootfallProbe);
  return value;
}

// For the authority to send to the creature's player. It lasts until the next such call.
FOOTFALL_API FootfallStatus footfall_world_get_creature_state(FootfallWorld world,
                                                              uint64_t creature,
                                                              FootfallCreatureState* state);

// Fills in what the probe hits. The sample comes as a miss.
typedef void (*FootfallCast)(void* context, const FootfallProbe* probe, FootfallSample* sample);

typedef struct FootfallPredictorDef {
  uint32_t size;
  float half_life_s;          // Of what is left of a correction. From 0.001 to 10.
  FootfallRig rig;            // The creature's. The predictor is in its convention.
  const FootfallClip* clips;  // Any that it plays, beside those of the rig's creature file.
  int32_t clip_count;
  float cut_past_m;   // A longer correction is a cut. In metres, whatever the convention.
  FootfallCast cast;  // Answers probes while the predictor has no ground.
  void* context;
} FootfallPredictorDef;

static inline FootfallPredictorDef footfall_default_predictor_def(void) {
  FOOTFALL_DEFAULTS(FootfallPredictorDef);
  value.half_life_s = 0.08f;
  value.cut_past_m = 3;
  return value;
}

// A world that runs a player's own creature ahead of the authority. It takes inputs, steps and
// gives poses as any other, with corrections eased. It leaves out what is said of other creatures,
// and has no hit tests, snapshots or encoder.
FOOTFALL_API FootfallStatus footfall_predictor_create(const FootfallPredictorDef* def,
                                                      FootfallWorld* predictor);

// The next step starts from this state, and first plays again up to 256 ticks that were predicted
// past it. A predictor needs one before its first step.
FOOTFALL_API FootfallStatus footfall_predictor_correct(FootfallWorld predictor,
                                                       const FootfallCreatureState* state);

// For a game that has corrected a placed creature's own path. With the next correction, the tick
// that ended at `time_s` is played again with this root.
FOOTFALL_API FootfallStatus footfall_predictor_revise_root(FootfallWorld predictor, double time_s,
                                                           const FootfallRoot* root);

// ---- Replication --------------------------------------------------------------------------------
// A replicator sends one viewer the roots and plans of what it can see, and that viewer's follower
// works out the joints. You carry their bytes, by any way that may lose, delay, double or reorder.

typedef struct FootfallBytes {
  const void* data;
  size_t count;
} FootfallBytes;

enum { FOOTFALL_MAX_PACKET_BYTES = 1200 };

// With neither a radius nor creatures, every creature is in view.
typedef struct FootfallReplicatorDef {
  uint32_t size;
  int32_t creature_count;
  const uint64_t* creatures;  // In view wherever they are.
  FootfallPoint centre_m;     // While `around` is not in the world.
  double radius_m;            // A creature enters inside this, and leaves a tenth further out.
  uint64_t around;            // A creature that carries the centre, or zero.
  double rate_hz;             // The most writes in a second that give packets. Zero for every step.
  double
      bytes_per_s;  // From 4,000 to 1,000,000. If it is too little, the far get only their roots.
} FootfallReplicatorDef;

static inline FootfallReplicatorDef footfall_default_replicator_def(void) {
  FOOTFALL_DEFAULTS(FootfallReplicatorDef);
  value.rate_hz = 30;
  value.bytes_per_s = 125000;
  return value;
}

// A null `def` means the defaults. While a world has any replicator, its steps encode for all.
FOOTFALL_API FootfallStatus footfall_replicator_create(FootfallWorld world,
                                                       const FootfallReplicatorDef* def,
                                                       FootfallReplicator* replicator);
FOOTFALL_API FootfallStatus footfall_replicator_destroy(FootfallReplicator replicator);
FOOTFALL_API FootfallStatus footfall_replicator_change(FootfallReplicator replicator,
                                                       const FootfallReplicatorDef* def);

// The packets that are due after the world's last step. They last until the next such call. The
// replicators of one world may write on several threads at once, while it does not step.
FOOTFALL_API FootfallStatus footfall_replicator_write(FootfallReplicator replicator,
                                                      const FootfallBytes** packets,
                                                      int32_t* packet_count);

// Takes what footfall_follower_acknowledge gave.
FOOTFALL_API FootfallStatus footfall_replicator_receive(FootfallReplicator replicator,
                                                        const void* bytes, size_t byte_count);

// Sends a state for the viewer's predictor, in pieces. One that is on its way is finished first,
// and then only the newest follows.
FOOTFALL_API FootfallStatus footfall_replicator_send_state(FootfallReplicator replicator,
                                                           const FootfallCreatureState* state);

typedef struct FootfallFollowerDef {
  uint32_t size;
  FootfallConvention convention;     // Whichever the replicator's world has.
  FootfallParallelFor parallel_for;  // Your job system, or null to work on the calling thread.
  void* context;
  float delay_s;  // How far behind the newest packet it plays, from 0 to 1.
} FootfallFollowerDef;

static inline FootfallFollowerDef footfall_default_follower_def(void) {
  FOOTFALL_DEFAULTS(FootfallFollowerDef);
  value.delay_s = 0.1f;
  return value;
}

// A world that shows what one replicator sends. Step it once for each drawn frame, and read its
// poses and events as any other's. Its tick's time is the authority's, to which a shot is rewound.
// It takes no inputs or ground. A null `def` means the defaults.
FOOTFALL_API FootfallStatus footfall_follower_create(const FootfallFollowerDef* def,
                                                     FootfallWorld* follower);

// With the clips of its creature file, and any others. A creature waits for its rig, and an action
// for its clip, and one step's failures say which is missing.
FOOTFALL_API FootfallStatus footfall_follower_add_rig(FootfallWorld follower, FootfallRig rig,
                                                      const FootfallClip* clips,
                                                      int32_t clip_count);

// Takes a rig or a clip as a server's Watch sends it. Unless `rig` is null, it gets a new handle to
// the rig, which is the clip's if it is a clip.
FOOTFALL_API FootfallStatus footfall_follower_add_asset(FootfallWorld follower, const void* bytes,
                                                        size_t byte_count, FootfallRig* rig);

// One that is cut is FOOTFALL_DAMAGED, and one from another replicator FOOTFALL_WRONG_STATE.
FOOTFALL_API FootfallStatus footfall_follower_receive(FootfallWorld follower, const void* bytes,
                                                      size_t byte_count);

// The reply to send, which is empty if no packet has come. It lasts until the next such call.
FOOTFALL_API FootfallStatus footfall_follower_acknowledge(FootfallWorld follower,
                                                          FootfallBytes* reply);

// For a new connection: the next packet may be from any replicator. Rigs and clips are kept.
FOOTFALL_API FootfallStatus footfall_follower_reset(FootfallWorld follower);

// The state that the last step brought, for footfall_predictor_correct. Without one, its creature
// is zero. It lasts until the next step.
FOOTFALL_API FootfallStatus footfall_follower_get_state(FootfallWorld follower,
                                                        FootfallCreatureState* state);

// ---- Compact poses ------------------------------------------------------------------------------
// A frame is any run of records. A delta needs only its creature's key, so a viewer may miss
// deltas.

// The bytes last until the encoder's next frame.
typedef struct FootfallRecords {
  uint32_t size;
  uint64_t key_id;  // Send the key before the delta, to each viewer that lacks this one.
  const void* key;
  size_t key_bytes;
  const void* delta;
  size_t delta_bytes;
} FootfallRecords;

static inline FootfallRecords footfall_default_records(void) {
  FOOTFALL_DEFAULTS(FootfallRecords);
  return value;
}

FOOTFALL_API FootfallStatus footfall_encoder_create(FootfallEncoder* encoder);
FOOTFALL_API FootfallStatus footfall_encoder_destroy(FootfallEncoder encoder);

// Encodes each pose of the world's last step, once for all viewers. Use one encoder for each world.
// A pose is a cut if it has been one since the encoder's last frame.
FOOTFALL_API FootfallStatus footfall_encoder_encode(FootfallEncoder encoder, FootfallWorld world);

// Reads only. `pose` is an index into that step's poses.
FOOTFALL_API FootfallStatus footfall_encoder_get_records(FootfallEncoder encoder, int32_t pose,
                                                         FootfallRecords* records);

// The poses last until the decoder's next frame.
typedef struct FootfallFrame {
  uint32_t size;
  uint32_t pose_size;
  const FootfallPose* poses;  // One for each delta, in the frame's order.
  int32_t pose_count;
  int32_t joint_count;  // Of all the poses together.
} FootfallFrame;

static inline FootfallFrame footfall_default_frame(void) {
  FOOTFALL_DEFAULTS(FootfallFrame);
  value.pose_size = sizeof(FootfallPose);
  return value;
}

// It gives poses in this convention, whichever the encoder's world had.
FOOTFALL_API FootfallStatus footfall_decoder_create(FootfallConvention convention,
                                                    FootfallDecoder* decoder);
FOOTFALL_API FootfallStatus footfall_decoder_destroy(FootfallDecoder decoder);

// A rig must come before the keys that name it.
FOOTFALL_API FootfallStatus footfall_decoder_add_rig(FootfallDecoder decoder, FootfallRig rig);

// A frame that fails gives no pose, but its sound keys are kept, since they will not be sent again.
FOOTFALL_API FootfallStatus footfall_decoder_decode(FootfallDecoder decoder, const void* bytes,
                                                    size_t byte_count, FootfallFrame* frame);

// Reads only. As footfall_world_copy_poses, for the last frame.
FOOTFALL_API FootfallStatus footfall_decoder_copy_poses(FootfallDecoder decoder,
                                                        FootfallTransform* local, int32_t capacity);

// Drops the key of a creature that has left.
FOOTFALL_API FootfallStatus footfall_decoder_forget(FootfallDecoder decoder, uint64_t creature);

#undef FOOTFALL_DEFAULTS

#ifdef __cplusplus
}
#endif

#endif  // FOOTFALL_H_
