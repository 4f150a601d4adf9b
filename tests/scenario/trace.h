// What one creature was seen to do. Every place comes from the outputs alone, by forward
// kinematics in double, and is in the stage's frame.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/world/outputs.h"
#include "tests/scenario/terrain.h"
#include "tests/scenario/units.h"

namespace footfall::scenario {

using Placement = Eigen::Transform<double, 3, Eigen::AffineCompact, Eigen::DontAlign>;

// A point that one joint carries.
struct Marker {
  int joint = kNoJoint;
  Point local = Point::Zero();
};

struct Frame {
  uint64_t tick = 0;
  Seconds time = 0s;
  Seconds dt = 0s;
  Placement root;
  std::vector<Placement> joints;
  Gait gait = Gait::kAuto;
  uint32_t planted_legs = 0;
  bool cut = false;
  std::vector<Event> events;  // As given: in their platform's frame, or the world's.
  std::vector<Probe> probes;
  std::vector<Sample> answers;  // The truth about each of `probes`, before loss, delay or noise.
  std::vector<ControlResult> controls;
  std::vector<RootMotion> root_motions;
  size_t bits = 0;  // A hash of all that the tick said of this creature.

  bool planted(int leg) const { return ((planted_legs >> leg) & 1) != 0; }
  Point At(int joint) const { return joints[joint].translation(); }
  Point At(const Marker& marker) const { return joints[marker.joint] * marker.local; }
  // As (left, up, forward) from the root.
  Point FromRoot(const Point& point_m) const { return root.inverse() * point_m; }
};

struct Leg {
  std::string name;  // Of its foot.
  std::vector<int> joints;
  std::vector<Marker> sole;  // The foot's skin points, or its tip.
  Point home_m;              // The sole's middle at rest, from the root.

  Point SoleMiddle(const Frame& frame) const;
};

using Stance = std::span<const Frame>;

struct Trace {
  Trace(std::string name, std::shared_ptr<const Rig> rig, Terrain terrain);

  std::string name;
  std::shared_ptr<const Rig> rig;
  Terrain terrain;
  Frame rest;
  std::vector<Leg> legs;
  std::vector<Frame> frames;

  int Joint(std::string_view joint) const;
  const Control& ControlNamed(std::string_view control) const;  // Throws if there is none.
  int leg_count() const { return static_cast<int>(legs.size()); }
  double hip_height_m() const;  // At rest: the h of the Froude number.

  // The point of `joint` that is at `rest_m` when the rig is at rest.
  Marker Mark(int joint, const Point& rest_m) const;
  // Where the joint now points what pointed along `rest_direction`.
  Point Direction(const Frame& frame, int joint, const Point& rest_direction) const;

  Point At(const Frame& frame, std::string_view joint) const { return frame.At(Joint(joint)); }
  // As the tick reported it. Throws if it did not.
  double MissOf(const Frame& frame, std::string_view control) const;

  // The frames that end after `from`, and no later than `to`. Throws if there are none.
  Trace During(Seconds from, Seconds to = Seconds::max()) const;
  // The first frame that ends after `time`.
  const Frame& FrameAt(Seconds time) const;

  std::vector<Event> Events(EventType type) const;
  std::vector<Event> Events(EventType type, int leg) const;
  std::vector<Event> steps() const;  // Lifts and plants.

  // Each run of frames through which the leg stays planted.
  std::vector<Stance> Stances(int leg) const;
  // Those that begin with a plant and end with a lift.
  std::vector<Stance> WholeStances(int leg) const;

  // A creature's pose and control results, without its events and probes.
  Frame Observe(const TickOutputs& outputs, const CreaturePose& pose,
                const Placement& stage_to_world) const;

  // Each joint's placement under `root`.
  std::vector<Placement> Pose(const Placement& root, std::span<const Transform> locals) const;
};

}  // namespace footfall::scenario
