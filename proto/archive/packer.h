// Makes an archive's pieces of what was captured.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <utility>

#include "proto/archive/capture.h"
#include "proto/archive/pieces.h"
#include "proto/archive/sourced_clip.h"

namespace footfall {

// Call `Open` or `Resume`, then `Add` for each tick of a recording, then `End`. After an error,
// only `End`.
class Packer {
 public:
  using RigFinder = std::function<absl::StatusOr<std::shared_ptr<const Rig>>(uint64_t id)>;
  using ClipFinder = std::function<absl::StatusOr<SourcedClip>(uint64_t id)>;

  Packer(RigFinder find_rig, ClipFinder find_clip, PieceSink sink)
      : find_rig_(std::move(find_rig)), find_clip_(std::move(find_clip)), sink_(std::move(sink)) {}

  // `header` gives the kind and the world's settings. The versions are this release's.
  absl::Status Open(const v1::ArchiveHeader& header, const CapturedState& captured);

  // Goes on with a recording that holds those rigs and clips. Its ground is packed again.
  void Resume(std::set<uint64_t> rigs, std::set<uint64_t> clips);

  absl::Status Add(const CapturedTick& captured);
  absl::Status End() { return sink_(EndPiece()); }

 private:
  // These leave out what the archive has already.
  absl::Status PackDependencies(const Dependencies& uses);
  absl::Status PackRig(uint64_t id);
  absl::Status PackClip(uint64_t id);
  absl::Status PackGround(const std::shared_ptr<const HostedGround>& ground);

  absl::Status PackState(const SessionState& state);

  RigFinder find_rig_;
  ClipFinder find_clip_;
  PieceSink sink_;
  std::set<uint64_t> rigs_;
  std::set<uint64_t> clips_;
  // Nothing if that is not known.
  std::optional<std::shared_ptr<const HostedGround>> ground_ = nullptr;
};

}  // namespace footfall
