#include "client/godot/native/replicator.h"

#include <span>

#include "client/godot/native/world.h"

namespace footfall::godot {

void Replicator::Open(const Variant& world) {
  const World* const source = NativeOf<World>(world);
  if (source && !handle_) Check(footfall_replicator_create(source->handle(), nullptr, &handle_));
}

void Replicator::Change(const Variant& around, const Variant& centre, const Variant& radius,
                        const Variant& rate_hz, const Variant& bytes_per_s) {
  const FootfallReplicatorDef def = {.size = sizeof def,
                                     .centre_m = ToPoint(centre.Vector()),
                                     .radius_m = radius.Float(),
                                     .around = static_cast<uint64_t>(around.Int()),
                                     .rate_hz = rate_hz.Float(),
                                     .bytes_per_s = bytes_per_s.Float()};
  if (handle_) Check(footfall_replicator_change(handle_, &def));
}

Variant Replicator::Write() {
  const Variant list = Variant::Array();
  const FootfallBytes* packets = nullptr;
  int32_t count = 0;
  if (!handle_ || !Check(footfall_replicator_write(handle_, &packets, &count))) return list;
  for (const FootfallBytes& packet : std::span(packets, count)) {
    list.Call("append"_name, Variant::FromBytes(packet));
  }
  return list;
}

void Replicator::Receive(const Variant& acknowledgement) {
  const FootfallBytes bytes = acknowledgement.Bytes();
  footfall_replicator_receive(handle_, bytes.data, bytes.count);
}

}  // namespace footfall::godot
