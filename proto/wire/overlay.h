// What a creature has in mind, to and from the wire.
#pragma once

#include "core/codec/interest.h"
#include "footfall/v1/frame.pb.h"

namespace footfall {

void ToProto(const Overlay& overlay, const OverlayChoice& choice, v1::Overlay& out);
Overlay FromProto(const v1::Overlay& overlay);

}  // namespace footfall
