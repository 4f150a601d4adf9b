#include "client/sdk/internal/local_world.h"

#include <utility>
#include <variant>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/sdk/internal/messages.h"
#include "core/status_macros.h"
#include "footfall/v1/rig_service.pb.h"
#include "proto/wire/clip.h"
#include "proto/wire/convention.h"
#include "proto/wire/ground.h"
#include "proto/wire/rig.h"

namespace footfall {
namespace {

template <typename Item>
absl::StatusOr<Item> Registered(const std::map<uint64_t, Item>& items, const char* kind,
                                uint64_t id) {
  const auto found = items.find(id);
  if (found != items.end()) return found->second;
  return absl::NotFoundError(absl::StrCat("no ", kind, " ", id, " has been registered here"));
}

template <typename Item>
std::vector<Item> AllRegistered(const std::map<uint64_t, Item>& items) {
  std::vector<Item> all;
  all.reserve(items.size());
  for (const auto& [id, item] : items) all.push_back(item);
  return all;
}

}  // namespace

LocalWorld::LocalWorld(Convention convention)
    : convention_(convention), reader_([this](uint64_t id) { return CallersRig(id); }) {}

absl::StatusOr<std::shared_ptr<const Rig>> LocalWorld::RegisterRig(const Skeleton& skeleton,
                                                                   const RigSpec& spec) {
  v1::RegisterRigRequest request;
  ToProto(skeleton, *request.mutable_skeleton());
  ToProto(spec, *request.mutable_spec());
  ToCore(convention_, request);
  FOOTFALL_ASSIGN_OR_RETURN(const Skeleton core_skeleton, FromProto(request.skeleton()));
  FOOTFALL_ASSIGN_OR_RETURN(const RigSpec core_spec, FromProto(request.spec()));
  FOOTFALL_ASSIGN_OR_RETURN(Rig rig, BuildRig(core_skeleton, core_spec));
  const uint64_t id = rig.id;
  rigs_.try_emplace(id, std::make_shared<const Rig>(std::move(rig)));
  return CallersRig(id);
}

absl::StatusOr<std::shared_ptr<const Clip>> LocalWorld::RegisterClip(const Rig& rig,
                                                                     const ClipSource& source) {
  FOOTFALL_ASSIGN_OR_RETURN(const auto core_rig, Registered(rigs_, "rig", rig.id));
  ClipAssembler assembler;
  for (v1::ClipSource& piece : SplitClip(source)) {
    ToCore(convention_, piece);
    FOOTFALL_RETURN_IF_ERROR(assembler.Add(piece));
  }
  FOOTFALL_ASSIGN_OR_RETURN(Clip clip, BuildClip(*core_rig, assembler.source()));
  v1::ClipSummary summary;
  ToProto(clip, summary);
  FromCore(convention_, summary);
  clips_.try_emplace(summary.id(), std::make_shared<const Clip>(std::move(clip)));
  return std::make_shared<const Clip>(FromProto(summary));
}

absl::Status LocalWorld::UploadGround(std::span<const GroundPart> parts) {
  v1::Ground source = WriteGround(parts);
  ToCore(convention_, source);
  FOOTFALL_ASSIGN_OR_RETURN(auto ground, BuildHostedGround(std::move(source)));
  session_.SetGround(std::move(ground));
  return absl::OkStatus();
}

absl::Status LocalWorld::Tick(v1::TickInputs& request, TickResult& result,
                              ParallelFor parallel_for) {
  ToCore(convention_, request);
  FOOTFALL_RETURN_IF_ERROR(session_.Tick(
      request, [this](uint64_t id) { return Registered(rigs_, "rig", id); },
      [this](uint64_t id) { return Registered(clips_, "clip", id); }, parallel_for));
  return reader_.Read(FromCore(convention_, *session_.Reply(request), converted_.Renew()), result);
}

absl::Status LocalWorld::Restore(std::string_view snapshot) {
  return session_.Restore(snapshot, AllRegistered(rigs_), AllRegistered(clips_)).status();
}

absl::StatusOr<std::shared_ptr<const Rig>> LocalWorld::CallersRig(uint64_t id) const {
  FOOTFALL_ASSIGN_OR_RETURN(const auto core_rig, Registered(rigs_, "rig", id));
  v1::Rig message;
  ToProto(*core_rig, message);
  return RigForCaller(std::move(message), convention_);
}

}  // namespace footfall
