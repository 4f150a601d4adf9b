#include "client/sdk/internal/frame_reader.h"

#include <algorithm>
#include <string>
#include <utility>

#include "client/sdk/internal/messages.h"
#include "core/convention/convention_change.h"
#include "core/status_macros.h"
#include "proto/wire/convention.h"
#include "proto/wire/fields.h"
#include "proto/wire/inputs.h"
#include "proto/wire/inspection.h"
#include "proto/wire/outputs.h"
#include "proto/wire/rig.h"

namespace footfall {
namespace {

Overlay ReadOverlay(const v1::Overlay& message) {
  Overlay overlay{.creature = message.creature(),
                  .inspection = FromProto(message),
                  .gait = ReadGait(message.contacts().gait()),
                  .planted_legs = message.contacts().planted_legs()};
  for (const v1::Probe& probe : message.probes()) overlay.probes.push_back(FromProto(probe));
  return overlay;
}

}  // namespace

absl::StatusOr<std::optional<v1::Frame>> FrameReader::Add(v1::WatchResponse response) {
  if (response.has_ground()) FOOTFALL_RETURN_IF_ERROR(AddGround(response.ground()));
  if (response.has_rig()) FOOTFALL_RETURN_IF_ERROR(AddRig(*response.mutable_rig()));
  if (!response.has_frame()) return std::nullopt;

  v1::Frame& piece = *response.mutable_frame();
  if (!piece.more() && !pieces_.more()) return std::move(piece);
  pieces_.mutable_compact()->append(piece.compact());
  piece.clear_compact();  // Merging would put it in place of those before.
  pieces_.MergeFrom(piece);
  if (piece.more()) return std::nullopt;
  return std::exchange(pieces_, {});
}

absl::StatusOr<WatchedScene> FrameReader::Decode(const v1::Frame& whole) {
  v1::Frame copy;
  const v1::Frame& frame = FromCore(convention_, whole, copy);
  WatchedScene scene{
      .time_s = frame.time_s(), .ground = ground_, .missed_events = frame.missed_events()};
  for (CreatureId id : frame.left()) decoder_.Forget(id);
  if (!frame.compact().empty()) {
    FOOTFALL_ASSIGN_OR_RETURN(scene.poses, ReadCompact(frame.compact()));
  }
  for (const v1::CreaturePose& message : frame.poses()) {
    FOOTFALL_ASSIGN_OR_RETURN(scene.poses.emplace_back(), ReadFloats(message));
  }
  for (Pose& pose : scene.poses) {
    pose.cut = std::ranges::binary_search(frame.cuts(), pose.id) ||
               std::ranges::binary_search(frame.entered(), pose.id);
  }
  for (const auto& platform : frame.platforms()) scene.platforms.push_back(FromProto(platform));
  for (const auto& stimulus : frame.stimuli()) scene.stimuli.push_back(FromProto(stimulus));
  for (const auto& overlay : frame.overlays()) scene.overlays.push_back(ReadOverlay(overlay));
  for (const v1::NumberedEvent& message : frame.events()) {
    // A newer server may have kinds of event that this SDK lacks.
    if (const auto event = FromProto(message.event()); event.ok()) scene.events.push_back(*event);
  }
  return scene;
}

absl::Status FrameReader::AddRig(v1::Rig& message) {
  FOOTFALL_ASSIGN_OR_RETURN(Rig rig, FromProto(message));
  decoder_.AddRig(rigs_[message.id()] = std::make_shared<const Rig>(std::move(rig)));
  if (convention_ == Convention::kGltf) return absl::OkStatus();
  FromCore(convention_, message);
  FOOTFALL_ASSIGN_OR_RETURN(Rig shown, FromProto(message));
  rigs_[message.id()] = std::make_shared<const Rig>(std::move(shown));
  return absl::OkStatus();
}

absl::Status FrameReader::AddGround(const v1::GroundUpdate& update) {
  // A newer server may have shapes of ground that this SDK lacks.
  if (update.chunk().part().shape_case() != v1::GroundPart::SHAPE_NOT_SET) {
    FOOTFALL_RETURN_IF_ERROR(ground_chunks_.Add(update.chunk()));
  }
  if (!update.last()) return absl::OkStatus();
  v1::Ground whole = std::exchange(ground_chunks_, {}).Finish();
  FromCore(convention_, whole);
  std::vector<GroundPart> parts;
  for (const v1::GroundPart& part : whole.parts()) {
    if (part.has_heightfield()) {
      parts.emplace_back(FromProto(part.heightfield()));
    } else {
      FOOTFALL_ASSIGN_OR_RETURN(parts.emplace_back(), FromProto(part.triangles()));
    }
  }
  ground_ = std::make_shared<const std::vector<GroundPart>>(std::move(parts));
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Pose>> FrameReader::ReadCompact(const std::string& records) {
  FOOTFALL_ASSIGN_OR_RETURN(std::vector<Pose> poses, decoder_.Decode(records));
  if (convention_ == Convention::kGltf) return poses;
  const ConventionChange change(convention_, ConventionChange::kFromCore);
  for (Pose& pose : poses) {
    pose.rig = rigs_.at(pose.rig->id);
    change.Position(pose.root.position_m.data());
    pose.root.yaw_rad = ConventionChange::Yaw(pose.root.yaw_rad);
    change.Joints(pose.joints);
    for (Vec3& scale : pose.scales) change.Scale(scale.data());
  }
  return poses;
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
