// The rigs, clips and ground that inputs may name. Their ids are small and fixed, so that the
// corpus outlives a change to how rigs are hashed.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "proto/archive/sourced_clip.h"
#include "proto/session/hosted_ground.h"

namespace footfall::fuzz {

struct Cast {
  absl::StatusOr<std::shared_ptr<const Rig>> RigOf(uint64_t id) const;
  absl::StatusOr<std::shared_ptr<const Clip>> ClipOf(uint64_t id) const;

  // Ids count from 1: a biped, a dog, a hexapod, a snake and a duck. Each has the clip of its id.
  std::vector<std::shared_ptr<const Rig>> rigs;
  std::vector<std::shared_ptr<const Clip>> clips;
  std::vector<SourcedClip> sourced_clips;
  std::shared_ptr<const HostedGround> ground;  // Bumpy, with a wall at x = 0.6.
};

const Cast& TheCast();

}  // namespace footfall::fuzz
