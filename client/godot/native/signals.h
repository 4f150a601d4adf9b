// Turns the library's events into the signals of FootfallModifier3D.
#pragma once

#include "client/godot/native/variant.h"

namespace footfall::godot {

// `platform` is where the event's platform is. `other` is the collider of a step, or the target of
// a gaze.
void EmitSignal(const Variant& creature, const FootfallEvent& event, const Affine& platform,
                const Variant& other);

}  // namespace footfall::godot
