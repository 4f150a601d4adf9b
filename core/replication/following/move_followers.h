// Sets on a creature what its authority does beyond walking. What its body cannot do is left out.
#pragma once

#include "core/replication/following/following.h"

namespace footfall::replication {

void TakePosture(const Received& received, const Following& following);
void TakeMouth(const Received& received, const Following& following);
void TakeLeap(const Received& received, const Following& following);

}  // namespace footfall::replication
