// Steps that the caller asks for.
#pragma once

#include "core/locomotion/walker.h"

namespace footfall {

// Takes a step in the world's frame, in place of any that the foot has not begun.
void Order(Walker& walker, const CommandedStep& step);

// How long the foot's next step takes, commanded or not.
float NextSwingS(const Walker& walker, const ScaledBody& body, int leg);

// Aims a foot that is lifting at its command's goal, or as near to it as the leg allows.
void BeginCommand(Walker& walker, const ScaledBody& body, int leg);

}  // namespace footfall
