#include "client/cli/demo/pier.h"

#include <algorithm>
#include <cmath>

#include "client/cli/demo/marks.h"
#include "client/cli/demo/meadow.h"
#include "client/cli/demo/shapes.h"

namespace footfall {
namespace {

// It runs towards -X.
constexpr float kPierZM = -4.1f;
constexpr float kPierHalfWidthM = 0.45f;
constexpr float kRampFootXM = 0;
constexpr float kRampHeadXM = -1.9f;
constexpr float kPierEndXM = -2.9f;
constexpr float kDeckYM = 0.85f;
constexpr float kPlankM = 0.08f;

constexpr float kWaddleMps = 0.6f;
constexpr double kDiveEveryS = 30;
constexpr double kDiveS = 3;

float DeckHeight(double x_m) {
  const double share = std::clamp((x_m - kRampFootXM) / (kRampHeadXM - kRampFootXM), 0.0, 1.0);
  return static_cast<float>(
      std::lerp(OnSoil(kRampFootXM, kPierZM).y() - 0.02, double{kDeckYM}, share));
}

void AddPlanks(float from_x_m, float to_x_m, TriangleMesh& mesh) {
  const Vec3 from_m(from_x_m, DeckHeight(from_x_m), kPierZM);
  const Vec3 way_m = Vec3(to_x_m, DeckHeight(to_x_m), kPierZM) - from_m;
  const size_t first = mesh.vertices_m.size();
  AddBox({0, -kPlankM, -kPierHalfWidthM}, {1, 0, kPierHalfWidthM}, Surface::kWood, mesh);
  for (Vec3& vertex_m : std::span(mesh.vertices_m).subspan(first)) {
    vertex_m = from_m + vertex_m.x() * way_m + Vec3(0, vertex_m.y(), vertex_m.z());
  }
}

}  // namespace

void AddPier(TriangleMesh& mesh) {
  AddPlanks(kPierEndXM, kRampHeadXM, mesh);
  AddPlanks(kRampHeadXM, kRampFootXM, mesh);
  const Ring post[] = {{0.06f, -0.5f}, {0.05f, kDeckYM - kPlankM}};
  for (const float x_m : {kRampHeadXM - 0.1f, kPierEndXM + 0.15f}) {
    for (const float side : {-0.8f, 0.8f}) {
      const Affine place(Eigen::Translation3f(x_m, 0, kPierZM + side * kPierHalfWidthM));
      AddLathe(post, 8, 0, place, Surface::kWood, mesh);
    }
  }
}

Root PierMark() { return {{kPierEndXM + 0.3, kDeckYM, kPierZM}, -0.4f}; }

Intent PatrolPier(const Point& position_m, double time_s) {
  const double x_m = position_m.x();
  const double aside_m = position_m.z() - kPierZM;
  const auto head_for = [&](double to_x_m, double to_aside_m) {
    return Intent{Towards(position_m, {to_x_m, 0, kPierZM + to_aside_m}) * kWaddleMps};
  };
  const bool in_line = std::abs(aside_m) < kPierHalfWidthM;
  if (in_line && position_m.y() > DeckHeight(x_m) - 0.2) {
    const bool dives = std::fmod(time_s, kDiveEveryS) > kDiveEveryS - kDiveS;
    if (dives || x_m > kRampHeadXM) return head_for(x_m - 0.5, 0);
    return ReturnTo(PierMark(), position_m, kWaddleMps);
  }
  if (x_m > kRampFootXM) return head_for(kRampFootXM + 0.3, 0);
  const double clear_m = std::copysign(kPierHalfWidthM + 0.45, aside_m);
  return head_for(in_line ? x_m : x_m + 0.5, clear_m);
}

}  // namespace footfall
