#include "client/cli/demo/meadow.h"

#include <algorithm>
#include <cmath>

#include "client/cli/demo/shapes.h"
#include "client/cli/demo/yard.h"
#include "client/cli/scene/hills.h"

namespace footfall {
namespace {

constexpr double kTrailRadiusXM = 8.5;
// The terrace is at the origin, so the centre is this far back.
constexpr double kTrailRadiusZM = 5;
constexpr double kTrailHalfWidthM = 1.3;
constexpr double kFieldRadiusM = 36;
constexpr float kSoilCellM = 0.4f;

double Ease(double from, double to, double x) {
  const double share = std::clamp((x - from) / (to - from), 0.0, 1.0);
  return share * share * (3 - 2 * share);
}

// Roughly, and negative inside.
double OutsideTrail(double x_m, double z_m) {
  const double angle_rad = TrailAngle({x_m, 0, z_m}, 0);
  return std::hypot(x_m, z_m + kTrailRadiusZM) -
         std::hypot(kTrailRadiusXM * std::sin(angle_rad), kTrailRadiusZM * std::cos(angle_rad));
}

double SoilHeight(double x_m, double z_m) {
  const double off_terrace = Ease(1, 2.4, std::hypot(x_m / 4, z_m / 2.6));
  const double outside_m = OutsideTrail(x_m, z_m);
  const double rim_m = Ease(5, 26, outside_m) * (2.2 + HillHeight(z_m, x_m, 3));
  const double knoll_m = 0.55 * Ease(-1, -5, outside_m);
  const double off_yard = Ease(0, 3, OutsideYard(x_m, z_m));
  return off_yard * (off_terrace * (HillHeight(x_m + 3, z_m, 0.8f) + knoll_m) + rim_m);
}

Heightfield Soil() {
  const int side = static_cast<int>(2 * kFieldRadiusM / kSoilCellM) + 1;
  Heightfield soil = {.origin_m = {-kFieldRadiusM, 0, -kFieldRadiusM - kTrailRadiusZM},
                      .cell_m = kSoilCellM,
                      .columns = side,
                      .rows = side};
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const Point at_m = soil.origin_m + Point(column, 0, row) * kSoilCellM;
      const double patch = HillHeight(at_m.z(), at_m.x(), 0.45f);
      const bool worn = std::abs(OutsideTrail(at_m.x(), at_m.z())) < kTrailHalfWidthM + patch;
      const Surface growth = patch > 0.05 ? Surface::kMoss : Surface::kGrass;
      soil.heights_m.push_back(static_cast<float>(SoilHeight(at_m.x(), at_m.z())));
      soil.surfaces.push_back(static_cast<uint32_t>(worn ? Surface::kSand : growth));
    }
  }
  return soil;
}

// Stands a shape on the soil, with its +X along the trail, and turned by `yaw_rad` from there.
Affine Standing(const TrailPlace& place, const Vec3& size_m, float yaw_rad = 0) {
  const Eigen::AngleAxisf turn(static_cast<float>(place.angle_rad) + yaw_rad, Vec3::UnitY());
  return Affine(Eigen::Translation3f(OnTrail(place).cast<float>()) * turn * Eigen::Scaling(size_m));
}

void AddTerrace(TriangleMesh& mesh) {
  constexpr int kSteps = 6;
  constexpr float kRiseM = 0.1f;
  constexpr float kRunM = 0.36f;
  constexpr float kLandingM = 1.3f;  // From the middle.
  constexpr float kBackM = -2.1f;
  constexpr float kFrontM = 1.7f;
  for (int step = 0; step < kSteps; ++step) {
    const float reach_m = kLandingM + kRunM * (kSteps - 1 - step);
    AddBox({-reach_m, step == 0 ? -0.3f : kRiseM * step, kBackM},
           {reach_m, kRiseM * (step + 1), kFrontM}, Surface::kMasonry, mesh);
  }

  // A ruined colonnade, on the side from which it hides no feet.
  constexpr float kColumnZM = kBackM - 0.25f;
  constexpr float kLintelM = 2.7f;
  for (const float x_m : {-2.1f, -0.7f, 0.7f, 2.1f}) {
    const Vec3 foot_m(x_m, 0, kColumnZM);
    const float top_m = x_m < 1 ? kLintelM : 1.5f;
    const Ring shaft[] = {{0.24f, 0.7f}, {0.24f, 0.78f}, {0.19f, 0.84f}, {0.16f, top_m}};
    AddBox(foot_m - Vec3::Constant(0.3f), foot_m + Vec3(0.3f, 0.7f, 0.3f), Surface::kMasonry, mesh);
    AddLathe(shaft, 10, 0, Affine(Eigen::Translation3f(foot_m)), Surface::kMasonry, mesh);
  }
  AddBox({-2.5f, kLintelM, kColumnZM - 0.24f}, {1.1f, kLintelM + 0.3f, kColumnZM + 0.24f},
         Surface::kMasonry, mesh);
}

void AddLog(const TrailPlace& place, float yaw_rad, TriangleMesh& mesh) {
  const Ring trunk[] = {{0.12f, -1.7f}, {0.13f, -0.5f}, {0.115f, 0.6f}, {0.11f, 1.7f}};
  const Point inner_m = OnTrail({place.angle_rad - yaw_rad, place.aside_m - 1.5});
  const Point outer_m = OnTrail({place.angle_rad + yaw_rad, place.aside_m + 1.5});
  const Point middle_m = (inner_m + outer_m) / 2;  // It lies on its ends.
  // Not `Quat::FromTwoVectors`, whose singular value decomposition takes seconds to compile.
  const Vec3 along = Offset(inner_m, outer_m).normalized();
  const float length = std::sqrt((1 + along.y()) * 2);
  const Vec3 axis = Vec3::UnitY().cross(along) * (1 / length);
  const Affine lying(Eigen::Translation3f(middle_m.cast<float>()) *
                     Quat(length / 2, axis.x(), axis.y(), axis.z()));
  AddLathe(trunk, 9, 0.06f, lying, Surface::kWood, mesh);
}

