// Puts the messages of a Watch stream together into frames. It knows no transport.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "client/sdk/watched_frame.h"
#include "footfall/v1/watch_service.pb.h"
#include "proto/wire/ground.h"

namespace footfall {

class FrameReader {
 public:
  // The messages are in glTF's convention, and the scenes in this one.
  explicit FrameReader(Convention convention = Convention::kGltf) : convention_(convention) {}

  // Gives a frame once its last piece has come.
  absl::StatusOr<std::optional<v1::Frame>> Add(v1::WatchResponse response);

  // Frames must be decoded in their order, and before more is added.
  absl::StatusOr<WatchedScene> Decode(const v1::Frame& frame);

  // Those that have come whole since the last call.
  std::vector<std::string> TakeAssets() { return std::exchange(assets_, {}); }

 private:
  absl::Status AddRig(const v1::Rig& message);
  absl::Status AddGround(const v1::GroundUpdate& update);
  absl::StatusOr<Pose> ReadFloats(const v1::CreaturePose& message) const;

  Convention convention_;
  v1::Frame pieces_;
  GroundAssembler ground_chunks_;
  std::shared_ptr<const std::vector<GroundPart>> ground_;
  std::map<uint64_t, std::shared_ptr<const Rig>> rigs_;
  PoseDecoder decoder_;
  std::string asset_;
  std::vector<std::string> assets_;
};

}  // namespace footfall
