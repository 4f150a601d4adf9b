// Packs a world's poses into records, whose format docs/codec.md gives.
//
// A frame is any concatenation of records. A delta refers to its creature's key and never to the
// frame before, so a watcher may skip any deltas, and each creature is encoded once for all:
//
//   encoder.Encode(outputs.poses);
//   for (Watcher& watcher : watchers) {
//     if (watcher.key != encoder.key(i)) watcher.frame += *(watcher.key = encoder.key(i));
//     watcher.frame += encoder.delta(i);
//   }
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "core/world/world.h"

namespace footfall {

class PoseEncoder {
 public:
  explicit PoseEncoder(const InstructionSet& instruction_set = SupportedInstructionSets().front());
  PoseEncoder(PoseEncoder&& other) noexcept;
  PoseEncoder& operator=(PoseEncoder&& other) noexcept;
  ~PoseEncoder();

  // Replaces each delta, and a key too if the old one does not fit or a new one pays for itself. It
  // forgets creatures that are left out. The poses are some or all of those that a world gave, in
  // their order.
  void Encode(std::span<const CreaturePose> poses, ParallelFor parallel_for = RunSerially);

  // The record that the delta of the last call's pose `index` refers to. It holds no pose itself.
  const std::shared_ptr<const std::string>& key(size_t index) const;

  // The record of that pose. It lasts until the next call.
  std::string_view delta(size_t index) const;

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace footfall
