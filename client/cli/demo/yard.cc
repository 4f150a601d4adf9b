#include "client/cli/demo/yard.h"

#include <algorithm>
#include <cmath>

#include "client/cli/demo/shapes.h"

namespace footfall {
namespace {

constexpr float kFootingYM = -0.3f;

void AddCrawlCourse(TriangleMesh& mesh) {
  constexpr float kRoofYM = 1.8f;
  const auto add = [&](float from_x_m, float to_x_m, float from_y_m, float to_y_m) {
    AddBox({from_x_m, from_y_m, kBackRowZM - kCrawlHalfWidthM},
           {to_x_m, to_y_m, kBackRowZM + kCrawlHalfWidthM}, Surface::kMasonry, mesh);
  };
  add(kCrawlStartXM + 1.2f, kCrawlStartXM + 2.4f, kFootingYM, 1);
  add(kCrawlWallXM, kCrawlWallXM + 0.4f, kFootingYM, kRoofYM);
  add(kCrawlDropXM, kCrawlWallXM + 0.4f, kRoofYM, kRoofYM + 1.2f);
}

}  // namespace

Point RockTop(bool second) { return {second ? 5.6 : 2.6, second ? 0.7 : 0.45, kBackRowZM}; }

double OutsideYard(double x_m, double z_m) {
  return std::hypot(std::max(std::abs(x_m) - kYardHalfWidthM, 0.0),
                    std::max(std::abs(z_m - kYardZM) - kYardHalfDepthM, 0.0));
}

void AddYard(TriangleMesh& mesh) {
  AddCrawlCourse(mesh);
  const Ring rock[] = {{1.05f, -1}, {1.02f, -0.12f}, {0.9f, 0}};
  for (const bool second : {false, true}) {
    const Affine top(Eigen::Translation3f(RockTop(second).cast<float>()));
    AddLathe(rock, 9, 0.06f, top, Surface::kRock, mesh);
  }
  const Ring heap[] = {{0.16f, -0.02f}, {0.12f, 0.6f * kFoodYM}, {0.04f, kFoodYM}};
  AddLathe(heap, 8, 0.15f, Affine(Eigen::Translation3f(kFoodXM, 0, kFrontRowZM)), Surface::kLeaves,
           mesh);
  const Vec3 middle_m(kOvalXM, 0, kFrontRowZM);
  AddBox(middle_m + Vec3(-0.6f, kFootingYM, -kOvalHalfDepthM - 0.5f),
         middle_m + Vec3(0.6f, 0.12f, kOvalHalfDepthM + 0.5f), Surface::kMasonry, mesh);
}

}  // namespace footfall
