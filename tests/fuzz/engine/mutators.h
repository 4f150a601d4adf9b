// Changes that keep an input's structure. Changes to single bytes seldom get past a parser.
#pragma once

#include <string>
#include <string_view>

#include "tests/fuzz/engine/rng.h"

namespace footfall::fuzz {

// Changes, drops or repeats a few of the tagged fields, and keeps the lengths around them right.
std::string MutateSnapshot(std::string_view snapshot, Rng& rng);

// libFuzzer's own mutation.
std::string MutateBytes(std::string bytes);

}  // namespace footfall::fuzz
