#include "play.h"

#include <stdio.h>

#include "scene.h"
#include "support.h"

static FootfallTransform joints[kCreatures * FOOTFALL_MAX_JOINTS];

static void work_backwards(void* context, int32_t count, FootfallWork work, void* job) {
  while (count > 0) work(job, --count);
}

static void cast_on(void* ground, const FootfallProbe* probe, FootfallSample* sample) {
  CHECK(footfall_ground_cast(ground, probe, sample));
}

static void mix_poses(uint64_t* hash, const FootfallPose* poses, int count, int joint_count) {
  for (int i = 0; i < count; ++i) MIX_FIELDS(hash, poses[i], gait, cut);
  mix_bytes(hash, joints, joint_count * sizeof *joints);
}

static FootfallTick step(FootfallWorld world, uint64_t* hash) {
  FootfallTick tick = footfall_default_tick();
  CHECK(footfall_world_step(world, 1.0 / kTicksPerSecond, &tick));
  CHECK(footfall_world_copy_poses(world, joints, COUNT(joints)));
  mix_poses(hash, tick.poses, tick.pose_count, tick.joint_count);
  return tick;
}

static void mix_events(const FootfallTick* tick, Hashes* hashes) {
  for (int i = 0; i < tick->event_count; ++i) {
    MIX_FIELDS(&hashes->events, tick->events[i], type, guessed);
    hashes->event_types |= 1U << tick->events[i].type;
  }
  for (int i = 0; i < tick->control_count; ++i) {
    MIX_FIELDS(&hashes->events, tick->controls[i], control, missed_by_m);
  }
  for (int i = 0; i < tick->root_motion_count; ++i) {
    MIX_FIELDS(&hashes->events, tick->root_motions[i], slot, yaw_rad);
  }
}

// The rider is told of the lift's floor, and the rest of the ground.
static void answer_probes(const Scene* scene, const FootfallTick* tick, uint64_t* hash) {
  for (int i = 0; i < tick->probe_count; ++i) {
    const FootfallProbe* const probe = &tick->probes[i];
    FootfallSample sample = footfall_sample_for(probe);
    if (probe->creature == kRider) {
      sample.contact = FOOTFALL_CONTACT_HIT;
      sample.platform = kLift;
    } else {
      cast_on(scene->ground, probe, &sample);
    }
    MIX_FIELDS(hash, *probe, radius_m, length_m);
    MIX_FIELDS(hash, sample, contact, platform);
    CHECK(footfall_world_add_samples(scene->world, &sample, 1));
  }
}

static void save_and_restore(const Scene* scene, uint64_t* hash) {
  const void* bytes = NULL;
  size_t count = 0;
  CHECK(footfall_world_save(scene->world, &bytes, &count));
  mix_bytes(hash, bytes, count);
  CHECK(footfall_world_restore(scene->world, bytes, count, &scene->rig, 1, &scene->nod, 1));
}

static void test_hits(const Scene* scene, double time_s, Hashes* hashes) {
  for (int creature = 1; creature <= kByTheWall; ++creature) {
    FootfallPose pose = footfall_default_pose();
    CHECK(footfall_world_copy_past_pose(scene->world, creature, time_s, &pose, joints,
                                        COUNT(joints)));
    mix_poses(&hashes->hits, &pose, 1, pose.joint_count);
    const float metre = metre_in(scene->convention);
    const FootfallVec3 direction = vector_in(scene->convention, 0, 0.6 / metre, 0.8 / metre);
    FootfallHitQuery query = {sizeof query, 0.2f * metre * (float)(creature % 2),
                              time_s,       pose.root.position_m,
                              direction,    3 * metre};
    FootfallHit hits[4] = {footfall_default_hit(), footfall_default_hit()};
    int32_t count = 0;
    CHECK(footfall_world_cast(scene->world, &query, hits));
    query.radius_m = 4 * metre;
    CHECK(footfall_world_overlap(scene->world, &query, hits + 1, COUNT(hits) - 1, &count));
    for (int i = 0; i <= count; ++i) MIX_FIELDS(&hashes->hits, hits[i], joint, inside);
    hashes->hit_count += hits[0].creature != 0;
  }
}

static void send_poses(const Scene* scene, FootfallEncoder encoder, FootfallDecoder decoder,
                       uint64_t* hash) {
  CHECK(footfall_encoder_encode(encoder, scene->world));
  for (int i = 0; i < kCreatures; ++i) {
    FootfallRecords records = footfall_default_records();
    FootfallFrame frame = footfall_default_frame();
    CHECK(footfall_encoder_get_records(encoder, i, &records));
    mix_bytes(hash, records.key, records.key_bytes);
    mix_bytes(hash, records.delta, records.delta_bytes);
    CHECK(footfall_decoder_decode(decoder, records.key, records.key_bytes, &frame));
    CHECK(footfall_decoder_decode(decoder, records.delta, records.delta_bytes, &frame));
    CHECK(footfall_decoder_copy_poses(decoder, joints, COUNT(joints)));
    mix_poses(hash, frame.poses, frame.pose_count, frame.joint_count);
  }
}

