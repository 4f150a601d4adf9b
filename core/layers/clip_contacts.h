#pragma once

#include "core/layers/clip.h"

namespace footfall {

// Fills in the `contacts` of a clip whose pace has been measured: one stance for each time that a
// foot sweeps backwards.
void FindContacts(const Anatomy& anatomy, Clip& clip);

}  // namespace footfall
