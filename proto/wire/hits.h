// Hit queries and their answers, to and from the wire.
#pragma once

#include "core/history/hit.h"
#include "footfall/v1/hit_service.pb.h"

namespace footfall {

void ToProto(const HitCast& cast, v1::HitQuery& out);
void ToProto(const HitOverlap& overlap, v1::HitQuery& out);
void ToProto(const Hit& hit, v1::Hit& out);

// The history checks their numbers.
HitCast ReadCast(const v1::HitQuery& query);
HitOverlap ReadOverlap(const v1::HitQuery& query);
Hit FromProto(const v1::Hit& hit);

}  // namespace footfall
