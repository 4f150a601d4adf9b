#include "tests/fuzz/targets/script.h"

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "google/protobuf/text_format.h"
#include "tests/fuzz/targets/cast.h"
#include "tests/fuzz/targets/promises.h"
#include "tests/fuzz/targets/targets.h"

namespace footfall::fuzz {
namespace {

constexpr char kBetweenTicks[] = "---\n";
constexpr size_t kMostScriptedTicks = 12;

auto CastRig(uint64_t id) { return TheCast().RigOf(id); }
auto CastClip(uint64_t id) { return TheCast().ClipOf(id); }

}  // namespace

Script ParseScript(std::string_view text) {
  const google::protobuf::LogSilencer silencer;
  Script script;
  for (const absl::string_view part :
       absl::StrSplit(absl::string_view(text.data(), text.size()), kBetweenTicks)) {
    v1::TickInputs request;
    // The text form, unlike the wire's, lets in strings that are not UTF-8.
    if (google::protobuf::TextFormat::ParseFromString(std::string(part), &request) &&
        request.ParseFromString(request.SerializeAsString())) {
      script.push_back(std::move(request));
    }
    if (script.size() == kMostScriptedTicks) break;
  }
  return script;
}

std::string PrintScript(const Script& script) {
  return absl::StrJoin(script, kBetweenTicks, [](std::string* out, const v1::TickInputs& request) {
    *out += request.ShortDebugString() + "\n";
  });
}

void PlayCorpus(absl::FunctionRef<void(const Session&, const CapturedTick&, int left)> after_tick) {
  for (const auto& [name, text] : ReadCorpus("tick")) {
    if (IsNamedBad(name)) continue;
    Session session;
    session.SetGround(TheCast().ground);
    const Script script = ParseScript(text);
    int left = static_cast<int>(script.size());
    for (const v1::TickInputs& request : script) {
      Require(session.Tick(Addressed(request, session), CastRig, CastClip), "the corpus plays");
      after_tick(session, CaptureTick(session), --left);
    }
  }
}

v1::TickInputs Addressed(v1::TickInputs request, const Session& session) {
  const std::vector<Probe>& probes = session.outputs().probes;
  for (v1::Sample& sample : *request.mutable_samples()) {
    if (sample.probe() - 1 >= probes.size()) continue;
    const Probe& probe = probes[sample.probe() - 1];
    sample.set_creature(probe.creature);
    sample.set_probe(probe.id);
    const Point middle_m = Moved(probe.origin_m, probe.direction * (probe.length_m / 2));
    v1::Point& point_m = *sample.mutable_point_m();
    point_m.set_x(point_m.x() + middle_m.x());
    point_m.set_y(point_m.y() + middle_m.y());
    point_m.set_z(point_m.z() + middle_m.z());
  }
  return request;
}

absl::Status ApplyTick(const v1::TickInputs& request, Session& session) {
  return session.Tick(request, CastRig, CastClip);
}

}  // namespace footfall::fuzz
