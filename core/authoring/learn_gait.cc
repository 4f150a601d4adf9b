// The clip and the creature's own walk are measured in one way, and the spec is corrected by their
// differences a few times. So no formula has to say what each field does.
#include "core/authoring/learn_gait.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_format.h"
#include "core/authoring/cycles.h"
#include "core/authoring/gait_figures.h"
#include "core/layers/clip_cursor.h"
#include "core/rig/build/posture.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

constexpr int kCorrections = 6;
constexpr int kSamplesPerCycle = 96;
constexpr float kSlowestFroude = 0.002f;
constexpr float kFastestClipFroude = 20;
constexpr float kMostDuty = 0.85f;
constexpr float kDutyLeeway = 0.1f;  // Past it, the legs' reach is what decides a stance.
constexpr float kUnseenTurnRad = Radians(2);
constexpr float kGaitMargin = 1.4f;  // Between the clip's Froude number and a change of gait.

float Rounded(float value, float per_unit) { return std::round(value * per_unit) / per_unit + 0; }
float Degrees(float radians) { return radians / Radians(1); }

absl::StatusOr<GaitFigures> MeasureClip(const Anatomy& anatomy, const Clip& clip, int samples) {
  BoneLoop loop(samples, std::vector<BoneFrame>(anatomy.pose_rig.size()));
  for (int i = 0; i < samples; ++i) {
    const ClipCursor cursor(clip,
                            clip.duration_s * static_cast<float>(i) / static_cast<float>(samples),
                            /*loops=*/true);
    for (int bone = 0; bone < anatomy.pose_rig.size(); ++bone) loop[i][bone] = cursor.At(bone);
  }
  return MeasureGait(anatomy, loop, clip.speed * clip.duration_s);
}

struct OwnGait {
  GaitFigures figures;
  float cycle_s;
};

absl::StatusOr<OwnGait> MeasureOwn(const Rig& rig, float scale, float speed, float cycle_s) {
  FOOTFALL_ASSIGN_OR_RETURN(const std::shared_ptr<const Rig> repeating, RepeatingRig(rig));
  FOOTFALL_ASSIGN_OR_RETURN(
      const GaitCycle cycle,
      BakeCycle(repeating, scale, {Vec3(0, 0, speed * scale)}, kSamplesPerCycle / cycle_s));
  const Anatomy& anatomy = *repeating->anatomy;
  BoneLoop loop(cycle.frames.size() - 1, std::vector<BoneFrame>(anatomy.pose_rig.size()));
  for (size_t i = 0; i < loop.size(); ++i)
    ReadJoints(anatomy, cycle.frames[i].joints, loop[i], PoseSpace::kRoot);
  FOOTFALL_ASSIGN_OR_RETURN(GaitFigures figures,
                            MeasureGait(anatomy, loop, speed * cycle.duration_s));
  return OwnGait{std::move(figures), cycle.duration_s};
}

// How unlike two gaits are in the timing of each pair of legs, so that a pace is a kind of trot.
float Unlikeness(const GaitRow& row, const std::vector<float>& footfalls) {
  float sum = 0;
  for (size_t leg = 1; leg < footfalls.size(); leg += 2) {
    const auto apart = [&](const auto& order) {
      return std::abs(WrapAngle(2 * kPi * (order[leg] - order[leg - 1])));
    };
    sum += std::abs(apart(row.footfalls) - apart(footfalls));
  }
  return sum;
}

