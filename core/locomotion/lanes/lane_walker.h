// Walkers of one rig, one in each lane. Places and directions are in each one's root's frame.
#pragma once

#include "core/locomotion/walker.h"
#include "core/math/lane_easing.h"
#include "core/math/lane_gather.h"
#include "core/math/lane_trig.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

using Placement = BasicPlacement<Float>;
using StepTiming = BasicStepTiming<Float>;

struct Motion {
  // How fast a point that rides with the root moves.
  HWY_INLINE Vec3 At(const Vec3& point_m) const {
    return {velocity_mps.x + turn_radps * point_m.z, 0, velocity_mps.z - turn_radps * point_m.x};
  }

  Vec3 velocity_mps;
  Float turn_radps;
};

struct LaneWalker {
  // `scale` is of each against `its_body`.
  LaneWalker(const Each<Walker>& its_walkers, const BodyMetrics& its_body, Float its_scale,
             Float its_beat_s);

  int leg_count() const { return static_cast<int>(body.legs.size()); }
  HWY_INLINE Float Scaled(float length_m) const { return scale * length_m; }
  HWY_INLINE Vec3 Scaled(const footfall::Vec3& point_m) const { return Splat(point_m) * scale; }
  HWY_INLINE Motion motion() const { return {travel.velocity_mps.value, travel.turn_radps.value}; }
  HWY_INLINE Float cycles_per_s() const { return pace.hurry.value / pace.cycle_s.value; }

  // The root of the Froude number.
  HWY_INLINE Float VigourOf(Float speed_mps) const { return speed_mps * (beat_s / height_m); }

  // From 0 at rest to 1 at an easy walk.
  HWY_INLINE Float striding() const { return Saturate(pace.vigour.value * (1 / 0.3f)); }

  HWY_INLINE Float AtBounce(const ByBounce& value) const {
    return Mix(value.walking, value.running, pace.bounce.value);
  }

  // From -1 to 1, a whole number of times in each life cycle.
  HWY_INLINE Float Wave(float times, Float phase) const {
    return CosOfCycles(times * pace.life_clock + phase);
  }

  // What `read` gives for each one's row of the gait table.
  HWY_INLINE Float OfGait(const auto& read) const {
    const std::vector<GaitRow>& rows = gaits.rows;
    Float value = std::invoke(read, rows[0]);
    for (size_t row = 1; row < rows.size(); ++row) {
      value = Select(gait_row < static_cast<float>(row), value, std::invoke(read, rows[row]));
    }
    return value;
  }

  Each<Walker> each;
  const BodyMetrics& body;
  const GaitTable& gaits;
  Float scale;
  Float leg_m;
  Float height_m;  // The h of the Froude number.
  Float beat_s;
  BasicTravel<Float> travel;
  BasicPace<Float> pace;
  Heading heading;
  Vec3 gradient;
  Float gait_row;
  Mask stepping;
  Mask shifts_homes;
};

struct LaneFoothold {
  HWY_INLINE Vec3 gradient() const { return Horizontal(normal) * (-1 / Max(normal.y, 0.1f)); }

  Vec3 point_m;
  Vec3 normal;
  Float yaw_rad;
  Float shift_m;
  Mask guessed;
  Mask missing;
  Mask among_steps;
  Mask heel_overhangs;
  Mask toe_overhangs;
};

struct LaneFoot : BasicFoot<Float> {
  LaneFoot(const LaneWalker& walker, int its_leg);

  // Writes back its `BasicFoot`.
  void Store() const;

  // Reads the lanes whose bits are set again.
  void Reload(const LaneWalker& walker, uint32_t lanes);

  int leg;
  const LegMetrics& limb;
  Each<Foot> each;
  BasicSwing<Float> swing;
  LaneFoothold hold;
  LaneFoothold next;
  Float partner_lameness;
  Vec3 home_m;
  Mask planted;
  Mask swinging;
  Mask loose;
  Mask has_next;
  Mask blending;
  Mask rough;
  Mask restless;  // Its foothold moves, in a glide or a creep.
  // Of a reactive foot.
  Float lifts_in_s;
  Mask put;

 private:
  LaneFoot(const LaneWalker& walker, int its_leg, const Each<Foot>& feet);
  void Unpack(const LaneWalker& walker);

  // All that is not in its `BasicFoot` or its swing, as it was read.
  std::array<Float, 9> read_hold_;
  std::array<Float, 9> read_next_;
  std::array<Float, 3> read_state_;
};

struct LaneSubstep {
  // A spring whose half-life is a share of the creature's beat.
  HWY_INLINE Damping Ease(Float beats) const { return {beats * beat_s, dt_s}; }

  Each<WalkJob> jobs;
  Float dt_s;
  Float beat_s;
  Mask cut;
};

// The first jobs' walkers, with room for their feet, which the caller lends.
struct LaneWalk {
  LaneWalk(const BodyMetrics& body, std::span<WalkJob* const> jobs, LaneFoot* room);

  // Comes after step 2.
  void ReloadChanges();

  LaneWalker walker;
  LaneSubstep substep;
  std::span<LaneFoot> feet;
};

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
