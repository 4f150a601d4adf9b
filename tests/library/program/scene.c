#include "scene.h"

#include <string.h>

#include "support.h"

static double seconds(int tick) { return (double)tick / kTicksPerSecond; }

static FootfallJoint joint_of(FootfallRig rig, int index) {
  FootfallJoint joint = footfall_default_joint();
  CHECK(footfall_rig_get_joint(rig, index, &joint));
  return joint;
}

FootfallClip make_nod(FootfallRig rig) {
  const FootfallJoint joint = joint_of(rig, info_of(rig).joint_count / 2);
  const float times_s[] = {0, 0.2f, 0.5f};
  const FootfallQuat keys[] = {joint.rest_local.rotation, rotation_of(0.2f, 0.1f, 0),
                               joint.rest_local.rotation};
  const FootfallTrack track = {sizeof track, joint.name, times_s, keys, COUNT(keys)};
  const FootfallMarker marker = {"down", 0.2f};
  const FootfallClipDef def = {sizeof def, 0, "nod", &track, 1, &marker, 1};
  FootfallClip clip = NULL;
  CHECK(footfall_clip_create(rig, &def, &clip));
  return clip;
}

// Each has a lane of its own. The runner speeds up, and the puppet stands still.
static FootfallRoot root_of(const Scene* scene, int creature, int tick) {
  const double t = seconds(tick);
  if (creature == kRider) {
    return (FootfallRoot){point_in(scene->convention, 0, 0, t < 2 ? 0 : t / 2 - 1), 0, kLift};
  }
  double x = -3.0 * creature + 0.3 * wave(t);
  double z = creature == kPuppet ? 0 : (0.3 + 0.12 * creature) * t;
  if (creature == kRunner) x = 0, z = t * t * t / 4;
  if (creature == kSteered || creature == kBumped) x = 20, z = creature == kSteered ? -1.5 : 1;
  if (creature == kByTheWall) x = 30 + t / 2, z = 3.55;
  if (creature == kJumper && tick >= 200) z -= 50;
  FootfallRoot root = root_on(scene->ground, scene->convention, x, z);
  root.yaw_rad = creature == kByTheWall ? 1.57f : (float)(0.04 * creature * wave(t));
  return root;
}

static void spawn(const Scene* scene, int creature, int tick) {
  FootfallSpawn spawn = footfall_default_spawn();
  spawn.creature = creature;
  spawn.rig = scene->rig;
  spawn.root = root_of(scene, creature, tick);
  if (creature == kSteered || creature == kBumped) spawn.mode = FOOTFALL_BODY_STEERED;
  spawn.scale =
      (0.8f + 0.1f * noise(1, creature)) * metre_in(scene->convention) / scene->info.leg_length;
  CHECK(footfall_world_spawn(scene->world, &spawn));
}

static void steer(const Scene* scene, int tick) {
  const FootfallVec3 velocity = vector_in(scene->convention, 0.3 * wave(seconds(tick)), 0, 2.5);
  const float yaw_rad = 0.5f;
  CHECK(footfall_creature_set_intent(scene->world, kSteered, &velocity,
                                     tick < 100 ? NULL : &yaw_rad));
  if (tick % 80 != 79) return;
  const FootfallVec3 linear = vector_in(scene->convention, 30, 20, 10);
  const FootfallVec3 angular = vector_in(scene->convention, 1, 2, 0);
  CHECK(footfall_creature_add_impulse(scene->world, kBumped, &linear, &angular));
}

static void move_lift(const Scene* scene, int tick) {
  const double t = seconds(tick);
  const FootfallPlatform lift = {sizeof lift, kLift, point_in(scene->convention, 6 + t / 4, t, -5),
                                 rotation_of(0, (float)t / 40, (float)t / 90)};
  CHECK(footfall_world_set_platform(scene->world, &lift));
}

// In time it takes hold of every control and channel, and lets each go again.
static void pull_controls(const Scene* scene, int tick) {
  for (int i = tick % 60; i < scene->info.control_count; i += 60) {
    FootfallControlInfo info = footfall_default_control_info();
    CHECK(footfall_rig_get_control(scene->rig, i, &info));
    if (!info.moves && !info.turns) continue;
    FootfallControl control = footfall_default_control();
    control.name = info.name;
    control.weight = (tick / 60 + i) % 3 == 0 ? 0.9f : 0;
    control.has_position = info.moves;
    control.position_m =
        point_in(scene->convention, 0.3 * noise(i, 0), 0.8 + 0.4 * noise(i, 1), 0.2);
    control.has_rotation = info.turns;
    control.rotation = rotation_of(0.1f * noise(i, 2), 0.1f * noise(i, 3), 0);
    CHECK(footfall_creature_set_control(scene->world, kPuppet, &control));
  }
  for (int i = tick % 60; i < scene->info.channel_count; i += 60) {
    FootfallChannelInfo info = footfall_default_channel_info();
    CHECK(footfall_rig_get_channel(scene->rig, i, &info));
    const float* const values[] = {&info.max, NULL, &info.min, NULL};
    CHECK(footfall_creature_set_channel(scene->world, kPuppet, info.name,
                                        values[(tick / 60 + i) % COUNT(values)]));
  }
}