// The clip's gait is made to cover the clip's speed. Many legs keep its order at every speed.
std::vector<GaitRowSpec> LearnTable(const GaitTable& table, const GaitFigures& clip, float froude) {
  const std::vector<GaitRow>& rows = table.rows;
  // Keyed feet skim, so a slow clip may be a walk with a short stance, and a fast one a run with a
  // long one.
  const bool walks = clip.duty > Mix(0.38f, 0.68f, std::min(froude, 1.0f));
  const auto own = std::ranges::min_element(rows, {}, [&](const GaitRow& row) {
    return std::pair((row.bounce == 0) != walks, Unlikeness(row, clip.footfalls));
  });
  std::vector<GaitRowSpec> specs;
  for (auto row = rows.begin(); row != rows.end(); ++row) {
    GaitRowSpec spec = {.kind = row->kind};
    if (row == own || table.paces_by_feet) {
      spec.duty = clip.duty;
      for (const float footfall : clip.footfalls) spec.footfalls.push_back(Rounded(footfall, 100));
    }
    const float from = row <= own ? std::min(row->from_froude, froude / kGaitMargin)
                                  : std::max(row->from_froude, froude * kGaitMargin);
    if (from != row->from_froude && !table.paces_by_feet) spec.from_froude = Rounded(from, 1000);
    if (spec.duty || spec.from_froude) specs.push_back(spec);
  }
  return specs;
}

// About X, then Y, then Z.
Vec3 EulerDegrees(const Quat& turn) {
  const Mat3 m = turn.toRotationMatrix();
  const Vec3 radians(Atan2(m(2, 1), m(2, 2)),
                     Atan2(-m(2, 0), std::sqrt(Square(m(2, 1)) + Square(m(2, 2)))),
                     Atan2(m(1, 0), m(0, 0)));
  return radians.unaryExpr(
      [](float part) { return std::clamp(Rounded(Degrees(part), 10), -180.0f, 180.0f); });
}

// The gait places the body, the legs and a person's arms, and the gaze turns the eyes.
bool TakesPosture(const PoseRig& pose_rig, int bone) {
  const bool swings = std::ranges::any_of(pose_rig.arms, [&](const ArmRig& arm) {
    return arm.flex == 1 && (bone == arm.shoulder || bone == arm.elbow);
  });
  const bool carries_leg = std::ranges::count(pose_rig.legs, bone, &LegRig::carrier) > 0;
  int trunk = bone;
  while (trunk >= pose_rig.legs_end) trunk = pose_rig.carriers[trunk];
  return bone > 0 && trunk >= 0 && trunk < pose_rig.trunk_end && !swings && !carries_leg &&
         pose_rig.handles.fk[bone] != kNoControl && std::ranges::count(pose_rig.eyes, bone) == 0;
}

std::vector<JointTurn> LearnTurns(const Rig& rig, const GaitFigures& clip) {
  const PoseRig& pose_rig = rig.anatomy->pose_rig;
  const std::vector<Quat> usual = EasyTurns(pose_rig);
  std::vector<JointTurn> turns;
  for (int bone = 0; bone < pose_rig.size(); ++bone) {
    const bool starts_tail = !pose_rig.tails.empty() && bone == pose_rig.tails.front().bone;
    const bool differs = std::abs(usual[bone].dot(clip.turns[bone])) < Cos(kUnseenTurnRad / 2);
    if (!TakesPosture(pose_rig, bone) || !(differs || starts_tail)) continue;
    turns.push_back(
        {rig.skeleton.joints[pose_rig.outputs[bone].joint].name, EulerDegrees(clip.turns[bone])});
  }
  return turns;
}

// A walk has no flight, however its feet were keyed to skim.
float LeastDuty(GaitKind kind) {
  return kind == GaitKind::kWalk || kind >= GaitKind::kWave ? 0.52f : 0.2f;
}

void Scale(std::optional<float>& factor, float wanted, float got, float least = 0.05f,
           float most = 4) {
  if (got > 0) factor = Rounded(std::clamp(factor.value_or(1) * wanted / got, least, most), 1000);
}

void Shift(std::optional<float>& value, float by, float least, float most) {
  value = Rounded(std::clamp(value.value_or(0) + by, least, most), 100);
}

