#include "tests/scenario/clips.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "tests/scenario/play.h"

namespace footfall::scenario {
namespace {

// The key before a time, and the share of the way from it to the next.
std::pair<size_t, float> KeyAt(const std::vector<float>& times_s, Seconds time) {
  if (times_s.size() == 1) return {0, 0};
  const size_t next = std::clamp<size_t>(
      std::ranges::upper_bound(times_s, time.count()) - times_s.begin(), 1, times_s.size() - 1);
  return {next - 1, (time.count() - times_s[next - 1]) / (times_s[next] - times_s[next - 1])};
}

}  // namespace

ClipTrack Swinging(const std::string& joint, const Vec3& axis, Seconds lasts,
                   const std::function<double(Seconds)>& angle_rad) {
  ClipTrack track = {joint};
  for (int key = 0; key <= std::lround(30 * lasts.count()); ++key) {
    track.rotation_times_s.push_back(static_cast<float>(key) / 30);
    track.rotations.emplace_back(Eigen::AngleAxisf(angle_rad(key * 1.0s / 30), axis));
  }
  return track;
}

ClipSource Captured(const Creature& creature, double speed_mps) {
  const Trace walk = Play(Walking(creature, speed_mps), 9s).During(5s);
  const std::vector<Event> plants = walk.Events(EventType::kPlant, 0);
  const Trace cycle = walk.During(Seconds(plants.at(0).time_s), Seconds(plants.at(1).time_s));
  ClipSource source = {.name = "captured"};
  for (int joint = 0; joint < creature.skeleton.size(); ++joint) {
    const Joint& given = creature.skeleton.joints[joint];
    if (given.parent == kNoJoint) continue;
    ClipTrack& track = source.tracks.emplace_back(ClipTrack{given.name});
    for (size_t key = 0; key <= cycle.frames.size(); ++key) {
      const Frame& frame = cycle.frames[key % cycle.frames.size()];
      const Placement local = frame.joints[given.parent].inverse() * frame.joints[joint];
      track.rotation_times_s.push_back(static_cast<float>(key) / 60);
      track.rotations.emplace_back(local.rotation().cast<float>());
      track.translations.emplace_back(local.translation().cast<float>());
    }
    track.translation_times_s = track.rotation_times_s;
  }
  return source;
}

std::vector<Transform> PoseOf(const ClipSource& source, const Skeleton& skeleton, Seconds time) {
  std::vector<Transform> pose;
  for (const Joint& joint : skeleton.joints) {
    Transform& local = pose.emplace_back(joint.rest_local);
    const auto track = std::ranges::find(source.tracks, joint.name, &ClipTrack::joint);
    if (track == source.tracks.end()) continue;
    if (const auto& keys = track->rotations; !keys.empty()) {
      const auto [key, share] = KeyAt(track->rotation_times_s, time);
      local.rotation = keys[key].slerp(share, keys[std::min(key + 1, keys.size() - 1)]);
    }
    if (const auto& keys = track->translations; !keys.empty()) {
      const auto [key, share] = KeyAt(track->translation_times_s, time);
      local.translation =
          keys[key] * (1 - share) + keys[std::min(key + 1, keys.size() - 1)] * share;
    }
  }
  return pose;
}

std::shared_ptr<const Clip> Upload(const Creature& creature, const ClipSource& source) {
  absl::StatusOr<Clip> clip = BuildClip(*creature.Build(), source);
  if (!clip.ok()) throw std::runtime_error(source.name + ": " + clip.status().ToString());
  return std::make_shared<const Clip>(*std::move(clip));
}

Script PlayingBase(const BaseLayer& base) {
  return [=](const Cue& cue) { cue.input.base = base; };
}

Script Acting(const Action& action) {
  return [=](const Cue& cue) { cue.input.actions.push_back(action); };
}

}  // namespace footfall::scenario