static void touch_wall(const Scene* scene, int tick) {
  if (tick % 200 != 0) return;
  const float touches = tick == 0 ? 1 : 0;
  for (int i = 0; i < scene->info.channel_count; ++i) {
    FootfallChannelInfo info = footfall_default_channel_info();
    CHECK(footfall_rig_get_channel(scene->rig, i, &info));
    if (strstr(info.name, "_touches_walls") == NULL) continue;
    CHECK(footfall_creature_set_channel(scene->world, kByTheWall, info.name, &touches));
  }
}

static void play_clips(const Scene* scene, int tick) {
  if (tick % 40 != 10) return;
  const int turn = tick / 40;
  FootfallClip own = NULL;
  if (scene->info.clip_count > 0) {
    CHECK(footfall_rig_get_clip(scene->rig, turn % scene->info.clip_count, &own));
  }
  FootfallBase base = footfall_default_base();
  base.clips = own != NULL ? &own : &scene->nod;
  base.clip_count = turn % 3 != 0;
  CHECK(footfall_creature_set_base(scene->world, kActor, &base));
  FootfallAction action = footfall_default_action();
  action.clip = turn % 4 == 3 ? *base.clips : scene->nod;
  action.slot = turn % 2;
  action.additive = turn == 2;
  action.lets_go = turn == 5;
  CHECK(footfall_creature_play(scene->world, kActor, &action));
  CHECK(footfall_clip_destroy(own));
}

static void hand_over(const Scene* scene, int tick) {
  static FootfallTransform pose[FOOTFALL_MAX_JOINTS];
  FootfallHandover handover = footfall_default_handover();
  FootfallBase base = footfall_default_base();
  handover.to_game = tick == 30;
  base.takes_poses = true;
  if (tick == 30 || tick == 100) {
    CHECK(footfall_creature_hand_over(scene->world, kRagdoll, &handover));
  } else if (tick == 150) {
    CHECK(footfall_creature_set_base(scene->world, kRagdoll, &base));
  } else {
    return;
  }
  CHECK(footfall_world_copy_pose(scene->world, kRunner, pose, COUNT(pose)));
  CHECK(footfall_creature_set_pose(scene->world, kRagdoll, pose, scene->info.joint_count));
}

static void jump_and_glide(const Scene* scene, int tick) {
  const FootfallRoot root = root_of(scene, kJumper, tick);
  const FootfallVec3 velocity = vector_in(scene->convention, 0, 3 - (tick - 40) / 6.0, 1);
  const bool airborne = tick >= 40 && tick < 76;
  CHECK(footfall_creature_set_airborne(scene->world, kJumper, airborne));
  if (airborne) CHECK(footfall_creature_set_velocity(scene->world, kJumper, &velocity));
  CHECK(footfall_creature_set_glide(scene->world, kJumper, tick < 100 ? 0 : tick / 30 % 3));
  if (tick == 200) CHECK(footfall_creature_teleport(scene->world, kJumper, &root));
  if (tick == 20 && strstr(scene->info.spec_json, "STEPPING_MODE_REACTIVE") != NULL) {
    FootfallStep step = footfall_default_step();
    step.position_m = root_of(scene, kJumper, tick + 10).position_m;
    CHECK(footfall_creature_command_step(scene->world, kJumper, &step));
  }
}

static void vary_crowd(const Scene* scene, int tick) {
  if (tick % 10 != 5) return;
  const int creature = kCreatures - tick / 10 % (kCreatures - kByTheWall);
  const float lameness = 0.5f + 0.5f * noise(tick, 0);
  FootfallStyle style = footfall_default_style();
  style.gait = tick / 10 % 8;
  style.height = 0.9f + 0.2f * noise(tick, 1);
  style.stride = 1 + 0.4f * noise(tick, 2);
  style.lameness = &lameness;
  style.lameness_count = tick % 20 == 5;
  const FootfallStimulus stimulus = {sizeof stimulus, 1, tick,
                                     root_of(scene, creature, tick + 90).position_m, 1};
  CHECK(footfall_creature_set_style(scene->world, creature, &style));
  CHECK(footfall_creature_set_detail(scene->world, creature, tick / 10 % 5 % 3));
  CHECK(footfall_creature_set_hidden(scene->world, creature, tick % 30 == 5));
  CHECK(footfall_creature_look_at(scene->world, kRunner, tick < 100 ? &stimulus.position_m : NULL));
  CHECK(footfall_world_add_stimulus(scene->world, &stimulus));
}

void give_inputs(const Scene* scene, int tick) {
  move_lift(scene, tick);
  if (tick == 130) CHECK(footfall_world_despawn(scene->world, kCreatures - 1));
  for (int creature = 1; creature <= kCreatures; ++creature) {
    if (tick == 0 || (tick == 130 && creature == kCreatures - 1)) spawn(scene, creature, tick);
    if (creature == kSteered || creature == kBumped) continue;
    const FootfallRoot root = root_of(scene, creature, tick);
    CHECK(footfall_creature_set_root(scene->world, creature, &root));
  }
  steer(scene, tick);
  pull_controls(scene, tick);
  touch_wall(scene, tick);
  play_clips(scene, tick);
  hand_over(scene, tick);
  jump_and_glide(scene, tick);
  vary_crowd(scene, tick);
}
