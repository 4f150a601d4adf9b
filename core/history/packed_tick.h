// A tick for an owner that has no other use for its poses. It holds only the numbers that move, in
// memory that the next tick can take over, and gives the same bits back.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "core/history/past_tick.h"
#include "core/world/world.h"

namespace footfall {

// Which numbers of one rig's poses are kept.
class PosePacking {
 public:
  explicit PosePacking(std::shared_ptr<const Rig> rig);

  const Rig* rig() const { return rest_.rig.get(); }
  const ExtentMeter& gauge() const { return gauge_; }
  size_t float_count() const {
    return 4 * rotating_.size() + 3 * (translating_.size() + rest_.scales.size());
  }

  void Pack(const PoseView& pose, float* packed) const;
  void Unpack(const float* packed, Pose& pose) const;

 private:
  Pose rest_;
  ExtentMeter gauge_;
  std::vector<int> rotating_;
  std::vector<int> translating_;
};

// It has a pose's place, size and joints, and not its gait or feet.
class PackedTick final : public PastTick {
 public:
  // `outputs` are those of the world's last step. What is known of rigs is shared with `before`,
  // which may be null, and is another tick.
  void Pack(const World& world, const TickOutputs& outputs, const PackedTick* before);

  size_t bytes() const;

  double time_s() const override { return time_s_; }
  std::span<const Platform> platforms() const override { return platforms_; }
  std::span<const PoseSummary> creatures() const override { return creatures_; }
  const Pose& PoseOf(size_t index, Pose& scratch) const override;

 private:
  struct Stored {
    const PosePacking* packing;
    size_t first_float;
  };

  const PosePacking& PackingOf(const Rig* rig, const World& world, const PackedTick* before);

  double time_s_ = 0;
  std::vector<Platform> platforms_;
  std::vector<PoseSummary> creatures_;
  std::vector<Stored> stored_;  // One for each creature.
  std::vector<float> floats_;
  std::vector<std::shared_ptr<const PosePacking>> packings_;  // Ordered by the address of the rig.
};

}  // namespace footfall