// It steers elsewhere than the authority does, so each correction has something to ease.
static void predict(const Scene* scene, FootfallWorld predictor, int tick, uint64_t* hash) {
  if (tick % 20 == 0) {
    FootfallCreatureState state = footfall_default_creature_state();
    CHECK(footfall_world_get_creature_state(scene->world, kSteered, &state));
    mix_bytes(hash, state.snapshot, state.snapshot_bytes);
    CHECK(footfall_predictor_correct(predictor, &state));
  }
  const FootfallVec3 velocity = vector_in(scene->convention, 1, 0, 2);
  CHECK(footfall_creature_set_intent(predictor, kSteered, &velocity, NULL));
  for (int ahead = tick == 0 ? 4 : 1; ahead > 0; --ahead) step(predictor, hash);
}

// To an import with other names, in the opposite order, and 100 times as large.
static FootfallBinding make_binding(const Scene* scene) {
  static FootfallJoint others[FOOTFALL_MAX_JOINTS];
  static char names[FOOTFALL_MAX_JOINTS][128];
  const int last = scene->info.joint_count - 1;
  for (int i = 0; i <= last; ++i) {
    FootfallJoint* const other = &others[last - i];
    *other = footfall_default_joint();
    CHECK(footfall_rig_get_joint(scene->rig, i, other));
    snprintf(names[i], sizeof *names, "rig:%s", other->name);
    other->name = names[i];
    if (other->parent >= 0) other->parent = last - other->parent;
    const FootfallVec3 shift = other->rest_local.translation;
    other->rest_local.translation = (FootfallVec3){100 * shift.x, 100 * shift.y, 100 * shift.z};
  }
  FootfallBinding binding = NULL;
  CHECK(footfall_binding_create(scene->rig, others, last + 1, &binding));
  return binding;
}

static void bind_pose(const Scene* scene, uint64_t* hash) {
  static FootfallTransform bound[FOOTFALL_MAX_JOINTS];
  static FootfallMatrix model[FOOTFALL_MAX_JOINTS];
  const int count = scene->info.joint_count;
  const FootfallBinding binding = make_binding(scene);
  CHECK(footfall_world_copy_pose(scene->world, kRunner, joints, count));
  CHECK(footfall_binding_apply(binding, joints, count, bound, count));
  CHECK(footfall_rig_local_to_model(scene->rig, joints, model, count));
  mix_bytes(hash, bound, count * sizeof *bound);
  mix_bytes(hash, model, count * sizeof *model);
  CHECK(footfall_binding_destroy(binding));
}

Hashes play(FootfallRig rig, FootfallConvention convention, const char* instruction_set) {
  Scene scene = {convention, rig, info_of(rig), make_nod(rig), make_ground(convention)};
  const FootfallWorldDef def = {sizeof def, convention,      1, work_backwards,
                                NULL,       instruction_set, 60};
  FootfallPredictorDef predictor_def = footfall_default_predictor_def();
  predictor_def.rig = rig;
  predictor_def.cast = cast_on;
  predictor_def.context = scene.ground;
  FootfallWorld predictor = NULL;
  FootfallEncoder encoder = NULL;
  FootfallDecoder decoder = NULL;
  CHECK(footfall_world_create(&def, &scene.world));
  CHECK(footfall_predictor_create(&predictor_def, &predictor));
  CHECK(footfall_encoder_create(&encoder));
  CHECK(footfall_decoder_create((convention + 1) % 3, &decoder));
  CHECK(footfall_decoder_add_rig(decoder, rig));

  Hashes hashes = {0};
  for (int i = 0; i < kTicks; ++i) {
    if (i == kTicks / 2) CHECK(footfall_world_set_ground(scene.world, scene.ground));
    give_inputs(&scene, i);
    const FootfallTick tick = step(scene.world, &hashes.poses);
    mix_events(&tick, &hashes);
    answer_probes(&scene, &tick, &hashes.probes);
    predict(&scene, predictor, i, &hashes.prediction);
    if (i % 4 == 0) send_poses(&scene, encoder, decoder, &hashes.codec);
    if (i % 30 == 29) test_hits(&scene, tick.time_s - 0.11, &hashes);
    if (i % 60 == 3) save_and_restore(&scene, &hashes.state);
  }
  bind_pose(&scene, &hashes.binding);
  uint64_t state = 0;
  CHECK(footfall_world_hash(scene.world, &state));
  MIX(&hashes.state, state);

  CHECK(footfall_decoder_destroy(decoder));
  CHECK(footfall_encoder_destroy(encoder));
  CHECK(footfall_world_destroy(predictor));
  CHECK(footfall_world_destroy(scene.world));
  CHECK(footfall_ground_destroy(scene.ground));
  CHECK(footfall_clip_destroy(scene.nod));
  return hashes;
}
