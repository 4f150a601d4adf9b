// Four seconds in which each of a rig's creatures uses some of the library's inputs.
#ifndef FOOTFALL_TESTS_SCENE_H_
#define FOOTFALL_TESTS_SCENE_H_

#include "footfall.h"

enum { kTicks = 240, kTicksPerSecond = 60, kLift = 7 };

// Their ids. The crowd is the rest.
enum {
  kRunner = 1,
  kSteered,
  kBumped,
  kRider,
  kPuppet,
  kActor,
  kRagdoll,
  kJumper,
  kByTheWall,
  kCreatures = 18
};

typedef struct Scene {
  FootfallConvention convention;
  FootfallRig rig;
  FootfallRigInfo info;
  FootfallClip nod;
  FootfallGround ground;
  FootfallWorld world;
} Scene;

FootfallClip make_nod(FootfallRig rig);
void give_inputs(const Scene* scene, int tick);

#endif  // FOOTFALL_TESTS_SCENE_H_
