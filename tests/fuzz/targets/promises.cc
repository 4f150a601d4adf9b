#include "tests/fuzz/targets/promises.h"

#include "core/codec/encoder.h"
#include "core/history/history.h"
#include "core/history/packed_tick.h"
#include "tests/scenario/bits.h"

namespace footfall::fuzz {

void RequireFinite(const TickOutputs& outputs) {
  Require(scenario::IsFinite(outputs), "poses, events and probes are finite");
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
