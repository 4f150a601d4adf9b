// Modelling in clay: rounded cones that melt into one surface, which follows their joints.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "client/assets/model.h"

namespace footfall::sculpt {

using Srgb = uint32_t;  // 0xRRGGBB.

struct Ball {
  Vec3 centre = Vec3::Zero();
  float radius = 0;
};

// What two balls and the cone between them fill, stretched along the axes about its centre line.
// Without `to`, it is one ball.
struct Shape {
  Ball from;
  Ball to = from;
  Vec3 stretch = Vec3::Ones();
};

// For a lump that starts on the last ball of the one before, where melting would leave a bulge.
inline constexpr float kFlushM = 0.002f;

struct Lump {
  int joint = kNoJoint;
  Shape shape;
  float melt_m = 0.02f;  // How far it blends into the lumps before it.
};

// Colours the surface that lies inside its shape.
struct Dab {
  Srgb color = 0;
  Shape shape;
  float feather_m = 0.015f;
};

enum class Finish : uint8_t { kMatte, kGloss };

// One closed surface. Parts do not melt into each other, so they meet in a crisp line.
struct Part {
  Srgb color = 0;
  float cell_m = 0.01f;  // The length of a triangle's side. Keep it under the thinnest radius.
  Finish finish = Finish::kMatte;
  std::vector<Lump> lumps;
  std::vector<Dab> dabs;
};

// Left or right, for what is modelled once and made twice.
struct Side {
  float sign = 1;
  const char* suffix = "";

  Vec3 operator()(float outward, float y, float z) const { return {sign * outward, y, z}; }
};
inline constexpr Side kSides[] = {{1, "_l"}, {-1, "_r"}};

class Sculpture {
 public:
  explicit Sculpture(std::string name);

  // Places are in the model's space, and joints rest unrotated. Returns the joint's index.
  int AddJoint(std::string name, int parent, const Vec3& place);
  Vec3 place(int joint) const { return places_[joint]; }

  // Whatever reaches below the floor is pressed flat onto it, which makes a sole.
  void Add(const Part& part);

  // A glossy eyeball on `joint` that looks along `gaze`.
  void AddEye(int joint, float radius, const Vec3& gaze, Srgb white, Srgb iris);

  Model Finished() &&;

 private:
  Model model_;
  std::vector<Vec3> places_;
};

}  // namespace footfall::sculpt
