// One creature's evolving state.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/boxed.h"
#include "core/climbing/climber.h"
#include "core/controls/controller.h"
#include "core/gaze/gaze.h"
#include "core/layers/flinch.h"
#include "core/layers/grounding.h"
#include "core/layers/joint_overrides.h"
#include "core/layers/procedural/drivers.h"
#include "core/locomotion/walker.h"
#include "core/long_body/track.h"
#include "core/math/lengths.h"
#include "core/math/plain.h"
#include "core/physics/body.h"
#include "core/physics/leap.h"
#include "core/postures/mouth_reach.h"
#include "core/postures/resting.h"
#include "core/reach/touch.h"
#include "core/simulation/detail.h"
#include "core/simulation/footsteps.h"
#include "core/simulation/plans.h"
#include "core/simulation/platforms.h"
#include "core/simulation/root_delta.h"

namespace footfall {

// A goal that is farther off is brought this near.
inline constexpr float kFarthestGoalLegs = 1000;

struct Creature {
  Creature(CreatureId creature_id, const Rig& its_rig, float its_scale);

  // Stands it at its first root.
  void Appear(const Root& at, const Platforms& platforms);

  // Each takes what has passed its check.
  void ApplyInput(const CreatureInput& input, double dt_s, const Platforms& platforms);
  void ApplySample(const Sample& sample, const Platforms& platforms);

  // Moves what it knows of the world with the platforms that carry it.
  void Ride(std::span<const PlatformMove> moves);

  Inspection Inspect() const;

  // `heading` is its walker's.
  BodyFrame Frame(const Heading& heading) const {
    const Place& place = walker.travel.place;
    return climber ? climber->Frame(walker.travel)
                   : BodyFrame{place.position_m, place.yaw_rad, heading};
  }
  BodyFrame Frame() const { return Frame(Heading(walker.travel.place.yaw_rad)); }

  // A point in metres from the root, for Pose. One that no limb could reach is brought nearer.
  Float3 InSkeletonUnits(const Vec3& point_m) const {
    return Plain(Vec3(AtMost(point_m, kFarthestGoalLegs * body.leg_m) * (1 / scale)));
  }

  void Visit(auto& field) {
    field("root_position", root.position_m);
    field("root_yaw", root.yaw_rad);
    field("root_platform", root.platform);
    field("orders", held_inputs);
    field("prober", prober);
    field("walker", walker);
    field("physics", physics);
    field("controller", controller);
    field("animator", animator);
    field("grounding", grounding);
    field("drivers", drivers);
    field("footsteps", footsteps);
    field("touches", touches, kMaxChains);
    field("gaze", gaze);
    field("wake", root_delta);
    field("custody", overrides);
    field("detail", detail);
    field("flinches", flinches, OmittedIfAbsent());
    field("climber", climber);
    if (climber) field("root_tilt", root.tilt.coeffs());
    field("resting", resting);
    field("mouth", mouth);
    field("leap", leap);
    field("track", track);
  }

  // What a tick's inputs reach comes first, so that it shares few cache lines.
  CreatureId id;
  const Rig* rig;
  float scale;
  bool cut = false;                        // For one tick,
  std::optional<Vec3> given_velocity_mps;  // as this is.
  Detail detail;
  Root root;  // As callers see it: local to its platform.
  HeldInputs held_inputs;
  Prober prober;
  Boxed<PhysicalBody> physics;
  Boxed<Controller> controller;
  Boxed<Animator> animator;
  Boxed<Grounding> grounding;
  Boxed<LayerDrivers> drivers;
  Boxed<JointOverrides> overrides;
  Boxed<Plans> given_plans;  // Only a follower has any.
  // Each of these is there only while it is needed.
  Boxed<Climber> climber;
  Boxed<Resting> resting;
  Boxed<MouthReach> mouth;
  Boxed<Leaping> leap;
  Boxed<Track> track;
  std::optional<Flinches> flinches;
  std::vector<Touch> touches;  // One per arm.
  Walker walker;

  ScaledBody body;
  GazeSettings gaze_settings;
  Gaze gaze;
  Footsteps footsteps;
  RootDelta root_delta;
};

}  // namespace footfall
