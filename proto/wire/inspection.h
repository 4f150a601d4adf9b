// What a creature has in mind, to and from the fields of an overlay.
#pragma once

#include "core/world/outputs.h"
#include "footfall/v1/frame.pb.h"

namespace footfall {

void ToProto(const Inspection& mind, v1::Overlay& out);
Inspection FromProto(const v1::Overlay& overlay);

}  // namespace footfall
