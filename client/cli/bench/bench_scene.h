// What `footfall bench` plays: who walks, how, and on what.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "client/cli/scene/crowd_moves.h"

namespace footfall {

enum class BenchGround : uint8_t {
  kHills,   // A heightfield.
  kStairs,  // A mesh of long, level treads and upright risers.
  kMesh,    // The hills, as a mesh.
};

struct BenchSceneOptions {
  std::string model;  // Empty for the quadruped, or to slither the snake.
  std::string spec_path;
  int creatures = 1024;
  int rigs = 1;
  BenchGround ground = BenchGround::kHills;
  DetailLevel detail = DetailLevel::kFull;
  CrowdMove move = CrowdMove::kWalk;
  bool steered = false;
  bool still = false;
  bool clips = false;
};

struct BenchScene {
  void NextTick(TickInputs& inputs) {
    crowd.NextTick(inputs);
    AddMove(move, crowd, inputs);
  }

  Crowd crowd;
  CrowdMove move = CrowdMove::kWalk;
  std::unique_ptr<Ground> ground;
  std::map<uint64_t, CreatureInput> first_inputs;  // For a new creature, by its rig's id.
};

absl::StatusOr<BenchScene> MakeBenchScene(const BenchSceneOptions& options);

}  // namespace footfall
