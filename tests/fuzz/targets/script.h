// Tick requests in Protobuf's text form, with a line of "---" between them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "proto/archive/capture.h"

namespace footfall::fuzz {

using Script = std::vector<v1::TickInputs>;

// Leaves out what does not parse, and what is past the length that keeps a run quick.
Script ParseScript(std::string_view text);
std::string PrintScript(const Script& script);

// Plays each of the corpus's sound scripts on the cast's ground. `left` counts the ticks to come.
void PlayCorpus(absl::FunctionRef<void(const Session&, const CapturedTick&, int left)> after_tick);

// Nobody could guess a probe's id, so a sample for probe n answers the nth of the last tick's, and
// its point is taken from that probe's middle.
v1::TickInputs Addressed(v1::TickInputs request, const Session& session);

// With the cast's rigs and clips.
absl::Status ApplyTick(const v1::TickInputs& request, Session& session);

}  // namespace footfall::fuzz
