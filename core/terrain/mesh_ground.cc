// Sweeps over triangles, through a tree that Embree builds. Embree's own queries are rays and
// balls, and a ball around a whole sweep holds far more triangles than the sweep does, so the walk
// down the tree is done here.
#include <embree3/rtcore.h>

#include <array>
#include <cstddef>
#include <new>
#include <utility>

#include "absl/strings/str_format.h"
#include "core/status_macros.h"
#include "core/terrain/ground.h"
#include "core/terrain/sweep.h"
#include "core/terrain/validate.h"

namespace footfall {
namespace {

constexpr int kLeafTriangles = 2;
constexpr int kMaxTreeDepth = 96;
constexpr double kSmallBoxRadii = 4;

// A branch has two children and their boxes. A leaf has only triangles.
struct TreeNode {
  std::array<const TreeNode*, 2> children{};
  std::array<Vec3, 2> low;
  std::array<Vec3, 2> high;
  std::array<uint32_t, kLeafTriangles> triangles{};
  size_t triangle_count = 0;
};

void* NewBranch(RTCThreadLocalAllocator allocator, unsigned /*count*/, void* /*user*/) {
  return new (rtcThreadLocalAlloc(allocator, sizeof(TreeNode), alignof(TreeNode))) TreeNode;
}

void* NewLeaf(RTCThreadLocalAllocator allocator, const RTCBuildPrimitive* primitives, size_t count,
              void* user) {
  auto* leaf = static_cast<TreeNode*>(NewBranch(allocator, 0, user));
  leaf->triangle_count = count;
  for (size_t i = 0; i < count; ++i) leaf->triangles[i] = primitives[i].primID;
  return leaf;
}

void SetChildren(void* branch, void** children, unsigned count, void* /*user*/) {
  for (unsigned i = 0; i < count; ++i) {
    static_cast<TreeNode*>(branch)->children[i] = static_cast<const TreeNode*>(children[i]);
  }
}

void SetBoxes(void* branch, const RTCBounds** boxes, unsigned count, void* /*user*/) {
  for (unsigned i = 0; i < count; ++i) {
    const RTCBounds& box = *boxes[i];
    static_cast<TreeNode*>(branch)->low[i] = {box.lower_x, box.lower_y, box.lower_z};
    static_cast<TreeNode*>(branch)->high[i] = {box.upper_x, box.upper_y, box.upper_z};
  }
}

std::vector<RTCBuildPrimitive> BoxEachTriangle(const TriangleMesh& mesh) {
  std::vector<RTCBuildPrimitive> boxes(mesh.triangles.size());
  for (uint32_t i = 0; i < boxes.size(); ++i) {
    Eigen::AlignedBox3f box;
    for (const uint32_t vertex : mesh.triangles[i]) box.extend(mesh.vertices_m[vertex]);
    const Vec3& low = box.min();
    const Vec3& high = box.max();
    boxes[i] = {low.x(), low.y(), low.z(), 0, high.x(), high.y(), high.z(), i};
  }
  return boxes;
}

class MeshGround final : public Ground {
 public:
  explicit MeshGround(TriangleMesh mesh) : mesh_(std::move(mesh)) {}

  absl::Status BuildTree() {
    if (device_) tree_.reset(rtcNewBVH(device_.get()));
    if (!tree_) return EmbreeError();
    std::vector<RTCBuildPrimitive> boxes = BoxEachTriangle(mesh_);
    RTCBuildArguments arguments = rtcDefaultBuildArguments();
    arguments.bvh = tree_.get();
    arguments.maxBranchingFactor = 2;
    arguments.maxDepth = kMaxTreeDepth;
    arguments.maxLeafSize = kLeafTriangles;
    arguments.primitives = boxes.data();
    arguments.primitiveCount = arguments.primitiveArrayCapacity = boxes.size();
    arguments.createNode = NewBranch;
    arguments.createLeaf = NewLeaf;
    arguments.setNodeChildren = SetChildren;
    arguments.setNodeBounds = SetBoxes;
    root_ = static_cast<const TreeNode*>(rtcBuildBVH(&arguments));
    return root_ == nullptr ? EmbreeError() : absl::OkStatus();
  }

  Sample Cast(const Probe& probe) const override {
    Sweep sweep(probe, mesh_.origin_m);
    if (sweep.valid()) Visit(sweep, *root_);
    Sample sample = sweep.ToSample();
    if (sweep.hit() && !mesh_.surfaces.empty()) sample.surface = mesh_.surfaces[sweep.tag()];
    return sample;
  }

 private:
  absl::Status EmbreeError() const {
    return absl::InternalError(absl::StrFormat("mesh: Embree could not index it (RTCError %d)",
                                               static_cast<int>(rtcGetDeviceError(device_.get()))));
  }

  void Visit(Sweep& sweep, const TreeNode& node) const {
    for (size_t i = 0; i < node.triangle_count; ++i) OfferTriangle(sweep, node.triangles[i]);
    if (node.triangle_count > 0) return;
    const auto distance_to = [&](int child) {
      const Point low = node.low[child].cast<double>();
      const Point high = node.high[child].cast<double>();
      const bool small = (high - low).maxCoeff() < kSmallBoxRadii * sweep.radius_m();
      return small ? sweep.RoundedDistanceTo(low, high) : sweep.DistanceTo(low, high);
    };
    const std::array distances_m = {distance_to(0), distance_to(1)};
    const int near = distances_m[1] < distances_m[0] ? 1 : 0;
    const int far = 1 - near;
    if (distances_m[near] == Sweep::kNever) return;
    Visit(sweep, *node.children[near]);
    // A contact in the nearer child may have ruled out the other.
    if (distances_m[far] != Sweep::kNever && distance_to(far) != Sweep::kNever) {
      Visit(sweep, *node.children[far]);
    }
  }

  void OfferTriangle(Sweep& sweep, uint32_t triangle) const {
    const auto corner = [&](int i) -> Point {
      return mesh_.vertices_m[mesh_.triangles[triangle][i]].cast<double>();
    };
    sweep.Offer({corner(0), corner(1), corner(2)}, triangle);
  }

  TriangleMesh mesh_;
  // Giving the device a thread count would cap oneTBB for the whole process.
  std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> device_{rtcNewDevice(nullptr),
                                                            rtcReleaseDevice};
  std::unique_ptr<RTCBVHTy, void (*)(RTCBVH)> tree_{nullptr, rtcReleaseBVH};  // Owns the nodes.
  const TreeNode* root_ = nullptr;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Ground>> BuildGround(TriangleMesh mesh) {
  FOOTFALL_RETURN_IF_ERROR(ValidateGround(mesh));
  auto ground = std::make_unique<MeshGround>(std::move(mesh));
  FOOTFALL_RETURN_IF_ERROR(ground->BuildTree());
  return ground;
}

}  // namespace footfall
