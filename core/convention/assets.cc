// Skeletons, rigs and clips. Their lengths are in the skeleton's units, and are converted as any
// others, so that a creature's scale is a ratio.
#include "core/convention/convert.h"
#include "core/rig/anatomy.h"

namespace footfall {
void Convert(const ConventionChange& change, Skeleton& skeleton) {
  for (Joint& joint : skeleton.joints) {
    Convert(change, joint.rest_local);
    for (Vec3& point : joint.skin_local) change.Position(point.data());
  }
}

void Convert(const ConventionChange& change, Control& control) {
  change.Position(control.rest_position.data());
  change.Position(control.offset.data());
}

void Convert(const ConventionChange& change, Rig& rig) {
  Convert(change, rig.skeleton);
  Convert(change, rig.spec);
  Convert(change, rig.controls);
  for (Transform& rest : rig.rest_pose) Convert(change, rest);
  for (SoleOutline& sole : rig.soles) {
    for (Vec3* point : {&sole.heel, &sole.ball, &sole.toe}) change.Position(point->data());
    sole.half_width = change.Length(sole.half_width);
  }
  for (Hitbox& hitbox : rig.hitboxes) {
    change.Position(hitbox.start.data());
    change.Position(hitbox.end.data());
    hitbox.radius = change.Length(hitbox.radius);
  }
  rig.height = change.Length(rig.height);
  rig.leg_length = change.Length(rig.leg_length);
}

void Convert(const ConventionChange& change, ClipSource& source) {
  for (ClipTrack& track : source.tracks) {
    for (Quat& rotation : track.rotations) change.Rotation(rotation);
    for (Vec3& translation : track.translations) change.Position(translation.data());
  }
}

void Convert(const ConventionChange& change, Clip& summary) {
  summary.speed = change.Length(summary.speed);
}

std::shared_ptr<const Rig> RigForCaller(std::shared_ptr<const Rig> core_rig,
                                        Convention convention) {
  if (convention == Convention::kGltf) return core_rig;
  auto rig = std::make_shared<Rig>(FromCore(convention, *core_rig));
  if (!rig->anatomy) return rig;
  auto anatomy = std::make_shared<Anatomy>();
  anatomy->core_rig = std::move(core_rig);
  anatomy->clip_to_core = [convention](ClipSource source) {
    return ToCore(convention, std::move(source));
  };
  rig->anatomy = std::move(anatomy);
  return rig;
}

}  // namespace footfall
