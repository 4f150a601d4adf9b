// Plays a recording at its own pace, into a world that the viewer shows.
#pragma once

#include <istream>
#include <memory>
#include <span>

#include "absl/status/status.h"
#include "client/cli/serving.h"

namespace footfall {

// Starts again at each end, until Ctrl-C. Each of the recording's `rigs` is drawn as the model that
// has its skeleton, if one of the flags' or a built-in one does.
absl::Status ShowReplay(std::istream& file, std::span<const std::shared_ptr<const Rig>> rigs,
                        const ServingFlags& flags);

}  // namespace footfall
