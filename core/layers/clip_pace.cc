#include "core/layers/clip_pace.h"

#include <algorithm>
#include <vector>

#include "core/layers/clip_cursor.h"
#include "core/math/sort.h"

namespace footfall {
namespace {

constexpr float kDownShare = 0.2f;  // Of the range of a foot's height.
constexpr float kFloorNoiseLegs = 0.005f;
constexpr float kStandingLegsPerS = 0.05f;

float Median(std::vector<float> values) {
  StableSort(values);
  return values[values.size() / 2];
}

// A keyed foot may dip through the floor as it leaves it, so its lowest samples do not count.
float DownHeight(std::vector<ClipLeg> samples) {
  StableSort(samples, {}, &ClipLeg::height_m);
  return Mix(samples[samples.size() / 6].height_m, samples.back().height_m, kDownShare);
}

}  // namespace

std::vector<ClipLeg> SampleLeg(const Anatomy& anatomy, const Clip& clip, int leg, int steps) {
  std::vector<ClipLeg> samples;
  std::vector<BoneFrame> model(anatomy.pose_rig.legs_end);
  for (int i = 0; i <= steps; ++i) {
    const ClipCursor cursor(clip,
                            clip.duration_s * static_cast<float>(i) / static_cast<float>(steps),
                            /*loops=*/true);
    LocalToModel(
        anatomy.pose_rig, [&](int bone) { return cursor.At(bone); }, model);
    samples.emplace_back(anatomy, leg, 1.0f, model);
  }
  return samples;
}

void MeasurePace(const Anatomy& anatomy, Clip& clip) {
  const BodyMetrics& body = anatomy.metrics;
  if (clip.duration_s == 0) return;
  std::vector<float> sideways;
  std::vector<float> forwards;
  SineCosine stance = {};
  for (int leg = 0; leg < std::ssize(body.legs); ++leg) {
    const std::vector<ClipLeg> samples = SampleLeg(anatomy, clip, leg, kPaceSamples);
    const float down = DownHeight(samples) + kFloorNoiseLegs * body.leg_m;
    for (int i = 0; i < kPaceSamples; ++i) {
      const ClipLeg& now = samples[i];
      if (now.height_m > down) continue;
      const Vec3 moved = now.LowestWith(samples[i + 1].sole, samples[i + 1].toe) -
                         now.LowestWith(now.sole, now.toe);
      sideways.push_back(moved.x());
      forwards.push_back(moved.z());
      const auto [sin, cos] = SinCos(2 * kPi * static_cast<float>(i) / kPaceSamples);
      if (leg == 0) stance = {stance.sin + sin, stance.cos + cos};
    }
  }

  const Vec3 travelled =
      Heading(clip.root.front().yaw_rad).ToLocal(clip.root.back().shift - clip.root.front().shift) +
      clip.drift;
  Vec3 stride = Vec3::Zero();
  if (!forwards.empty()) stride = Vec3(Median(sideways), 0, Median(forwards)) * -kPaceSamples;
  const float standing = kStandingLegsPerS * body.leg_m * clip.duration_s;
  if (travelled.norm() > std::max(standing, stride.norm() / 2)) stride = travelled;
  if (stride.norm() > standing) {
    clip.speed = stride.norm() / clip.duration_s;
    clip.way = stride.normalized();
  }
  clip.stance_phase = 0.5f + Atan2(-stance.sin, -stance.cos) / (2 * kPi);
}

}  // namespace footfall
