// Finds the outermost points of the skin round each joint, to which soles and hitboxes are fitted.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "absl/status/status.h"
#include "core/skeleton/skeleton.h"

namespace footfall {

// The vertices of a skinned mesh.
struct Skin {
  // A joint that the mesh uses, and the map from the mesh's space into that joint's.
  struct Binding {
    int joint = kNoJoint;
    Affine inverse_bind = Affine::Identity();
  };

  std::vector<Binding> bindings;
  std::vector<Vec3> positions;
  // One per position.
  std::vector<std::array<uint16_t, 4>> slots;  // Into `bindings`.
  std::vector<std::array<float, 4>> weights;   // Summing to 1, or else all zero.
};

// Checks a skin that a caller gave, and scales each vertex's weights to a sum of 1.
absl::Status NormalizeSkin(Skin& skin, const Skeleton& skeleton);

class SkinMeter {
 public:
  // The skeleton is valid, and outlives the meter.
  explicit SkinMeter(Skeleton& skeleton);

  // Adds each vertex, at its rest place, to the joint that weighs most on it.
  void Add(const Skin& skin);

  // Sets each joint's `skin_local` and `skin_give`.
  void Finish();

  struct RestVertex {
    Vec3 position;
    float give;
  };

 private:
  Skeleton& skeleton_;
  std::vector<Affine> rest_model_;
  std::vector<std::vector<RestVertex>> by_joint_;
};

}  // namespace footfall
