// A creature's hold on a clip, and on the joints that the clip may move.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "core/layers/clip.h"
#include "core/world/layer_inputs.h"

namespace footfall {

// A snapshot keeps only the hash.
struct ClipRef {
  void Visit(auto& field) { field("hash", hash); }

  std::shared_ptr<const Clip> clip;
  uint64_t hash = clip ? clip->id : 0;
};

struct BoneMask {
  // `mask` has passed its check.
  void Assign(const JointMask& mask, const Rig& rig);
  bool Has(int bone, const Rig& rig) const;

  void Visit(auto& field) { field("joints", joints); }

  std::string joints;  // A byte for each, which is zero if it is left out.
};

}  // namespace footfall
