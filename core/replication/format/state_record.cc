#include "core/replication/format/state_record.h"

#include <cmath>

#include "core/replication/format/bytes.h"

namespace footfall::replication {
namespace {

// A prediction must ask with the authority's bits, so nothing is rounded.
void ForEachNumber(auto& probe, const auto& visit) {
  visit(probe.id);
  for (auto& part : probe.origin_m) visit(part);
  for (auto& part : probe.direction) visit(part);
  visit(probe.length_m);
  visit(probe.radius_m);
}

}  // namespace

std::string WriteState(const CreatureState& state) {
  std::string body;
  AppendVarint(state.creature, body);
  AppendFixed(state.time_s, body);
  AppendSized(state.snapshot, body);
  for (const Probe& probe : state.probes) {
    ForEachNumber(probe, [&](auto number) { AppendFixed(number, body); });
  }
  return body;
}

std::optional<CreatureState> ReadState(std::string_view body) {
  ByteReader reader(body);
  const auto read = [&]<typename Number>(Number& number) {
    number = reader.Fixed<Number>();
    reader.Require(std::isfinite(number));
  };
  CreatureState state = {.creature = reader.Varint()};
  read(state.time_s);
  state.snapshot = reader.Sized();
  while (reader.ok() && !reader.rest().empty()) {
    ForEachNumber(state.probes.emplace_back(Probe{state.creature}), read);
  }
  return reader.ok() ? std::optional(state) : std::nullopt;
}

}  // namespace footfall::replication
