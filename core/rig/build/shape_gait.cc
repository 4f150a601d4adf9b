#include "core/rig/build/shape_gait.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "core/field_errors.h"
#include "core/math/trig.h"
#include "core/rig/spec/settings.h"
#include "core/rig/spec/spec_fields.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

struct Preset {
  GaitSpec spec;
  float more_duty = 0;
  float gait_changes = 1;  // A factor on their Froude numbers.
};

Preset PresetOf(GaitPreset preset) {
  switch (preset) {
    case GaitPreset::kHeavy:
      return {
          {.stride = 0.95f,
           .lift = 0.85f,
           .arm_swing = 0.8f,
           .curves = {.sway = 2, .hips = 1.3f, .nod = 1.6f, .feet = 0.7f, .follow_through = 1.5f},
           .posture = {.height = 0.96f, .lean_deg = 4, .neck_deg = -10, .tail_deg = -10},
           .weight = 1},
          0.04f,
          1.4f};
    case GaitPreset::kProud:
      return {{.lift = 1.8f,
               .bob = 1.15f,
               .arm_swing = 1.35f,
               .curves = {.shoulders = 1.5f, .nod = 0.6f, .feet = 1.1f},
               .posture = {.lean_deg = -5, .neck_deg = 18, .tail_deg = 45}},
              0,
              0.8f};
    case GaitPreset::kSneaking:
      return {{.stride = 0.9f,
               .lift = 1.7f,
               .bob = 0.4f,
               .arm_swing = 0.4f,
               .curves = {.shoulders = 1.4f, .tail = 0.5f, .follow_through = 0.5f},
               .posture = {.height = 0.8f, .neck_deg = -18, .tail_deg = -15, .elbow_deg = 20}},
              0.06f,
              1.4f};
    case GaitPreset::kMechanical:
      return {{.stride = 0.8f,
               .lift = 1.6f,
               .bob = 0.3f,
               .arm_swing = 0.6f,
               .curves = {0, 0, 0, 0, 0, 0, 0.4f, 0},
               .posture = {.height = 0.96f, .elbow_deg = 50},
               .idle = 0,
               .variety = 0}};
  }
  return {};
}

void ScaleBy(std::optional<float> factor, auto&... values) {
  ((values *= factor.value_or(1)), ...);
}

void ScaleCurves(const GaitCurvesSpec& spec, TrunkCurves& curves) {
  ScaleBy(spec.sway, curves.slow_sway_legs, curves.fast_sway_legs);
  ScaleBy(spec.hips, curves.pelvis_twist.walking, curves.pelvis_twist.running,
          curves.pelvis_roll.walking, curves.pelvis_roll.running);
  ScaleBy(spec.shoulders, curves.shoulder_twist.walking, curves.shoulder_twist.running,
          curves.shoulder_roll, curves.blade_slide);
  ScaleBy(spec.back, curves.back_arch, curves.back_weave);
  ScaleBy(spec.nod, curves.neck_nod);
  ScaleBy(spec.tail, curves.tail_wag);
  ScaleBy(spec.feet, curves.feet);
  ScaleBy(spec.follow_through, curves.follow_through);
}

// Factors multiply and angles add, so that a spec goes on from its preset.
void ApplyManner(const GaitSpec& spec, GaitTable& table) {
  ScaleBy(spec.stride, table.stride_scale);
  ScaleBy(spec.lift, table.lift);
  ScaleBy(spec.bob, table.bob);
  ScaleBy(spec.arm_swing, table.curves.arm_swing.walking, table.curves.arm_swing.running);
  ScaleCurves(spec.curves, table.curves);
  ScaleBy(spec.posture.height, table.posture.height);
  table.posture.lean_rad += Radians(spec.posture.lean_deg.value_or(0));
  table.posture.neck_rad += Radians(spec.posture.neck_deg.value_or(0));
  table.posture.tail_rad += Radians(spec.posture.tail_deg.value_or(0));
  table.posture.elbow_rad += Radians(spec.posture.elbow_deg.value_or(0));
  table.curves.weight += spec.weight.value_or(0);
  table.idle = spec.idle.value_or(table.idle);
  table.variety = spec.variety.value_or(table.variety);
}

