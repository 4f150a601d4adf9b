#include "tests/fuzz/targets/cast.h"
#include "tests/fuzz/targets/promises.h"
#include "tests/fuzz/targets/script.h"
#include "tests/fuzz/targets/targets.h"

namespace footfall::fuzz {

absl::Status TryTicks(std::string_view text) {
  const Script script = ParseScript(text);
  if (script.empty()) return absl::InvalidArgumentError("no request parses");
  absl::Status first_refusal;
  Session session;
  session.SetGround(TheCast().ground);
  for (const v1::TickInputs& scripted : script) {
    const uint64_t tick = session.world().tick();
    const v1::TickInputs request = Addressed(scripted, session);
    const absl::Status status = ApplyTick(request, session);
    first_refusal.Update(status);
    Require(session.world().tick() == tick + (status.ok() ? 1 : 0), "only a sound tick counts");
    if (!status.ok()) continue;
    for (const Failure& failure : session.outputs().failures) first_refusal.Update(failure.status);
    RequireFinite(session.outputs());
    Require(session.Reply(request)->tick() == tick + 1, "a reply is of its tick");
  }
  PassOn(session);
  Require(World().Restore(session.world().Save(), TheCast().rigs, TheCast().clips).status(),
          "a world that ticks have made can be restored");
  return first_refusal;
}

}  // namespace footfall::fuzz
