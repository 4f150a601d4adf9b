#include "tests/core/behaviours/climbing_scenes.h"

#include <algorithm>
#include <cmath>

#include "core/math/rotation.h"

namespace footfall::scenario {
namespace {

constexpr double kCornerM = 1.5;
constexpr int kFacets = 160;

Root Pitched(double z_m, double y_m, double nose_up_rad) {
  return {{0, y_m, z_m}, 0, kNoPlatform, Pitch(static_cast<float>(-nose_up_rad))};
}

// `up` is 1 for a wall that rises, and -1 for one that drops away.
Surface Corner(const char* name, double up, double rounding_m, Distance distance) {
  return {name, Strips({{.corners = {{-20, 0}, {kCornerM, 0}, {kCornerM, up * 20}}}}),
          std::move(distance), [=](double along_m) {
            const double past_m = along_m - kCornerM;
            const double share = std::clamp(0.5 + past_m / (rounding_m + 1e-9), 0.0, 1.0);
            return Pitched(std::min(along_m, kCornerM), up * std::max(past_m, 0.0),
                           up * share * 90_deg);
          }};
}

// From a rectangle, given how far outside each pair of its sides a point is.
double FromRectangle(double z_m, double y_m) {
  return std::hypot(std::max(z_m, 0.0), std::max(y_m, 0.0)) + std::min(std::max(z_m, y_m), 0.0);
}

Root OnCircle(double along_m, double radius_m) {
  const double turned_rad = along_m / radius_m;
  return Pitched(radius_m * std::sin(turned_rad), radius_m * (1 - std::cos(turned_rad)),
                 turned_rad);
}

}  // namespace

Surface InsideCorner(double rounding_m) {
  return Corner("an inside corner", 1, rounding_m,
                [](const Point& at) { return std::min(at.y(), kCornerM - at.z()); });
}

Surface OutsideCorner(double rounding_m) {
  return Corner("an outside corner", -1, rounding_m,
                [](const Point& at) { return FromRectangle(at.z() - kCornerM, at.y()); });
}

Surface InsideOfPipe(double radius_m) {
  Strip pipe = {.corners = {}};
  for (int i = 0; i <= kFacets; ++i) {
    const Point at = OnCircle(radius_m * 360_deg * i / kFacets, radius_m).position_m;
    pipe.corners.push_back({at.z(), at.y()});
  }
  return {"a pipe", Strips({pipe}),
          [=](const Point& at) { return radius_m - std::hypot(at.z(), at.y() - radius_m); },
          [=](double along_m) { return OnCircle(along_m, radius_m); }};
}

Surface Sphere(double radius_m) {
  const Point centre_m(0, -radius_m, 0);
  TriangleMesh mesh;
  for (uint32_t ring = 0; ring <= kFacets / 2; ++ring) {
    const double from_pole_rad = 360_deg * ring / kFacets;
    for (uint32_t i = 0; i <= kFacets; ++i) {
      const double round_rad = 360_deg * i / kFacets;
      const Point out(std::cos(from_pole_rad), std::sin(from_pole_rad) * std::cos(round_rad),
                      std::sin(from_pole_rad) * std::sin(round_rad));
      const auto here = static_cast<uint32_t>(mesh.vertices_m.size());
      mesh.vertices_m.emplace_back((centre_m + radius_m * out).cast<float>());
      if (ring == 0 || i == 0) continue;
      mesh.triangles.push_back({here, here - 1, here - kFacets - 1});
      mesh.triangles.push_back({here - 1, here - kFacets - 2, here - kFacets - 1});
    }
  }
  return {"a sphere", Terrain(BuildGround(mesh).value()),
          [=](const Point& at) { return (at - centre_m).norm() - radius_m; },
          [=](double along_m) { return OnCircle(along_m, -radius_m); }};
}

Surface Box(double height_m, double length_m) {
  const double end_m = kCornerM + length_m;
  return {"a box",
          Strips({{.corners = {{-20, 0},
                               {kCornerM, 0},
                               {kCornerM, height_m},
                               {end_m, height_m},
                               {end_m, 0},
                               {40, 0}}}}),
          [=](const Point& at) {
            return std::min(at.y(), FromRectangle(std::max(kCornerM - at.z(), at.z() - end_m),
                                                  at.y() - height_m));
          }};
}

Surface Room(double height_m) {
  return {"a room",
          Strips({{.corners = {{-20, 0}, {kCornerM, 0}, {kCornerM, height_m}, {-20, height_m}}}}),
          [=](const Point& at) {
            return std::min({at.y(), kCornerM - at.z(), height_m - at.y()});
          }};
}

Scenario Crossing(const Creature& creature, const Surface& surface, double speed_mps) {
  return Walking(creature, speed_mps)
      .On(surface.terrain)
      .EachTick([root = surface.root](const Cue& cue) {
        cue.input.root = root(cue.input.root->position_m.z());
        cue.input.clings = true;
      });
}

}  // namespace footfall::scenario
