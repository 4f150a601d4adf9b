#include "proto/wire/interest.h"

#include "core/status_macros.h"
#include "proto/wire/fields.h"

namespace footfall {

void ToProto(const Interest& interest, v1::Interest& out) {
  if (interest.region) {
    v1::Region& region = *out.mutable_region();
    ToProto(interest.region->centre_m, *region.mutable_centre_m());
    region.set_radius_m(interest.region->radius_m);
    region.set_around(interest.region->around);
  }
  out.mutable_creatures()->Assign(interest.creatures.begin(), interest.creatures.end());
  out.set_max_rate_hz(interest.max_rate_hz);
  v1::OverlayChoice& overlays = *out.mutable_overlays();
  overlays.set_probes(interest.overlays.probes);
  overlays.set_footholds(interest.overlays.footholds);
  overlays.set_gaze(interest.overlays.gaze);
  overlays.set_contacts(interest.overlays.contacts);
  overlays.set_effectors(interest.overlays.effectors);
  overlays.set_controls(interest.overlays.controls);
}

absl::StatusOr<Interest> FromProto(const v1::Interest& message) {
  const v1::OverlayChoice& overlays = message.overlays();
  Interest interest{.creatures = {message.creatures().begin(), message.creatures().end()},
                    .max_rate_hz = message.max_rate_hz(),
                    .overlays = {overlays.probes(), overlays.footholds(), overlays.gaze(),
                                 overlays.contacts(), overlays.effectors(), overlays.controls()}};
  if (message.has_region()) {
    const v1::Region& region = message.region();
    interest.region = {FromProto(region.centre_m()), region.radius_m(), region.around()};
  }
  FOOTFALL_RETURN_IF_ERROR(CheckInterest(interest));
  return interest;
}

}  // namespace footfall
