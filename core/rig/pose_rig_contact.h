// The parts of a pose rig that meet the ground or the food, as the Pose half reads them.
#pragma once

#include <vector>

#include "core/math/rows.h"

namespace footfall {

// The end of a hitbox, on the bone that moves it.
struct BoneSphere {
  int bone = 0;
  Float3 offset;
  float radius = 0;
};

// A sphere that its bone swings out of the ground, or lets down to it.
struct LooseSphere : BoneSphere {
  Float3 away;           // Where it goes if it points straight at the ground.
  float droop_sine = 0;  // How far it may sink while it is limp, as a share of its offset.
};

// A leg that lies on its hock, as a sitting dog's does.
struct FoldingLeg {
  int hock = 0;  // The segment that starts there, or zero if it has none past the knee.
  float knee_radius = 0;
  float hock_radius = 0;
};

struct ContactRig {
  std::vector<BoneSphere> trunk;
  // In each of these, a sphere comes after those that carry it.
  std::vector<LooseSphere> neck;
  std::vector<LooseSphere> arms;
  std::vector<LooseSphere> tails;
  std::vector<FoldingLeg> legs;
  Float3 mouth;  // From the head's bone.
};

}  // namespace footfall
