// An FBX node's transform, as Autodesk's "Computing transformation matrices" gives it:
//
//   T * Roff * Rp * Rpre * R * Rpost^-1 * Rp^-1 * Soff * Sp * S * Sp^-1
//
// A geometric transform follows, for the node's own mesh alone. Assimp gets these right only as a
// chain of helper nodes, one for each part, so this folds the chain and its keys into one node.
#pragma once

#include <assimp/anim.h>

#include <array>
#include <optional>
#include <string_view>

#include "client/assets/import/keys.h"

namespace footfall {

class FbxTransform {
 public:
  // A helper's name is its node's, a mark and a part. A plain name has no part.
  struct Name {
    explicit Name(const aiString& name);

    std::string_view node;
    std::optional<size_t> part;
  };

  static constexpr size_t kParts = 17;
  using Channels = std::array<const aiNodeAnim*, kParts>;  // Null for a part that has no keys.

  void SetPart(size_t part, const aiMatrix4x4& matrix) { parts_[part] = matrix; }

  // `own` is the matrix of the node that ends the chain. It is all there is if there are no
  // helpers.
  aiMatrix4x4 Local(const aiMatrix4x4& own = {}) const;
  aiMatrix4x4 Geometric() const;

  // The node's keys, from those of its helpers.
  NodeKeys Fold(const Channels& channels, double ticks_per_s) const;

  // A node without pivots has one channel of its own, in which Assimp has not inverted Rpost.
  void MendPostRotation(NodeKeys& keys) const;

 private:
  std::array<aiMatrix4x4, kParts> parts_;
};

inline Vec3 ToVec3(const aiVector3D& v) { return {v.x, v.y, v.z}; }
inline Quat ToQuat(const aiQuaternion& q) { return {q.w, q.x, q.y, q.z}; }

}  // namespace footfall
