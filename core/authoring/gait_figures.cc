#include "core/authoring/gait_figures.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "core/layers/clip_leg.h"

namespace footfall {
namespace {

constexpr float kDownShare = 0.5f;  // Of the range of a foot's height.
constexpr float kFloorNoiseLegs = 0.005f;
constexpr float kDownSpeed = 0.1f;  // A share of the body's, that a planted foot goes back at.

using Series = std::vector<float>;

float Range(const Series& series) { return std::ranges::max(series) - std::ranges::min(series); }
float Mean(const Series& series) {
  return std::accumulate(series.begin(), series.end(), 0.0f) / static_cast<float>(series.size());
}

template <typename Frames>
Series Follow(const Frames& frames, const auto& measure) {
  Series series;
  for (const auto& frame : frames) series.push_back(measure(frame));
  return series;
}

// The times that it goes from its lowest third to its highest, round the loop.
int CountSwings(const Series& series) {
  const float low = std::ranges::min(series) + Range(series) / 3;
  const float high = low + Range(series) / 3;
  const size_t start = std::ranges::min_element(series) - series.begin();
  int swings = 0;
  bool behind = true;
  for (size_t i = 0; i < series.size(); ++i) {
    const float value = series[(start + i) % series.size()];
    if (behind && value > high) ++swings;
    behind = behind ? value <= high : value < low;
  }
  return swings;
}

struct LegFigures {
  int cycles = 0;
  float duty = 0;
  float footfall = 0;
  float lift = 0;
};

LegFigures MeasureSteps(const Anatomy& anatomy, const BoneLoop& models, int leg, float travel) {
  std::vector<ClipLeg> samples;
  for (const std::vector<BoneFrame>& model : models)
    samples.emplace_back(anatomy, leg, 1.0f, model);
  const Series heights = Follow(samples, [](const ClipLeg& one) { return one.height_m; });
  LegFigures figures = {
      .cycles = CountSwings(Follow(samples, [](const ClipLeg& one) { return one.middle_m.z(); })),
      .lift = Range(heights)};
  const float down = std::ranges::min(heights) + kDownShare * figures.lift +
                     kFloorNoiseLegs * anatomy.metrics.leg_m;
  const float each = 1 / static_cast<float>(samples.size());
  SineCosine stance = {0, 0};
  for (size_t i = 0; i < samples.size(); ++i) {
    const ClipLeg& now = samples[i];
    const ClipLeg& next = samples[(i + 1) % samples.size()];
    const float back =
        (now.LowestWith(now.sole, now.toe) - now.LowestWith(next.sole, next.toe)).z();
    if (now.height_m > down || back < kDownSpeed * travel * each) continue;
    const auto [sin, cos] =
        SinCos(2 * kPi * each * static_cast<float>(figures.cycles) * static_cast<float>(i));
    stance = {stance.sin + sin, stance.cos + cos};
    figures.duty += each;
  }
  figures.footfall = Atan2(stance.sin, stance.cos) / (2 * kPi);  // Of the stance's middle.
  return figures;
}

absl::Status MeasureLegs(const Anatomy& anatomy, const BoneLoop& models, float travel,
                         GaitFigures& figures) {
  const auto count = static_cast<int>(anatomy.metrics.legs.size());
  float first_footfall = 0;
  for (int leg = 0; leg < count; ++leg) {
    const LegFigures own = MeasureSteps(anatomy, models, leg, travel);
    if (leg == 0) figures.cycles = own.cycles, first_footfall = own.footfall;
    if (own.duty == 0 || own.cycles == 0) {
      return absl::InvalidArgumentError(absl::StrCat("legs[", leg, "] takes no step in it"));
    }
    if (own.cycles != figures.cycles) {
      return absl::InvalidArgumentError(absl::StrCat("legs[0] takes ", figures.cycles,
                                                     " steps in it and legs[", leg, "] takes ",
                                                     own.cycles, "; give a steady loop"));
    }
    const float footfall = own.footfall - first_footfall;
    figures.footfalls.push_back(footfall - std::floor(footfall));
    figures.duty += own.duty / static_cast<float>(count);
    figures.lift += own.lift / static_cast<float>(count);
  }
  return absl::OkStatus();
}

void MeasureTrunk(const PoseRig& pose_rig, const BoneLoop& models, GaitFigures& figures) {
  const auto hips = [&](int axis) {
    return Follow(models, [&](const auto& model) {
      return Mean(Follow(pose_rig.legs,
                         [&](const LegRig& leg) { return model[leg.segments[0]].offset[axis]; }));
    });
  };
  const auto body = [&](const Vec3& direction, int axis) {
    return Follow(models, [&](const auto& model) { return (model[0].turn * direction)[axis]; });
  };
  figures.height = Mean(hips(1));
  figures.bob = Range(hips(1));
  figures.sway = Range(hips(0));
  figures.hips = Range(body(Vec3::UnitX(), 1)) + Range(body(Vec3::UnitX(), 2));
  figures.lean = Atan2(Mean(body(Vec3::UnitY(), 2)), Mean(body(Vec3::UnitY(), 1)));
  if (pose_rig.tails.empty()) return;
  figures.tail = Range(Follow(models, [&](const auto& model) {
    return (model[pose_rig.tails.back().bone].offset - model[0].offset).x();
  }));
}

void MeasureArms(const PoseRig& pose_rig, const BoneLoop& models, GaitFigures& figures) {
  const auto count = static_cast<float>(pose_rig.arms.size());
  for (const ArmRig& arm : pose_rig.arms) {
    const auto upper = [&](const auto& model) -> Vec3 {
      return model[arm.elbow].offset - model[arm.shoulder].offset;
    };
    figures.arm_swing +=
        Range(Follow(models, [&](const auto& model) { return upper(model).normalized().z(); })) /
        count;
    figures.elbow += Mean(Follow(models,
                                 [&](const auto& model) {
                                   return AngleBetween(upper(model), model[arm.wrist].offset -
                                                                         model[arm.elbow].offset);
                                 })) /
                     count;
  }
}

}  // namespace

absl::StatusOr<GaitFigures> MeasureGait(const Anatomy& anatomy, const BoneLoop& loop,
                                        float travel) {
  GaitFigures figures = {.turns = std::vector<Quat>(anatomy.pose_rig.size(), Quat::Identity())};
  BoneLoop models = loop;
  for (size_t i = 0; i < loop.size(); ++i) {
    LocalToModel(
        anatomy.pose_rig, [&](int bone) { return loop[i][bone]; }, models[i]);
    for (size_t bone = 0; bone < loop[i].size(); ++bone) {
      figures.turns[bone] =
          Mix(figures.turns[bone], loop[i][bone].turn, 1 / static_cast<float>(i + 1));
    }
  }
  if (const absl::Status status = MeasureLegs(anatomy, models, travel, figures); !status.ok())
    return status;
  MeasureTrunk(anatomy.pose_rig, models, figures);
  MeasureArms(anatomy.pose_rig, models, figures);
  return figures;
}

}  // namespace footfall
