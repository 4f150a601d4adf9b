#include "core/local/saved_world.h"
#include "core/status_macros.h"
#include "tests/fuzz/targets/cast.h"
#include "tests/fuzz/targets/mending.h"
#include "tests/fuzz/targets/promises.h"
#include "tests/fuzz/targets/script.h"
#include "tests/fuzz/targets/targets.h"

namespace footfall::fuzz {
namespace {

// The C library's snapshot, which has waiting samples before the world's own.
absl::Status TrySavedWorld(std::string_view bytes) {
  GroundedWorld grounded;
  grounded.ground = TheCast().ground->solid;
  FOOTFALL_RETURN_IF_ERROR(
      RestoreWorld(MendSavedWorld(bytes), TheCast().rigs, TheCast().clips, grounded));
  for (int tick = 0; tick < 3; ++tick) {
    TickInputs inputs;
    Require(grounded.Step(inputs, {}), "a restored world ticks");
    RequireFinite(grounded.outputs);
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status TrySnapshot(std::string_view bytes) {
  if (bytes.starts_with("FOOTSAVE")) return TrySavedWorld(bytes);
  Session session;
  FOOTFALL_RETURN_IF_ERROR(
      session.Restore(MendSnapshot(bytes), TheCast().rigs, TheCast().clips).status());
  session.SetGround(TheCast().ground);
  v1::TickInputs request;
  for (const double dt_s : {1.0 / 60, 0.1, 0.05}) {
    request.set_dt_s(dt_s);
    Require(ApplyTick(request, session), "a restored world ticks");
    RequireFinite(session.outputs());
    if (request.creatures().empty()) PassOn(session);

    // Orders meet the restored state in ways that time alone does not.
    request.Clear();
    request.set_max_probes(2);
    for (const CreaturePose& pose : session.outputs().poses) {
      v1::CreatureInput& input = *request.add_creatures();
      input.set_id(pose.id);
      input.add_actions()->set_clip(pose.rig->id);
      input.add_handovers()->mutable_mask()->add_joints(pose.rig->spec.head);
    }
  }
  PassOn(session);
  return absl::OkStatus();
}

std::vector<std::string> MakeSnapshots() {
  std::vector<std::string> snapshots;
  PlayCorpus([&](const Session& session, const CapturedTick& /*tick*/, int left) {
    if (left % 2 == 0) snapshots.push_back(session.world().Save());
  });
  GroundedWorld grounded;
  grounded.ground = TheCast().ground->solid;
  TickInputs inputs = {.spawns = {{.id = 1, .rig = TheCast().rigs[0]}}};
  Require(grounded.Step(inputs, {}), "a world ticks");
  snapshots.push_back(SaveWorld(grounded, {}));
  return snapshots;
}

}  // namespace footfall::fuzz