bool CrowdsTheYard(const TrailPlace& place) {
  const Point at_m = OnTrail(place);
  return OutsideYard(at_m.x(), at_m.z()) < 1.5;
}

void AddRock(const TrailPlace& place, const Vec3& size_m, TriangleMesh& mesh) {
  if (CrowdsTheYard(place)) return;
  const Ring outline[] = {{0.9f, -1}, {1, 0.15f}, {0.8f, 0.75f}, {0.4f, 1}};
  AddLathe(outline, 7, 0.2f, Standing(place, size_m, 9 * size_m.x()), Surface::kRock, mesh);
}

void AddTree(const TrailPlace& place, float height_m, bool fir, TriangleMesh& mesh) {
  if (CrowdsTheYard(place)) return;
  const Affine standing = Standing(place, Vec3::Constant(height_m));
  const Ring trunk[] = {{0.045f, -0.1f}, {0.025f, 0.5f}};
  const Ring tiers[] = {{0.27f, 0.18f}, {0.12f, 0.45f}, {0.21f, 0.43f},
                        {0.07f, 0.7f},  {0.14f, 0.68f}, {0.004f, 1}};
  const Ring crown[] = {
      {0.1f, 0.32f}, {0.27f, 0.43f}, {0.31f, 0.6f}, {0.22f, 0.78f}, {0.07f, 0.86f}};
  AddLathe(trunk, 6, 0, standing, Surface::kWood, mesh);
  if (fir) return AddLathe(tiers, 7, 0.12f, standing, Surface::kNeedles, mesh);
  const bool turned = Chance(mesh.vertices_m.size()) < 0.45f;
  AddLathe(crown, 7, 0.16f, standing, turned ? Surface::kLeaves : Surface::kMoss, mesh);
}

// Too high for any creature to step over, so that none walks off the soil.
void AddBoundaryWall(TriangleMesh& mesh) {
  constexpr int kSections = 96;
  constexpr float kRadiusM = kFieldRadiusM - 1;
  constexpr float kHalfLengthM = 1.05f * kPi * kRadiusM / kSections;  // They overlap.
  for (int section = 0; section < kSections; ++section) {
    const Eigen::AngleAxisf turn(2 * kPi * section / kSections, Vec3::UnitY());
    const Vec3 out_m = turn * Vec3(0, 0, kRadiusM);
    const Vec3 foot_m = OnSoil(out_m.x(), out_m.z() - kTrailRadiusZM).cast<float>();
    const size_t first = mesh.vertices_m.size();
    AddBox({-kHalfLengthM, -1.5f, 0}, {kHalfLengthM, 2, 0.8f}, Surface::kRock, mesh);
    for (Vec3& vertex_m : std::span(mesh.vertices_m).subspan(first)) {
      vertex_m = foot_m + turn * vertex_m;
    }
  }
}

TriangleMesh Furniture() {
  TriangleMesh mesh;
  uint32_t seed = 1000;
  const auto between = [&](float least, float most) {
    return std::lerp(least, most, Chance(++seed));
  };
  AddTerrace(mesh);
  AddLog({2.5, 0}, 0.03f, mesh);
  AddLog({3.3, 0}, -0.05f, mesh);
  for (int i = 0; i < 14; ++i) {
    const TrailPlace place = {4.1 + 0.05 * i, between(-1.2f, 1.2f)};
    AddRock(place, {between(0.25f, 0.4f), between(0.05f, 0.1f), between(0.25f, 0.4f)}, mesh);
  }
  for (int i = 0; i < 44; ++i) {
    const bool inside = i % 5 == 0;
    const float size_m = between(0.15f, 0.7f);
    const TrailPlace place = {inside ? between(2.3f, 4) : between(0, 2 * kPi),
                              inside ? between(-3.2f, -2.4f) : between(5.5f, 12)};
    AddRock(place, Vec3(1.2f, 0.8f, 0.9f) * size_m, mesh);
  }
  for (int i = 0; i < 190; ++i) {
    const TrailPlace place = {2.39996 * i, between(8, 26)};  // The golden angle leaves no gaps.
    const float height_m = between(3, 5.5f);
    AddTree(place, height_m, between(0, 1) < 0.65f, mesh);
  }
  AddBoundaryWall(mesh);
  AddYard(mesh);
  return mesh;
}

}  // namespace

Point OnSoil(double x_m, double z_m) { return {x_m, SoilHeight(x_m, z_m), z_m}; }

Point OnTrail(const TrailPlace& place) {
  const double x_m = (kTrailRadiusXM + place.aside_m) * std::sin(place.angle_rad);
  const double z_m = (kTrailRadiusZM + place.aside_m) * std::cos(place.angle_rad) - kTrailRadiusZM;
  return OnSoil(x_m, z_m);
}

double TrailAngle(const Point& position_m, double aside_m) {
  return std::atan2(position_m.x() / (kTrailRadiusXM + aside_m),
                    (position_m.z() + kTrailRadiusZM) / (kTrailRadiusZM + aside_m));
}

std::vector<GroundPart> Meadow() { return {Soil(), Furniture()}; }

}  // namespace footfall
