// Skeletons drawn joint by joint, and their rigs as text.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/rig/auto/auto_rig.h"
#include "core/rig/rig.h"

namespace footfall::sketch {

struct Dot {
  std::string name;
  Vec3 place;
};

class Sketch {
 public:
  // Adds joints, each under the one before. An empty parent makes a root.
  Sketch& Chain(const std::string& parent, const std::vector<Dot>& dots);
  // Adds the chain with "_l" on its names, and its mirror image with "_r". They hang under
  // `parent`, or under its own two sides.
  Sketch& Pair(const std::string& parent, const std::vector<Dot>& dots);
  // Wraps every joint so far in a small cube of skin, so that later ones are bare.
  Sketch& Flesh(float radius = 0.02f);
  // Wraps the bone from each of a pair's joints to `end` in skin, with no joint at its end.
  Sketch& FleshPairTo(const std::string& name, const Vec3& end);
  // Gives a joint more skin, at these places.
  Sketch& Skin(const std::string& name, const std::vector<Vec3>& places);

  const Skeleton& skeleton() const { return skeleton_; }

 private:
  Skeleton skeleton_;
  std::map<std::string, Vec3> places_;
};

// A pelvis, a spine, a neck, a head and arms in a T-pose, with the hips' place left for legs.
Sketch Torso();
// The torso on legs of thigh, shin, foot and ball.
Sketch Person();

// A level spine from "hips" to "withers", with a neck and a head.
Sketch Beast(float height);

// What auto-rigging finds with every name hidden from it, under the skeleton's own names again.
AutoRigged RigNameless(const Skeleton& skeleton);

// Where the joint is when the rig stands on the origin.
Vec3 StandingPlace(const Rig& rig, const std::string& name);

// Every part of the spec, one to a line, with directions to two decimals.
std::string Describe(const RigSpec& spec);
// Each chain's joints, with spaces between.
std::vector<std::string> Legs(const RigSpec& spec);
std::vector<std::string> Chains(const std::vector<ChainSpec>& chains);

}  // namespace footfall::sketch
