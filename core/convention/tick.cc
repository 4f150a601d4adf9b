// What goes into a tick, and what comes out of it or is asked about it.
#include "core/convention/convert.h"

namespace footfall {

void Convert(const ConventionChange& change, Root& root) {
  change.Position(root.position_m.data());
  root.yaw_rad = ConventionChange::Yaw(root.yaw_rad);
  change.Rotation(root.tilt);
}

// Its rig stays, since the world runs the `SimulatedRig` behind it.
void Convert(const ConventionChange& change, Spawn& spawn) { Convert(change, spawn.root); }

void Convert(const ConventionChange& change, CreatureInput& input) {
  if (input.root) Convert(change, *input.root);
  if (input.velocity_mps) change.Position(input.velocity_mps->data());
  if (input.intent) {
    change.Position(input.intent->velocity_mps.data());
    if (auto& yaw_rad = input.intent->yaw_rad) yaw_rad = ConventionChange::Yaw(*yaw_rad);
  }
  if (input.look_at && input.look_at->target_m) change.Position(input.look_at->target_m->data());
  if (input.mouth_at && input.mouth_at->target_m) change.Position(input.mouth_at->target_m->data());
  if (input.leap) change.Position(input.leap->landing_m.data());
  for (ControlInput& control : input.controls) {
    if (control.position_m) change.Position(control.position_m->data());
    if (control.rotation) change.Rotation(*control.rotation);
  }
  if (input.impulse) {
    change.Position(input.impulse->linear_ns.data());
    change.Moment(input.impulse->angular_nms.data());
  }
  for (Blow& blow : input.blows) change.Position(blow.linear_ns.data());
  for (CommandedStep& step : input.steps) {
    change.Position(step.position_m.data());
    change.Rotation(step.rotation);
    if (step.speed_mps) step.speed_mps = change.Length(*step.speed_mps);
  }
  if (input.base) {
    for (BaseClip& clip : input.base->clips) {
      if (clip.speed_mps) clip.speed_mps = change.Length(*clip.speed_mps);
    }
  }
  change.Joints(input.pose);
}

void Convert(const ConventionChange& change, Platform& platform) {
  change.Position(platform.position_m.data());
  change.Rotation(platform.rotation);
}

void Convert(const ConventionChange& change, Sample& sample) {
  change.Position(sample.point_m.data());
  change.Direction(sample.normal.data());
  change.Position(sample.object_velocity_mps.data());
}

void Convert(const ConventionChange& change, Stimulus& stimulus) {
  change.Position(stimulus.position_m.data());
}

void Convert(const ConventionChange& change, TickInputs& inputs) {
  Convert(change, inputs.platforms);
  Convert(change, inputs.spawns);
  Convert(change, inputs.creatures);
  Convert(change, inputs.samples);
  Convert(change, inputs.stimuli);
}

void Convert(const ConventionChange& change, Pose& pose) {
  Convert(change, pose.root);
  change.Joints(pose.joints);
  for (Vec3& scale : pose.scales) change.Scale(scale.data());
  pose.missed_by_m = change.Length(pose.missed_by_m);
}

void CopyJoints(const PoseView& pose, Convention to, std::span<float> packed) {
  pose.CopyTo(packed);
  if (to != Convention::kGltf) ConventionChange(to, ConventionChange::kFromCore).Joints(packed);
}

Vec3 ScaleFromCore(Convention to, Vec3 scale) {
  if (to != Convention::kGltf)
    ConventionChange(to, ConventionChange::kFromCore).Scale(scale.data());
  return scale;
}

void Convert(const ConventionChange& change, Event& event) {
  change.Position(event.position_m.data());
  change.Direction(event.normal.data());
  event.yaw_rad = ConventionChange::Yaw(event.yaw_rad);
  event.impact_speed_mps = change.Length(event.impact_speed_mps);
  change.Position(event.impulse_ns.data());
}

void Convert(const ConventionChange& change, Probe& probe) {
  change.Position(probe.origin_m.data());
  change.Direction(probe.direction.data());
  probe.length_m = change.Length(probe.length_m);
  probe.radius_m = change.Length(probe.radius_m);
}

void Convert(const ConventionChange& change, ControlResult& result) {
  result.missed_by_m = change.Length(result.missed_by_m);
}

void Convert(const ConventionChange& change, RootMotion& motion) {
  change.Position(motion.shift_m.data());
  motion.yaw_rad = ConventionChange::Yaw(motion.yaw_rad);
}

void Convert(const ConventionChange& change, Interest& interest) {
  if (!interest.region) return;
  change.Position(interest.region->centre_m.data());
  interest.region->radius_m = change.Length(interest.region->radius_m);
}

void Convert(const ConventionChange& change, Overlay& overlay) {
  Convert(change, overlay.probes);
  Inspection& inspection = overlay.inspection;
  for (Inspection::Foot& foot : inspection.feet) {
    change.Position(foot.foothold_m.data());
    change.Direction(foot.normal.data());
  }
  change.Position(inspection.eye_m.data());
  change.Position(inspection.gaze_target_m.data());
  for (Point& effector_m : inspection.effectors_m) change.Position(effector_m.data());
  for (Inspection::Held& held : inspection.controls) {
    change.Position(held.position_m.data());
    change.Rotation(held.rotation);
    held.missed_by_m = change.Length(held.missed_by_m);
  }
}

void Convert(const ConventionChange& change, HitCast& cast) {
  change.Position(cast.origin_m.data());
  change.Direction(cast.direction.data());
  cast.length_m = change.Length(cast.length_m);
  cast.radius_m = change.Length(cast.radius_m);
}

void Convert(const ConventionChange& change, HitOverlap& overlap) {
  change.Position(overlap.centre_m.data());
  overlap.radius_m = change.Length(overlap.radius_m);
}

void Convert(const ConventionChange& change, Hit& hit) {
  hit.distance_m = change.Length(hit.distance_m);
  change.Position(hit.point_m.data());
  change.Direction(hit.normal.data());
}

}  // namespace footfall
