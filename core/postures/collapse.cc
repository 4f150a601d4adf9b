#include "core/postures/collapse.h"

#include <cmath>

#include "core/math/easing.h"
#include "core/math/rotation.h"

namespace footfall {
namespace {

// How far from its feet a body ends up, in heights of its hips.
struct CollapseTuning {
  float forwards = 0.84f;  // Lower folds the knees into the ground.
  float backwards = 0.76f;
  float sideways = 0.66f;
  float lengthways = 0.2f;  // Of an animal, which always ends on its side.
  float sprawled = 0.4f;
};
constexpr CollapseTuning kCollapse;

// Where a fall ends.
struct Landing {
  Toppled toppled;
  float topple_rad;  // The way that it turns over,
  float yaw_rad;     // and how far it swings round as it does.
  Vec3 shift;        // In heights of its hips.
};

// A person ends face down, face up or on one side.
Landing LandingOf(float fall_rad, const BodyMetrics& body) {
  const PostureShapes& shapes = *body.postures;
  const Vec3 way = Heading(fall_rad).forward();
  const float side = fall_rad < 0 ? -1 : 1;
  if (body.extent > 0.5f) return {shapes.sideways, 0, 0, way * kCollapse.sprawled};
  if (!body.upright) {
    return {shapes.sideways,
            side * kPi / 2,
            0,
            {side * kCollapse.sideways, 0, way.z() * kCollapse.lengthways}};
  }
  if (way.z() > 0.5f) return {shapes.forwards, 0, fall_rad, way * kCollapse.forwards};
  if (way.z() < -0.5f) {
    return {shapes.backwards, kPi, fall_rad - side * kPi, way * kCollapse.backwards};
  }
  return {shapes.sideways, side * kPi / 2, fall_rad - side * kPi / 2, way * kCollapse.sideways};
}

}  // namespace

// The knees give first, and the trunk goes over as the hips come down.
Collapse CollapseAt(float share, float fall_rad, const BodyMetrics& body) {
  const Landing landing = LandingOf(fall_rad, body);
  const float sunk = Mix(SmoothStep(share), share, share);
  const float over = Mix(Square(share), SmoothStep(0.15f, 1, share), 0.5f);
  const Vec3 axis = Heading(landing.topple_rad).left();
  const float face_down = body.upright ? Saturate(axis.x()) * over : 0;
  const float buckled = 4 * share * (1 - share) * (1 - face_down);
  Collapse collapse = {.turn = Yaw(landing.yaw_rad * over) *
                               About(axis, landing.toppled.angle_rad * over)};
  TrunkShape& shape = collapse.shape;
  shape.hips_m = landing.shift * (body.hips_m.y() * over);
  shape.hips_m.y() = (landing.toppled.hips_m - body.hips_m.y()) * sunk;
  shape.neck_rad.x() = 0.4f * buckled;
  if (!body.upright) return collapse;
  // On its side it stays curled, with its arms in front.
  const float curled = std::abs(axis.z()) * over;
  shape.spine_rad.x() = 0.7f * buckled + 0.35f * curled;
  shape.arm_raise_rad = 0.6f * buckled + curled;
  shape.arm_spread_rad = 0.7f * (over - curled);
  return collapse;
}

}  // namespace footfall
