#include "client/cli/bench/gait_clips.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/layers/clip.h"
#include "core/local/grounded_world.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

constexpr double kClipFroudes[] = {0.04, 0.45};
constexpr double kCaptureFromS = 3;
constexpr double kGiveUpS = 30;

// A pose has its top joints in the root's frame, and a clip has them in the skeleton's space.
void AddPoseKeys(const CreaturePose& pose, float time_s, ClipSource& source) {
  const Rig& rig = *pose.rig;
  source.tracks.resize(rig.skeleton.size());
  for (int i = 0; i < rig.skeleton.size(); ++i) {
    const Transform& given = rig.skeleton.joints[i].rest_local;
    const Transform& rest = rig.rest_pose[i];
    const Quat to_given = given.rotation * rest.rotation.conjugate();
    ClipTrack& track = source.tracks[i];
    track.joint = rig.skeleton.joints[i].name;
    track.rotation_times_s.push_back(time_s);
    track.rotations.push_back((to_given * pose.joints.rotation(i)).normalized());
    if (!rig.motion[i].translates) continue;
    track.translation_times_s.push_back(time_s);
    track.translations.emplace_back(given.translation +
                                    to_given * (pose.joints.translation(i) - rest.translation));
  }
}

// On the spot, from one landing of the first leg to its next, with a key for each tick.
absl::StatusOr<ClipSource> CaptureCycle(const std::shared_ptr<const Rig>& rig, double speed_mps) {
  const auto side_m = static_cast<float>(4 * kGiveUpS * speed_mps);
  FOOTFALL_ASSIGN_OR_RETURN(
      const std::unique_ptr<Ground> floor,
      BuildGround(
          TriangleMesh{.vertices_m = {{-side_m, 0, -side_m}, {side_m, 0, -side_m}, {0, 0, side_m}},
                       .triangles = {{0, 1, 2}}}));
  World world;
  TickInputs inputs = {.spawns = {{.id = 1, .rig = rig}}};
  TickOutputs outputs;
  ClipSource source = {.name = "cycle"};
  for (int keys = 0; world.time_s() < kGiveUpS;) {
    FOOTFALL_RETURN_IF_ERROR(world.Step(inputs, outputs));
    if (!outputs.failures.empty()) return outputs.failures.front().status;
    const bool lands = outputs.time_s > kCaptureFromS &&
                       std::ranges::any_of(outputs.events, [](const Event& event) {
                         return event.type == EventType::kPlant && event.leg == 0;
                       });
    if (lands || keys > 0) {
      AddPoseKeys(outputs.poses.front(), static_cast<float>(keys++ * inputs.dt_s), source);
    }
    if (lands && keys > 1) return source;
    CastOnGround(*floor, outputs.probes, inputs.samples, RunSerially);
    inputs.spawns.clear();
    inputs.creatures = {{.id = 1, .root = Root{{0, 0, speed_mps * outputs.time_s}}}};
  }
  return absl::FailedPreconditionError("--clips: the model takes no steps to make a clip from");
}

}  // namespace

absl::StatusOr<BaseLayer> CaptureGaitClips(const std::shared_ptr<const Rig>& rig) {
  BaseLayer base;
  for (const double froude : kClipFroudes) {
    const double speed_mps = std::sqrt(froude * kGravityMps2 * rig->leg_length);
    FOOTFALL_ASSIGN_OR_RETURN(const ClipSource source, CaptureCycle(rig, speed_mps));
    FOOTFALL_ASSIGN_OR_RETURN(Clip clip, BuildClip(*rig, source));
    base.clips.push_back({std::make_shared<const Clip>(std::move(clip))});
  }
  return base;
}

}  // namespace footfall
