// A creature as forces and collisions see it. From above it is one capsule along its forward, and
// it fills the height from its clearance to its top.
#pragma once

namespace footfall {

struct Hull {
  // How far it reaches from the root, on the level.
  float reach_m() const { return (centre_m < 0 ? -centre_m : centre_m) + half_length_m + radius_m; }

  float mass_kg = 1;
  float push_mps2 = 0;   // The steering force over the mass, which is the same at any scale.
  float gyration_m = 1;  // Its moment of inertia about any axis is the mass times this squared.
  float centre_m = 0;    // Ahead of the root.
  float half_length_m = 0;
  float radius_m = 0;
  float clearance_m = 0;
  float bounce = 0;
  float hover_mean_share = 0;
  float hover_stiffness = 1;
  float upright_stiffness = 1;
  bool collides = false;
};

}  // namespace footfall
