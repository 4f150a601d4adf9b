#include "proto/archive/archived_rig.h"

#include <utility>

#include "core/rig/rebuild_rig.h"
#include "core/status_macros.h"
#include "proto/wire/rig.h"

namespace footfall {

void ToProto(const Rig& rig, v1::ArchivedRig& out) {
  out.set_id(rig.id);
  ToProto(rig.skeleton, *out.mutable_skeleton());
  ToProto(rig.spec, *out.mutable_spec());
}

absl::StatusOr<std::shared_ptr<const Rig>> BuildArchivedRig(const v1::ArchivedRig& archived) {
  FOOTFALL_ASSIGN_OR_RETURN(const Skeleton skeleton, FromProto(archived.skeleton()));
  FOOTFALL_ASSIGN_OR_RETURN(const RigSpec spec, FromProto(archived.spec()));
  FOOTFALL_ASSIGN_OR_RETURN(Rig rig, RebuildRig(skeleton, spec));
  rig.id = archived.id();
  return std::make_shared<const Rig>(std::move(rig));
}

}  // namespace footfall
