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
void Relax(std::span<ContactPair> contact_pairs, int rounds, const auto& mend) {
  for (bool changed = true; changed && rounds > 0; --rounds) {
    changed = false;
    for (ContactPair& contact_pair : contact_pairs) changed |= mend(contact_pair);
  }
}

float PartingSpeed(const ContactPair& contact_pair, std::span<const Collider> colliders) {
  return (colliders[contact_pair.second].velocity_mps - colliders[contact_pair.first].velocity_mps)
      .dot(contact_pair.start.normal);
}

bool ExchangeImpulse(ContactPair& contact_pair, std::span<Collider> colliders) {
  Collider& first = colliders[contact_pair.first];
  Collider& second = colliders[contact_pair.second];
  const float lightness = first.inverse_mass + second.inverse_mass;
  const float short_mps = contact_pair.parting_mps - PartingSpeed(contact_pair, colliders);
  const float more_ns = std::max(short_mps / lightness, -contact_pair.impulse_ns);
  if (std::abs(more_ns) * lightness <= kSettledSpeed * first.ease_mps) return false;
  contact_pair.impulse_ns += more_ns;
  first.velocity_mps -= contact_pair.start.normal * (more_ns * first.inverse_mass);
  second.velocity_mps += contact_pair.start.normal * (more_ns * second.inverse_mass);
  return true;
}

// A capsule that is pressed at one end gives by turning as well as by moving.
struct Give {
  Give(Collider& pressed, float at_m, const Vec3& normal)
      : collider(pressed),
        lightness(pressed.plane ? 0 : pressed.inverse_mass),
        lever(at_m * pressed.forward.cross(normal).y() / pressed.gyration_m) {}

  float softness() const { return lightness * (1 + Square(lever)); }

  void Apply(const Vec3& normal, float press) const {
    if (lightness == 0) return;
    const float moved_m = press * lightness;
    const float twist =
        std::clamp(moved_m * lever / collider.gyration_m, -kMostTwistRad, kMostTwistRad);
    collider.root_m = Moved(collider.root_m, normal * moved_m);
    collider.forward =
        (collider.forward + Vec3::UnitY().cross(collider.forward) * twist).normalized();
    collider.turn_rad += twist;
  }

  Collider& collider;
  float lightness;  // An object of the caller's is moved by impulses alone.
  float lever;
};

bool Part(const ContactPair& contact_pair, std::span<Collider> colliders, float dt_s) {
  Collider& first = colliders[contact_pair.first];
  Collider& second = colliders[contact_pair.second];
  const Separation now = Separate(first, second, contact_pair.first + contact_pair.second);
  const float eased_m = std::max(first.ease_mps, second.ease_mps) * dt_s;
  const float deep_m = std::min(contact_pair.start.gap_m + eased_m, 0.0f) - now.gap_m;
  if (deep_m <= kSettledRadii * first.radius_m) return false;
  const Give back(first, now.first_m, now.normal);
  const Give on(second, now.second_m, now.normal);
  const float press = deep_m / (back.softness() + on.softness());
  back.Apply(now.normal, -press);
  on.Apply(now.normal, press);
  return true;
}

}  // namespace

void MoveAndCollide(std::span<Collider> colliders, std::span<ContactPair> contact_pairs,
                    float dt_s) {
  const auto trade = [&](ContactPair& contact_pair) {
    return ExchangeImpulse(contact_pair, colliders);
  };
  for (ContactPair& contact_pair : contact_pairs) {
    contact_pair.approach_mps = -PartingSpeed(contact_pair, colliders);
    contact_pair.parting_mps = -std::max(contact_pair.start.gap_m, 0.0f) / dt_s;
  }
  Relax(contact_pairs, kImpulseRounds, trade);

  for (Collider& collider : colliders) {
    collider.root_m = Moved(collider.root_m, collider.velocity_mps * dt_s);
    if (collider.turn_rad != 0)
      collider.forward = Heading(collider.turn_rad).ToWorld(collider.forward);
  }
  Relax(contact_pairs, kPartingRounds,
        [&](ContactPair& met) { return Part(met, colliders, dt_s); });

  // Those that met in this step have only slowed to close their gap. Now they stop, or bounce.
  for (ContactPair& contact_pair : contact_pairs) {
    if (contact_pair.impulse_ns == 0) continue;
    const Collider& first = colliders[contact_pair.first];
    const float bounce = std::min(first.bounce, colliders[contact_pair.second].bounce);
    const bool hard = contact_pair.approach_mps > kBouncingSpeed * first.ease_mps;
    contact_pair.parting_mps = hard ? bounce * contact_pair.approach_mps : 0;
  }
  Relax(contact_pairs, kImpulseRounds, trade);
}

}  // namespace footfall
