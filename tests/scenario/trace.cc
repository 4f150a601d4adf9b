#include "tests/scenario/trace.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace footfall::scenario {
namespace {

Leg LegOf(const Trace& trace, const LegSpec& spec) {
  Leg leg{.name = spec.joints.back()};
  for (const std::string& joint : spec.joints) leg.joints.push_back(trace.Joint(joint));
  for (const std::string& part : {spec.joints.back(), spec.detached_foot, spec.toe}) {
    if (part.empty()) continue;
    const int joint = trace.Joint(part);
    for (const Vec3& point : trace.rig->skeleton.joints[joint].skin_local) {
      leg.sole.push_back({joint, point.cast<double>()});
    }
  }
  if (leg.sole.empty()) leg.sole = {{leg.joints.back()}};
  leg.home_m = leg.SoleMiddle(trace.rest);
  return leg;
}

template <typename Predicate>
std::vector<Event> EventsThat(const Trace& trace, Predicate wanted) {
  std::vector<Event> events;
  for (const Frame& frame : trace.frames) {
    std::ranges::copy_if(frame.events, std::back_inserter(events), wanted);
  }
  return events;
}

}  // namespace

Point Leg::SoleMiddle(const Frame& frame) const {
  Point sum_m = Point::Zero();
  for (const Marker& marker : sole) sum_m += frame.At(marker);
  return sum_m / static_cast<double>(sole.size());
}

Trace::Trace(std::string name, std::shared_ptr<const Rig> rig, Terrain terrain)
    : name(std::move(name)), rig(std::move(rig)), terrain(std::move(terrain)) {
  rest.root = Placement::Identity();
  rest.joints = Pose(rest.root, this->rig->rest_pose);
  for (const LegSpec& spec : this->rig->spec.legs) legs.push_back(LegOf(*this, spec));
}

int Trace::Joint(std::string_view joint) const { return FindJoint(rig->skeleton, joint).value(); }

const Control& Trace::ControlNamed(std::string_view control) const {
  const auto found = std::ranges::find(rig->controls, control, &Control::name);
  if (found == rig->controls.end()) throw std::out_of_range("no control " + std::string(control));
  return *found;
}

double Trace::MissOf(const Frame& frame, std::string_view control) const {
  for (const ControlResult& result : frame.controls) {
    if (rig->controls.at(result.control).name == control) return result.missed_by_m;
  }
  throw std::out_of_range("no result for " + std::string(control));
}

double Trace::hip_height_m() const {
  double sum_m = 0;
  for (const Leg& leg : legs) sum_m += rest.At(leg.joints.front()).y();
  return sum_m / leg_count();
}

Marker Trace::Mark(int joint, const Point& rest_m) const {
  return {joint, rest.joints[joint].inverse() * rest_m};
}

Point Trace::Direction(const Frame& frame, int joint, const Point& rest_direction) const {
  const Point local = rest.joints[joint].linear().inverse() * rest_direction;
  return (frame.joints[joint].linear() * local).normalized();
}

Trace Trace::During(Seconds from, Seconds to) const {
  Trace part = *this;
  std::erase_if(part.frames, [&](const Frame& f) { return f.time <= from || f.time > to; });
  if (part.frames.empty()) throw std::out_of_range(name + ": no frames at those times");
  return part;
}

const Frame& Trace::FrameAt(Seconds time) const {
  return frames.at(std::ranges::upper_bound(frames, time, {}, &Frame::time) - frames.begin());
}

std::vector<Event> Trace::Events(EventType type) const {
  return EventsThat(*this, [&](const Event& event) { return event.type == type; });
}

std::vector<Event> Trace::Events(EventType type, int leg) const {
  return EventsThat(*this,
                    [&](const Event& event) { return event.type == type && event.leg == leg; });
}

std::vector<Event> Trace::steps() const {
  return EventsThat(*this, [](const Event& event) { return event.leg >= 0; });
}

std::vector<Stance> Trace::Stances(int leg) const {
  std::vector<Stance> stances;
  bool open = false;
  for (const Frame& frame : frames) {
    const bool stepped = std::ranges::count(frame.events, leg, &Event::leg) > 0;
    if (open && frame.planted(leg) && !stepped && !frame.cut) {
      stances.back() = {stances.back().data(), stances.back().size() + 1};
    } else if (frame.planted(leg)) {
      stances.emplace_back(&frame, 1);
    }
    open = frame.planted(leg);
  }
  return stances;
}

std::vector<Stance> Trace::WholeStances(int leg) const {
  std::vector<Stance> stances = Stances(leg);
  std::erase_if(stances, [&](Stance stance) {
    return &stance.front() == &frames.front() || &stance.back() == &frames.back();
  });
  return stances;
}

Frame Trace::Observe(const TickOutputs& outputs, const CreaturePose& pose,
                     const Placement& stage_to_world) const {
  Frame frame{.tick = outputs.tick,
              .time = Seconds(outputs.time_s),
              .gait = pose.gait,
              .planted_legs = pose.planted_legs,
              .cut = pose.cut};
  frame.root = Eigen::Translation3d(pose.root.position_m) *
               pose.root.tilt.cast<double>().normalized() *
               Eigen::AngleAxisd(pose.root.yaw_rad, Point::UnitY());
  if (pose.root.platform == kNoPlatform) frame.root = stage_to_world.inverse() * frame.root;
  std::vector<Transform> locals = rig->rest_pose;
  for (int joint = 0; joint < pose.joints.joint_count(); ++joint) {
    locals[joint].translation = pose.joints.translation(joint);
    locals[joint].rotation = pose.joints.rotation(joint);
  }
  for (int i = 0; i < std::ssize(rig->scaled_joints); ++i) {
    locals[rig->scaled_joints[i]].scale = pose.joints.scale(i);
  }
  frame.joints = Pose(Placement(frame.root).scale(pose.scale), locals);
  const auto results =
      std::ranges::equal_range(outputs.controls, pose.id, {}, &ControlResult::creature);
  frame.controls.assign(results.begin(), results.end());
  return frame;
}

std::vector<Placement> Trace::Pose(const Placement& root, std::span<const Transform> locals) const {
  std::vector<Placement> joints(locals.size());
  for (const int joint : ParentsFirst(rig->skeleton)) {
    const int parent = rig->skeleton.joints[joint].parent;
    joints[joint] = parent == kNoJoint ? root : joints[parent];
    joints[joint]
        .translate(locals[joint].translation.cast<double>())
        .rotate(locals[joint].rotation.cast<double>().normalized())
        .scale(locals[joint].scale.cast<double>());
  }
  return joints;
}

}  // namespace footfall::scenario
