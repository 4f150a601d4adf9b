#include "core/simulation/goals/procedural_goals.h"

#include <algorithm>
#include <span>

#include "core/layers/procedural/noise.h"
#include "core/math/random.h"
#include "core/rig/anatomy.h"
#include "core/simulation/goals/layer_goals.h"

namespace footfall {
namespace {

constexpr float kWidestSeparationLegs = 2;
constexpr uint64_t kNoiseStream = 0x6e6f697365;  // Apart from the creature's other random numbers.

class ProcedureWriter {
 public:
  ProcedureWriter(const Creature& creature, int lane, Goals& goals)
      : creature_(creature), lane_(lane), goals_(goals) {}

  void Wiggle(const Vec3& gain_rad) {
    if (!gain_rad.isZero(0)) Add(0, gain_rad * Separation());
  }

  // A leg that clips have taken no longer shows the gait's steps.
  void PlayStep(const StepTrack& track) {
    const std::vector<GroundedLeg>& clip_legs = creature_.grounding->legs;
    const float shown = clip_legs.empty() ? 1 : 1 - clip_legs[track.leg].weight;
    Add(track.bone, TurnAt(track, creature_.drivers->steps[track.leg].value()) * shown);
  }

  void LeanTowards(const Vec3& towards, std::span<const Lean> space) {
    if (space.empty() || towards.isZero(0)) return;
    for (const auto& [lean, weight] : BlendLeans(space, towards)) {
      for (const Lean::Turn& turn : lean->turns) Add(turn.bone, turn.turn_rad * weight);
      Add(0, Vec3::Zero(), lean->shift * weight);
    }
  }

  void Shake(const NoiseLayer& noise, uint64_t stream) {
    const LayerDrivers& drivers = *creature_.drivers;
    const Vec3 signal = LayeredNoise(stream, drivers.time_s * noise.frequency_hz, noise.octaves);
    Add(noise.bone,
        noise.amplitude_rad.cwiseProduct(signal) * (1 + noise.speed_gain * drivers.vigour.value));
  }

 private:
  void Add(int bone, const Vec3& turn_rad, const Vec3& shift = Vec3::Zero()) {
    const Quat turn = Bank(turn_rad.z()) * Yaw(turn_rad.y()) * Pitch(turn_rad.x());
    AddToBone(creature_, bone, {turn, shift}, lane_, goals_);
  }

  // How far the ankles of one side are ahead of where they stand, in the mean.
  float AheadOn(float side) const {
    float sum_m = 0;
    float count = 0;
    for (int i = 0; i < creature_.body.leg_count(); ++i) {
      const LegMetrics leg = creature_.body.leg(i);
      if (leg.side != side) continue;
      sum_m += goals_.legs[i].ankle.z[lane_] * creature_.scale - leg.standing_home_m.z() -
               leg.sole.ankle_m.z();
      ++count;
    }
    return sum_m / std::max(count, 1.0f);
  }

  // It reads the goals, so it follows clips and controls as it does the gait.
  float Separation() const {
    return std::clamp((AheadOn(1) - AheadOn(-1)) / creature_.body.leg_m, -kWidestSeparationLegs,
                      kWidestSeparationLegs);
  }

  const Creature& creature_;
  int lane_;
  Goals& goals_;
};

}  // namespace

void WriteProcedures(const Creature& creature, int lane, Goals& goals) {
  const Procedures& procedures = creature.rig->anatomy->procedures;
  if (procedures.empty()) return;
  ProcedureWriter writer(creature, lane, goals);
  writer.LeanTowards(creature.drivers->balance.low.value, procedures.lean_down);
  writer.LeanTowards(creature.drivers->balance.high.value, procedures.lean_up);
  writer.Wiggle(procedures.wiggle_rad);
  for (const StepTrack& track : procedures.step_tracks) writer.PlayStep(track);
  const uint64_t stream = RandomBits(kNoiseStream, creature.id);
  for (size_t i = 0; i < procedures.noise.size(); ++i) {
    writer.Shake(procedures.noise[i], RandomBits(stream, i));
  }
}

}  // namespace footfall
