// One leap, from the crouch before it to the landing. All of it is in the walker's space.
#pragma once

#include <optional>

#include "core/locomotion/walker.h"
#include "core/physics/body.h"

namespace footfall {

// How long a body takes to gather, and to fly to a place, unless it is told.
struct LeapTimes {
  float takes_off_s;
  float lands_s;
};
LeapTimes TimesOf(const Leap& leap, const Point& landing_m, const Walker& walker,
                  const ScaledBody& body);

struct Leaping {
  enum class Phase : uint8_t { kGathering, kFlying, kLanded };

  // For a steered body, before it moves: throws it when the time has come, and says which way it
  // must face meanwhile.
  Intent Steer(Intent intent, float step_s, PhysicalBody& physics, const Walker& walker,
               const ScaledBody& body);

  // Comes after the root's move. `falling` is a steered body's. Returns whether any of it is left.
  bool Advance(std::optional<bool> falling, Walker& walker, const Substep& substep);
  void ApplySample(const Sample& sample, const ScaledBody& body);

  // Each is from 0 to 1.
  float Gathered(const ScaledBody& body) const;
  float Pushed(const ScaledBody& body) const;

  void Visit(auto& field) {
    field("landing", landing);
    field("takes_off", times.takes_off_s, Within{0, 2 * kMaxLeapS});
    field("lands", times.lands_s, Within{0, 2 * kMaxLeapS});
    field("time", time_s, kNotNegative);
    field("phase", phase, Phase::kLanded);
    field("first_probe", first_probe);
    field("probed", probed);
    field("depth", depth_m);
    field("reach", reach, kSprungShare);
    field("climb", climb_rad, Within{-2, 2});
  }

  Obstacle landing;  // The caller's mark, moved onto the ground once that is `known`.
  LeapTimes times = {0, 0};
  float time_s = 0;  // Since it was told.
  Phase phase = Phase::kGathering;
  uint64_t first_probe = 0;
  bool probed = false;
  float depth_m = 0;    // Of its crouch.
  Spring<float> reach;  // How far its feet are out for the ground.
  float climb_rad = 0;  // How steeply it takes off.

 private:
  Vec3 LaunchVelocity(const Point& from_m, float flight_s) const;
  void Gather(Walker& walker, const Substep& substep);
  void Absorb(Walker& walker, const ScaledBody& body) const;
};

// A steered body's legs stop it on its mark, unless it means to run on.
Vec3 SpeedAfterLeap(const Vec3& velocity_mps, const Intent& intent);

}  // namespace footfall
