#include "client/godot/native/signals.h"

namespace footfall::godot {

void EmitSignal(const Variant& creature, const FootfallEvent& event, const Affine& platform,
                const Variant& other) {
  const Vec3 position = platform * FromC(event.position_m);
  const Vec3 normal = platform.linear() * FromC(event.normal);
  const auto emit = [&](const char* signal, const auto&... arguments) {
    creature.Call("emit_signal"_name, signal, arguments...);
  };
  switch (event.type) {
    case FOOTFALL_EVENT_PLANT:
      return emit("stepped", event.leg, position, normal, other);
    case FOOTFALL_EVENT_FALL:
      return emit("left_ground");
    case FOOTFALL_EVENT_LAND:
      return emit("landed", position, event.impact_speed_mps);
    case FOOTFALL_EVENT_GAZE:
      return emit("gazed",
                  event.reason == FOOTFALL_GAZE_FORCED
                      ? Variant::FromId(creature.Get("look_target"_name).Id())
                      : other,
                  position);
    default:
      return;
  }
}

}  // namespace footfall::godot
