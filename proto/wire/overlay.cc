#include "proto/wire/overlay.h"

#include "proto/wire/fields.h"
#include "proto/wire/outputs.h"

namespace footfall {

void ToProto(const Overlay& overlay, const OverlayChoice& choice, v1::Overlay& out) {
  const auto chosen = [](bool wanted, const auto& list) {
    return std::span(list).first(wanted ? list.size() : 0);
  };
  const Inspection& mind = overlay.inspection;
  out.set_creature(overlay.creature);
  for (const Probe& probe : chosen(choice.probes, overlay.probes)) {
    ToProto(probe, *out.add_probes());
  }
  if (choice.contacts) {
    out.mutable_contacts()->set_gait(static_cast<v1::Gait>(overlay.gait));
    out.mutable_contacts()->set_planted_legs(overlay.planted_legs);
  }
  for (const Inspection::Foot& foot : chosen(choice.footholds, mind.feet)) {
    v1::Foothold& foothold = *out.add_footholds();
    ToProto(foot.foothold_m, *foothold.mutable_position_m());
    ToProto(foot.normal, *foothold.mutable_normal());
    foothold.set_planted(foot.planted);
  }
  if (choice.gaze) {
    ToProto(mind.eye_m, *out.mutable_gaze()->mutable_eye_m());
    ToProto(mind.gaze_target_m, *out.mutable_gaze()->mutable_target_m());
  }
  for (const Point& effector_m : chosen(choice.effectors, mind.effectors_m)) {
    ToProto(effector_m, *out.add_effectors_m());
  }
  if (!choice.controls) return;
  for (const Inspection::Held& held : mind.controls) {
    v1::HeldControl& message = *out.add_controls();
    message.set_control(held.control);
    ToProto(held.position_m, *message.mutable_position_m());
    ToProto(held.rotation, *message.mutable_rotation());
    message.set_weight(held.weight);
    message.set_missed_by_m(held.missed_by_m);
  }
  for (const Inspection::Setting& setting : mind.channels) {
    v1::ChannelSetting& message = *out.add_channels();
    message.set_channel(setting.channel);
    message.set_value(setting.value);
  }
}

Overlay FromProto(const v1::Overlay& overlay) {
  Inspection mind{.eye_m = FromProto(overlay.gaze().eye_m()),
                  .gaze_target_m = FromProto(overlay.gaze().target_m())};
  for (const v1::Foothold& foot : overlay.footholds()) {
    mind.feet.push_back({FromProto(foot.position_m()), FromProto(foot.normal()), foot.planted()});
  }
  for (const v1::Point& effector_m : overlay.effectors_m()) {
    mind.effectors_m.push_back(FromProto(effector_m));
  }
  for (const v1::HeldControl& held : overlay.controls()) {
    mind.controls.push_back({.control = held.control(),
                             .position_m = FromProto(held.position_m()),
                             .rotation = FromProto(held.rotation()),
                             .weight = held.weight(),
                             .missed_by_m = held.missed_by_m()});
  }
  for (const v1::ChannelSetting& setting : overlay.channels()) {
    mind.channels.push_back({setting.channel(), setting.value()});
  }
  std::vector<Probe> probes;
  for (const v1::Probe& probe : overlay.probes()) probes.push_back(FromProto(probe));
  return {overlay.creature(), std::move(probes), std::move(mind),
          ReadGait(overlay.contacts().gait()), overlay.contacts().planted_legs()};
}

}  // namespace footfall
