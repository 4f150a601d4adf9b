#include "client/sdk/internal/frame_reader.h"

#include <algorithm>
#include <string>
#include <utility>

#include "client/sdk/internal/messages.h"
#include "core/convention/convert.h"
#include "core/status_macros.h"
#include "proto/wire/fields.h"
#include "proto/wire/inputs.h"
#include "proto/wire/outputs.h"
#include "proto/wire/overlay.h"
#include "proto/wire/rig.h"

namespace footfall {

absl::StatusOr<std::optional<v1::Frame>> FrameReader::Add(v1::WatchResponse response) {
  if (response.has_ground()) FOOTFALL_RETURN_IF_ERROR(AddGround(response.ground()));
  if (response.has_rig()) FOOTFALL_RETURN_IF_ERROR(AddRig(response.rig()));
  if (response.has_asset()) {
    asset_ += response.asset().data();
    if (response.asset().last()) assets_.push_back(std::exchange(asset_, {}));
  }
  if (!response.has_frame()) return std::nullopt;

  v1::Frame& piece = *response.mutable_frame();
  if (!piece.more() && !pieces_.more()) return std::move(piece);
  pieces_.mutable_compact()->append(piece.compact());
  piece.clear_compact();  // Merging would put it in place of those before.
  pieces_.MergeFrom(piece);
  if (piece.more()) return std::nullopt;
  return std::exchange(pieces_, {});
}

absl::StatusOr<WatchedScene> FrameReader::Decode(const v1::Frame& frame) {
  WatchedScene scene{
      .time_s = frame.time_s(), .ground = ground_, .missed_events = frame.missed_events()};
  for (CreatureId id : frame.left()) decoder_.Forget(id);
  if (!frame.compact().empty()) {
    FOOTFALL_ASSIGN_OR_RETURN(scene.poses, decoder_.Decode(frame.compact()));
  }
  for (const v1::CreaturePose& message : frame.poses()) {
    FOOTFALL_ASSIGN_OR_RETURN(scene.poses.emplace_back(), ReadFloats(message));
  }
  for (Pose& pose : scene.poses) {
    pose.rig = rigs_.at(pose.rig->id);
    pose.cut = std::ranges::binary_search(frame.cuts(), pose.id) ||
               std::ranges::binary_search(frame.entered(), pose.id);
  }
  for (const auto& platform : frame.platforms()) scene.platforms.push_back(FromProto(platform));
  for (const auto& stimulus : frame.stimuli()) scene.stimuli.push_back(FromProto(stimulus));
  for (const auto& overlay : frame.overlays()) scene.overlays.push_back(FromProto(overlay));
  for (const v1::NumberedEvent& message : frame.events()) {
    // A newer server may have kinds of event that this SDK lacks.
    if (const auto event = FromProto(message.event()); event.ok()) scene.events.push_back(*event);
  }
  const auto convert = [this](auto&... lists) {
    ((lists = FromCore(convention_, std::move(lists))), ...);
  };
  convert(scene.poses, scene.platforms, scene.stimuli, scene.overlays, scene.events);
  return scene;
}

absl::Status FrameReader::AddRig(const v1::Rig& message) {
  FOOTFALL_ASSIGN_OR_RETURN(Rig read, FromProto(message));
  const auto rig = std::make_shared<const Rig>(std::move(read));
  decoder_.AddRig(rig);
  rigs_[rig->id] = RigForCaller(rig, convention_);
  return absl::OkStatus();
}

absl::Status FrameReader::AddGround(const v1::GroundUpdate& update) {
  // A newer server may have shapes of ground that this SDK lacks.
  if (update.chunk().part().shape_case() != v1::GroundPart::SHAPE_NOT_SET) {
    FOOTFALL_RETURN_IF_ERROR(ground_chunks_.Add(update.chunk()));
  }
  if (!update.last()) return absl::OkStatus();
  FOOTFALL_ASSIGN_OR_RETURN(auto parts, ReadGround(std::exchange(ground_chunks_, {}).Finish()));
  ground_ =
      std::make_shared<const std::vector<GroundPart>>(FromCore(convention_, std::move(parts)));
  return absl::OkStatus();
}

absl::StatusOr<Pose> FrameReader::ReadFloats(const v1::CreaturePose& message) const {
  const auto rig = rigs_.find(message.rig());
  if (rig == rigs_.end() ||
      message.joints_size() != kFloatsPerJoint * rig->second->skeleton.size() ||
      message.scales_size() != 3 * std::ssize(rig->second->scaled_joints)) {
    return absl::DataLossError(
        absl::StrCat("the pose of creature ", message.id(), " fits no rig that was sent"));
  }
  Pose pose{.rig = rig->second};
  ReadPose(message, pose);
  return pose;
}

}  // namespace footfall
