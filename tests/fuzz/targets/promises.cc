#include "tests/fuzz/targets/promises.h"

#include "core/codec/encoder.h"
#include "core/history/history.h"
#include "core/history/packed_tick.h"

namespace footfall::fuzz {

void RequireFinite(const TickOutputs& outputs) {
  for (const CreaturePose& pose : outputs.poses) {
    Eigen::VectorXf floats(kFloatsPerJoint * pose.joints.joint_count());
    pose.joints.CopyTo({floats.data(), static_cast<size_t>(floats.size())});
    Require(floats.allFinite() && pose.root.position_m.allFinite(), "a pose is finite");
  }
  for (const Event& event : outputs.events) {
    Require(event.position_m.allFinite(), "an event is finite");
  }
  for (const Probe& probe : outputs.probes) {
    Require(probe.origin_m.allFinite() && probe.direction.allFinite(), "a probe is finite");
  }
}

void PassOn(const Session& session) {
  PoseEncoder().Encode(session.outputs().poses);
  for (const CreaturePose& pose : session.outputs().poses) {
    Require(session.world().Inspect(pose.id).has_value(), "what is posed can be inspected");
  }
  const auto packed = std::make_shared<PackedTick>();
  packed->Pack(session.world(), session.outputs(), nullptr);
  History history;
  history.Keep(packed);
  history.Overlap({.time_s = history.newest_s(), .radius_m = 0.5f}).IgnoreError();
}

}  // namespace footfall::fuzz
