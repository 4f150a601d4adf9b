#include "proto/wire/hits.h"

#include "proto/wire/fields.h"

namespace footfall {

void ToProto(const HitCast& cast, v1::HitQuery& out) {
  out.set_time_s(cast.time_s);
  out.mutable_ignore()->Assign(cast.ignore.begin(), cast.ignore.end());
  v1::HitCast& shape = *out.mutable_cast();
  ToProto(cast.origin_m, *shape.mutable_origin_m());
  ToProto(cast.direction, *shape.mutable_direction());
  shape.set_length_m(cast.length_m);
  shape.set_radius_m(cast.radius_m);
}

void ToProto(const HitOverlap& overlap, v1::HitQuery& out) {
  out.set_time_s(overlap.time_s);
  out.mutable_ignore()->Assign(overlap.ignore.begin(), overlap.ignore.end());
  v1::HitOverlap& shape = *out.mutable_overlap();
  ToProto(overlap.centre_m, *shape.mutable_centre_m());
  shape.set_radius_m(overlap.radius_m);
}

void ToProto(const Hit& hit, v1::Hit& out) {
  out.set_creature(hit.creature);
  out.set_joint(hit.joint);
  out.set_distance_m(hit.distance_m);
  ToProto(hit.point_m, *out.mutable_point_m());
  ToProto(hit.normal, *out.mutable_normal());
  out.set_inside(hit.inside);
}

HitCast ReadCast(const v1::HitQuery& query) {
  return {.time_s = query.time_s(),
          .origin_m = FromProto(query.cast().origin_m()),
          .direction = FromProto(query.cast().direction()),
          .length_m = query.cast().length_m(),
          .radius_m = query.cast().radius_m(),
          .ignore = {query.ignore().begin(), query.ignore().end()}};
}

HitOverlap ReadOverlap(const v1::HitQuery& query) {
  return {.time_s = query.time_s(),
          .centre_m = FromProto(query.overlap().centre_m()),
          .radius_m = query.overlap().radius_m(),
          .ignore = {query.ignore().begin(), query.ignore().end()}};
}

Hit FromProto(const v1::Hit& hit) {
  return {.creature = hit.creature(),
          .joint = hit.joint(),
          .distance_m = hit.distance_m(),
          .point_m = FromProto(hit.point_m()),
          .normal = FromProto(hit.normal()),
          .inside = hit.inside()};
}

}  // namespace footfall