void ApplyPreset(const Preset& preset, GaitTable& table) {
  ApplyManner(preset.spec, table);
  for (GaitRow& row : table.rows) {
    row.from_froude *= preset.gait_changes;
    for (float* duty : {&row.duty.slow, &row.duty.fast}) *duty += preset.more_duty;
  }
}

absl::Status CheckRow(const GaitRowSpec& spec, int leg_count) {
  FOOTFALL_RETURN_IF_ERROR(CheckRange("from_froude", spec.from_froude, 0, 1000));
  FOOTFALL_RETURN_IF_ERROR(CheckRange("duty", spec.duty, 0.15f, 0.9f));
  FOOTFALL_RETURN_IF_ERROR(CheckRange("fast_duty", spec.fast_duty, 0.15f, 0.9f));
  if (!spec.footfalls.empty() && std::ssize(spec.footfalls) != leg_count) {
    return FieldError("footfalls", spec.footfalls.size(), " are given, but there are ", leg_count,
                      " legs; give one for each, in the order of `legs`");
  }
  for (size_t i = 0; i < spec.footfalls.size(); ++i) {
    FOOTFALL_RETURN_IF_ERROR(
        CheckRange(absl::StrCat("footfalls[", i, "]"), spec.footfalls[i], 0, 1));
  }
  return absl::OkStatus();
}

std::string NameOf(GaitKind kind) {
  return std::string(EnumNames(kind)[static_cast<size_t>(kind) + 1]);
}

absl::Status ApplyRow(const GaitRowSpec& spec, int leg_count, std::vector<GaitRow>& rows) {
  const auto row = std::ranges::find(rows, spec.kind, &GaitRow::kind);
  if (row == rows.end()) {
    std::string known;
    for (const GaitRow& other : rows) absl::StrAppend(&known, " ", NameOf(other.kind));
    return FieldError("kind", "a body with these legs has only:", known);
  }
  FOOTFALL_RETURN_IF_ERROR(CheckRow(spec, leg_count));
  if (row == rows.begin() && spec.from_froude.value_or(0) > 0) {
    return FieldError("from_froude", "the slowest gait starts from 0");
  }
  row->from_froude = spec.from_froude.value_or(row->from_froude);
  row->duty.slow = spec.duty.value_or(row->duty.slow);
  row->duty.fast = spec.fast_duty.value_or(spec.duty.value_or(row->duty.fast));
  if (spec.duty || spec.fast_duty) {
    row->least_duty =
        row->bounce == 0
            ? row->duty
            : BySpeed{std::min({row->least_duty.slow, row->duty.slow, row->duty.fast})};
    row->eases_duty = 0;
  }
  std::ranges::copy(spec.footfalls, row->footfalls.begin());
  return absl::OkStatus();
}

}  // namespace

absl::Status ShapeGait(const GaitSpec& spec, int leg_count, GaitTable& table) {
  if (spec.preset) ApplyPreset(PresetOf(*spec.preset), table);
  ApplyManner(spec, table);
  constexpr float kLeastSmoothing = 1e-3f;  // Less is over within any tick, and overflows.
  const float smoothing = spec.root_smoothing.value_or(1);
  table.root_smoothing = smoothing < kLeastSmoothing ? 0 : smoothing;
  table.seed = static_cast<uint32_t>(spec.seed.value_or(0));
  for (size_t i = 0; i < spec.table.size(); ++i) {
    const GaitRowSpec& row = spec.table[i];
    FOOTFALL_RETURN_IF_ERROR(InItem("gait.table", i, ApplyRow(row, leg_count, table.rows)));
    if (std::ranges::count(spec.table, row.kind, &GaitRowSpec::kind) > 1) {
      return FieldError("gait.table", "it has ", NameOf(row.kind), " twice");
    }
  }
  return absl::OkStatus();
}

}  // namespace footfall
