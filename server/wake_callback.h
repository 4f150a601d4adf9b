#pragma once

#include <functional>

namespace footfall {

// Tells a player's or a watcher's stream that there is something to say. It is quick, and safe on
// any thread.
using WakeCallback = std::function<void()>;

}  // namespace footfall
