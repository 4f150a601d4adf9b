#include "core/rig/rebuild_rig.h"

#include "core/rig/spec/rig_hash.h"
#include "core/status_macros.h"

namespace footfall {

absl::StatusOr<Rig> RebuildRig(const Skeleton& skeleton, const RigSpec& full_spec) {
  const uint64_t id = HashRig(skeleton, full_spec);
  absl::StatusOr<Rig> unchanged = BuildRig(skeleton, full_spec);
  if (unchanged.ok() && unchanged->id == id) return unchanged;

  RigSpec closed = full_spec;
  closed.omit = {BodyPart::kLegs, BodyPart::kArms, BodyPart::kSpine, BodyPart::kNeck,
                 BodyPart::kHead, BodyPart::kEyes, BodyPart::kEars,  BodyPart::kTails};
  FOOTFALL_ASSIGN_OR_RETURN(Rig rig, BuildRig(skeleton, closed));
  rig.spec.omit = full_spec.omit;
  rig.id = id;
  return rig;
}

}  // namespace footfall
