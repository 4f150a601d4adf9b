#include "core/physics/contacts.h"

#include <algorithm>
#include <cmath>

#include "core/math/easing.h"

namespace footfall {
namespace {

constexpr int kImpulseRounds = 12;
constexpr int kPartingRounds = 24;

// Lesser errors are left alone. The first two are shares of a body's `ease_mps`.
constexpr float kSettledSpeed = 1e-4f;
constexpr float kBouncingSpeed = 0.2f;
constexpr float kSettledRadii = 0.004f;
constexpr float kMostTwistRad = 0.05f;  // In one round.

// A round that changes nothing would be followed by its like, so stopping there changes no bit.
void Relax(std::span<Encounter> encounters, int rounds, const auto& mend) {
  for (bool changed = true; changed && rounds > 0; --rounds) {
    changed = false;
    for (Encounter& encounter : encounters) changed |= mend(encounter);
  }
}

float PartingSpeed(const Encounter& encounter, std::span<const Mover> movers) {
  return (movers[encounter.second].velocity_mps - movers[encounter.first].velocity_mps)
      .dot(encounter.start.normal);
}

bool TradeImpulse(Encounter& encounter, std::span<Mover> movers) {
  Mover& first = movers[encounter.first];
  Mover& second = movers[encounter.second];
  const float lightness = first.inverse_mass + second.inverse_mass;
  const float short_mps = encounter.parting_mps - PartingSpeed(encounter, movers);
  const float more_ns = std::max(short_mps / lightness, -encounter.impulse_ns);
  if (std::abs(more_ns) * lightness <= kSettledSpeed * first.ease_mps) return false;
  encounter.impulse_ns += more_ns;
  first.velocity_mps -= encounter.start.normal * (more_ns * first.inverse_mass);
  second.velocity_mps += encounter.start.normal * (more_ns * second.inverse_mass);
  return true;
}

// A capsule that is pressed at one end gives by turning as well as by moving.
struct Give {
  Give(Mover& pressed, float at_m, const Vec3& normal)
      : mover(pressed),
        lightness(pressed.plane ? 0 : pressed.inverse_mass),
        lever(at_m * pressed.forward.cross(normal).y() / pressed.gyration_m) {}

  float softness() const { return lightness * (1 + Square(lever)); }

  void Apply(const Vec3& normal, float press) const {
    if (lightness == 0) return;
    const float moved_m = press * lightness;
    const float twist =
        std::clamp(moved_m * lever / mover.gyration_m, -kMostTwistRad, kMostTwistRad);
    mover.root_m = Moved(mover.root_m, normal * moved_m);
    mover.forward = (mover.forward + Vec3::UnitY().cross(mover.forward) * twist).normalized();
    mover.turn_rad += twist;
  }

  Mover& mover;
  float lightness;  // An object of the caller's is moved by impulses alone.
  float lever;
};

bool Part(const Encounter& encounter, std::span<Mover> movers, float dt_s) {
  Mover& first = movers[encounter.first];
  Mover& second = movers[encounter.second];
  const Separation now = Separate(first, second, encounter.first + encounter.second);
  const float eased_m = std::max(first.ease_mps, second.ease_mps) * dt_s;
  const float deep_m = std::min(encounter.start.gap_m + eased_m, 0.0f) - now.gap_m;
  if (deep_m <= kSettledRadii * first.radius_m) return false;
  const Give back(first, now.first_m, now.normal);
  const Give on(second, now.second_m, now.normal);
  const float press = deep_m / (back.softness() + on.softness());
  back.Apply(now.normal, -press);
  on.Apply(now.normal, press);
  return true;
}

}  // namespace

void MoveAndCollide(std::span<Mover> movers, std::span<Encounter> encounters, float dt_s) {
  const auto trade = [&](Encounter& encounter) { return TradeImpulse(encounter, movers); };
  for (Encounter& encounter : encounters) {
    encounter.approach_mps = -PartingSpeed(encounter, movers);
    encounter.parting_mps = -std::max(encounter.start.gap_m, 0.0f) / dt_s;
  }
  Relax(encounters, kImpulseRounds, trade);

  for (Mover& mover : movers) {
    mover.root_m = Moved(mover.root_m, mover.velocity_mps * dt_s);
    if (mover.turn_rad != 0) mover.forward = Heading(mover.turn_rad).ToWorld(mover.forward);
  }
  Relax(encounters, kPartingRounds, [&](Encounter& met) { return Part(met, movers, dt_s); });

  // Those that met in this step have only slowed to close their gap. Now they stop, or bounce.
  for (Encounter& encounter : encounters) {
    if (encounter.impulse_ns == 0) continue;
    const Mover& first = movers[encounter.first];
    const float bounce = std::min(first.bounce, movers[encounter.second].bounce);
    const bool hard = encounter.approach_mps > kBouncingSpeed * first.ease_mps;
    encounter.parting_mps = hard ? bounce * encounter.approach_mps : 0;
  }
  Relax(encounters, kImpulseRounds, trade);
}

}  // namespace footfall
