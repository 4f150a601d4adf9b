// The body of a steered creature. Masses and forces are for a scale of 1, and go with its cube.
#pragma once

#include <optional>

namespace footfall {

struct PhysicsSpec {
  std::optional<float> mass_kg;
  std::optional<float> steering_force_n;  // The most that an intent pushes with.
  // One level capsule about the trunk, along its forward. Without length it is a sphere.
  std::optional<float> radius_legs;
  std::optional<float> half_length_legs;
  std::optional<float> clearance_legs;  // It passes over what is lower.
  std::optional<float> bounce;          // The share of its speed that it keeps in a collision.
  // The hover spring keeps its height over the closest ground, moved this share towards the mean.
  std::optional<float> hover_mean_share;
  // Factors on the frequencies that the creature's size gives.
  std::optional<float> hover_stiffness;
  std::optional<float> upright_stiffness;
  std::optional<bool> collides;  // With other creatures.
};

}  // namespace footfall
