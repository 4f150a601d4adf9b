#include "tests/scenario/turns.h"

#include <cmath>
#include <string>

namespace footfall::scenario {
namespace {

// The scale that is left is the creature's, which is the same along every axis.
Quat TurnOfJoint(const Trace& trace, const Frame& frame, int joint) {
  Eigen::Matrix3d turn = frame.joints[joint].linear() * trace.rest.joints[joint].linear().inverse();
  turn.colwise().normalize();
  return Eigen::Quaterniond(turn).cast<float>();
}

Quat TurnOfRoot(const Frame& frame) {
  return Eigen::Quaterniond(frame.root.linear()).cast<float>();
}

Placement OnParent(const Trace& trace, const Frame& frame, int joint) {
  const int parent = trace.rig->skeleton.joints[joint].parent;
  return (parent == kNoJoint ? frame.root : frame.joints[parent]).inverse() * frame.joints[joint];
}

}  // namespace

Quat TurnAbout(const Point& axis, double angle_rad) {
  return Eigen::Quaterniond(Eigen::AngleAxisd(angle_rad, axis.normalized())).cast<float>();
}

double AngleApart(const Quat& a, const Quat& b) {
  return a.cast<double>().angularDistance(b.cast<double>());
}

double SwingOf(const Quat& turn, const Point& axis) {
  const Point tipped = turn.cast<double>().normalized() * axis;
  return std::atan2(tipped.cross(axis).norm(), tipped.dot(axis));
}

double TwistOf(const Quat& turn, const Point& axis) {
  return std::remainder(2 * std::atan2(turn.vec().cast<double>().dot(axis), turn.w()), 360_deg);
}

Quat WorldTurn(const Trace& trace, const Frame& frame, std::string_view joint) {
  return TurnOfJoint(trace, frame, trace.Joint(joint));
}

Quat ModelTurn(const Trace& trace, const Frame& frame, std::string_view joint) {
  return TurnOfRoot(frame).conjugate() * WorldTurn(trace, frame, joint);
}

Quat LocalTurn(const Trace& trace, const Frame& frame, std::string_view joint) {
  const int parent = trace.rig->skeleton.joints[trace.Joint(joint)].parent;
  const Quat above = parent == kNoJoint ? TurnOfRoot(frame) : TurnOfJoint(trace, frame, parent);
  return above.conjugate() * WorldTurn(trace, frame, joint);
}

void PoseGap::Keep(const Trace& trace, const Frame& one, const Frame& other) {
  const Placement across = one.root * other.root.inverse();
  const Quat turned = TurnOfRoot(one) * TurnOfRoot(other).conjugate();
  for (int joint = 0; joint < trace.rig->skeleton.size(); ++joint) {
    const std::string& name = trace.rig->skeleton.joints[joint].name;
    place_m.KeepMost((one.At(joint) - across * other.At(joint)).norm(), trace, name, other);
    turn_rad.KeepMost(
        AngleApart(TurnOfJoint(trace, one, joint), turned * TurnOfJoint(trace, other, joint)),
        trace, name, other);
  }
}

std::vector<std::string> JointsThatDiffer(const Trace& trace, const Frame& one,
                                          const Frame& other) {
  constexpr double kRounding = 1e-5;
  std::vector<std::string> joints;
  for (int joint = 0; joint < trace.rig->skeleton.size(); ++joint) {
    const double gap =
        (OnParent(trace, one, joint).matrix() - OnParent(trace, other, joint).matrix()).norm();
    if (!(gap < kRounding)) joints.push_back(trace.rig->skeleton.joints[joint].name);
  }
  return joints;
}

void KeepStretch(const Trace& trace, const Frame& frame, Measurement& most_m, double scale) {
  for (int joint = 0; joint < trace.rig->skeleton.size(); ++joint) {
    const Joint& bone = trace.rig->skeleton.joints[joint];
    if (bone.parent == kNoJoint || bone.name == trace.rig->spec.body) continue;
    const auto length = [&](const Frame& f) { return (f.At(joint) - f.At(bone.parent)).norm(); };
    most_m.KeepMost(std::abs(length(frame) - scale * length(trace.rest)), trace, bone.name, frame);
  }
}

}  // namespace footfall::scenario