// The sway, the hips and the tail go with the bob too, so they make up for its change.
void Correct(const GaitFigures& clip, const GaitFigures& own, const PoseRig& pose_rig,
             GaitSpec& gait) {
  const float bob_before = gait.bob.value_or(1);
  Scale(gait.lift, clip.lift, own.lift);
  Scale(gait.bob, clip.bob, own.bob, 0.3f, 3);
  const float bobbed = gait.bob.value_or(1) / std::max(bob_before, 0.3f);
  Scale(gait.curves.sway, clip.sway, own.sway * bobbed, 0.05f, 2.5f);
  Scale(gait.curves.hips, clip.hips, own.hips * bobbed, 0.05f, 2.5f);
  Scale(gait.curves.tail, clip.tail, own.tail * bobbed);
  Scale(gait.posture.height, clip.height, own.height, 0.5f, 1.05f);
  Shift(gait.posture.lean_deg, Degrees(clip.lean - own.lean), -40, 40);
  for (GaitRowSpec& row : gait.table) {
    if (!row.duty) continue;
    Shift(row.duty, clip.duty - own.duty, clip.duty - kDutyLeeway, clip.duty + kDutyLeeway);
    Shift(row.duty, 0, LeastDuty(row.kind), kMostDuty);
  }
  if (std::ranges::count(pose_rig.arms, 1, &ArmRig::flex) == 0) return;
  Scale(gait.arm_swing, clip.arm_swing, own.arm_swing);
  Shift(gait.posture.elbow_deg, Degrees(clip.elbow - own.elbow), -45, 120);
}

absl::Status CheckWalks(const Rig& rig, const Clip& clip, float froude) {
  if (rig.spec.legs.empty()) return absl::InvalidArgumentError("the rig has no legs");
  if (rig.anatomy->metrics.steps.reactive) {
    return absl::InvalidArgumentError("the rig steps reactively, so it has no gait to learn");
  }
  if (clip.speed == 0) return absl::InvalidArgumentError("it stands on the spot; give a walk");
  if (clip.way.z() < 0.9f) return absl::InvalidArgumentError("it does not walk forwards");
  if (froude >= kSlowestFroude && froude <= kFastestClipFroude) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrFormat(
      "at this size its Froude number is %.2g, which is no gait's; give the creature's real size",
      froude));
}

}  // namespace

absl::StatusOr<GaitSpec> LearnGait(const Rig& rig, const Clip& clip, float scale) {
  FOOTFALL_RETURN_IF_ERROR(CheckBuilt(rig));
  const float froude =
      Square(clip.speed) * scale / (kGravityMps2 * rig.anatomy->metrics.froude_height_m);
  FOOTFALL_RETURN_IF_ERROR(CheckWalks(rig, clip, froude));
  FOOTFALL_ASSIGN_OR_RETURN(const GaitFigures figures,
                            MeasureClip(*rig.anatomy, clip, 8 * kSamplesPerCycle));
  const float cycle_s = clip.duration_s / static_cast<float>(figures.cycles);

  Rig pupil = rig;
  GaitSpec& gait = pupil.spec.gait;
  gait = {.toe_break_deg = gait.toe_break_deg,
          .idle = gait.idle,
          .variety = gait.variety,
          .root_smoothing = gait.root_smoothing,
          .seed = gait.seed};
  FOOTFALL_ASSIGN_OR_RETURN(const std::shared_ptr<const Rig> plain, RepeatingRig(pupil));
  gait.table = LearnTable(*plain->anatomy->metrics.gaits, figures, froude);
  gait.posture.turns = LearnTurns(*plain, figures);
  for (GaitRowSpec& row : gait.table) {
    if (row.duty) Shift(row.duty, 0, LeastDuty(row.kind), kMostDuty);
  }
  for (int i = 0; i < kCorrections; ++i) {
    FOOTFALL_ASSIGN_OR_RETURN(const OwnGait own, MeasureOwn(pupil, scale, clip.speed, cycle_s));
    Scale(gait.stride, cycle_s, own.cycle_s, 0.3f, 2);
    Correct(figures, own.figures, rig.anatomy->pose_rig, gait);
  }
  return gait;
}

}  // namespace footfall
