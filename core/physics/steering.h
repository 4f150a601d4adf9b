// The level forces of a body's own legs, which follow an intent.
#pragma once

#include "core/physics/barriers.h"
#include "core/rig/scaled_body.h"
#include "core/world/inputs.h"

namespace footfall {

// The speed at which v²/(g·h) is `froude`.
float SpeedAt(const ScaledBody& body, float froude);
float TopSpeed(const ScaledBody& body);

// Each returns the rate that `dt_s` of its drive leaves. `turn_radps` is the present one.
struct Steering {
  float Turn(const Vec3& velocity_mps, float turn_radps) const;
  Vec3 Push(const Vec3& velocity_mps, float turn_radps, const Barriers& barriers) const;

  const ScaledBody& body;
  const Intent& intent;
  Place place;
  float dt_s;
};

// A body that is off its feet scrapes along the ground.
Vec3 Scrape(const Vec3& velocity_mps, const ScaledBody& body, float dt_s);

}  // namespace footfall
