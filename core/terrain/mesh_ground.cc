// Sweeps over triangles, down a tree of their boxes, nearest box first.
#include <array>
#include <utility>

#include "core/status_macros.h"
#include "core/terrain/bvh.h"
#include "core/terrain/ground.h"
#include "core/terrain/sweep.h"
#include "core/terrain/validate.h"

namespace footfall {
namespace {

constexpr double kSmallBoxRadii = 4;

class MeshGround final : public Ground {
 public:
  explicit MeshGround(TriangleMesh mesh) : mesh_(std::move(mesh)), bvh_(BuildBvh(mesh_)) {}

  Sample Cast(const Probe& probe) const override {
    Sweep sweep(probe, mesh_.origin_m);
    if (sweep.valid()) Visit(sweep, bvh_.root);
    Sample sample = sweep.ToSample();
    if (sweep.hit() && !mesh_.surfaces.empty()) sample.surface = mesh_.surfaces[sweep.tag()];
    return sample;
  }

 private:
  void Visit(Sweep& sweep, Bvh::Node node) const {
    for (uint32_t i = 0; i < node.triangle_count; ++i) {
      OfferTriangle(sweep, bvh_.triangles[node.index + i]);
    }
    if (node.triangle_count > 0) return;
    const Bvh::Branch& branch = bvh_.branches[node.index];
    const auto distance_to = [&](int child) {
      const Point low = branch.boxes[child].min().cast<double>();
      const Point high = branch.boxes[child].max().cast<double>();
      const bool small = (high - low).maxCoeff() < kSmallBoxRadii * sweep.radius_m();
      return small ? sweep.RoundedDistanceTo(low, high) : sweep.DistanceTo(low, high);
    };
    const std::array distances_m = {distance_to(0), distance_to(1)};
    const int near = distances_m[1] < distances_m[0] ? 1 : 0;
    const int far = 1 - near;
    if (distances_m[near] == Sweep::kNever) return;
    Visit(sweep, branch.children[near]);
    // A contact in the nearer child may have ruled out the other.
    if (distances_m[far] != Sweep::kNever && distance_to(far) != Sweep::kNever) {
      Visit(sweep, branch.children[far]);
    }
  }

  void OfferTriangle(Sweep& sweep, uint32_t triangle) const {
    const auto corner = [&](int i) -> Point {
      return mesh_.vertices_m[mesh_.triangles[triangle][i]].cast<double>();
    };
    sweep.Offer({corner(0), corner(1), corner(2)}, triangle);
  }

  TriangleMesh mesh_;
  Bvh bvh_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Ground>> BuildGround(TriangleMesh mesh) {
  FOOTFALL_RETURN_IF_ERROR(ValidateGround(mesh));
  return std::make_unique<MeshGround>(std::move(mesh));
}

}  // namespace footfall
