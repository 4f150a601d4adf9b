// Packs one creature's poses into records, whose format docs/codec.md gives.
//
// A frame is any concatenation of records. A delta refers to its creature's key and never to the
// frame before, so a watcher may skip any deltas, and each creature is encoded once for all:
//
//   encoder.Encode(pose);
//   for (Watcher& watcher : watchers) {
//     if (watcher.key != encoder.key()) watcher.frame += *(watcher.key = encoder.key());
//     watcher.frame += encoder.delta();
//   }
#pragma once

#include <memory>
#include <string>

#include "core/world/outputs.h"

namespace footfall {

class PoseEncoder {
 public:
  PoseEncoder();
  PoseEncoder(PoseEncoder&& other) noexcept;
  PoseEncoder& operator=(PoseEncoder&& other) noexcept;
  ~PoseEncoder();

  // Replaces the delta, and the key too if the old one does not fit or a new one pays for itself.
  // Allocates only then. The pose is one that a world gave: finite, with unit rotations.
  void Encode(const CreaturePose& pose);

  // The record that the delta refers to. It holds no pose itself. Null before the first `Encode`.
  const std::shared_ptr<const std::string>& key() const { return key_; }

  // The record of the last pose.
  const std::string& delta() const { return delta_; }

 private:
  struct State;

  std::unique_ptr<State> state_;
  std::shared_ptr<const std::string> key_;
  std::string delta_;
};

}  // namespace footfall
