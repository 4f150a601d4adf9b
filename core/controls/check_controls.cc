#include "core/controls/check_controls.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "core/check_numbers.h"
#include "core/field_errors.h"
#include "core/math/hash.h"
#include "core/rig/anatomy.h"
#include "core/skeleton/misspelt.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

template <typename Item>
absl::StatusOr<const Item*> FindNamed(const char* kind, const std::string& name,
                                      const std::vector<Item>& items, const NameIndex& index) {
  FOOTFALL_RETURN_IF_ERROR(CheckLength("name", name, 2 * kMaxJointNameBytes));
  const auto found = index.find(HashBytes(name));
  if (found != index.end() && items[found->second].name == name) return &items[found->second];
  std::vector<std::string_view> names(items.size());
  std::ranges::transform(items, names.begin(), &Item::name);
  return Misspelt("name", absl::StrCat("no ", kind, " \"", name, "\""), name, names);
}

absl::Status CheckChannel(const ChannelInput& input, const Rig& rig) {
  FOOTFALL_ASSIGN_OR_RETURN(const Channel* channel, FindNamed("channel", input.name, rig.channels,
                                                              rig.anatomy->handles.channels));
  if (!input.value) return absl::OkStatus();
  if (channel->type == ChannelType::kSwitch && *input.value != 0 && *input.value != 1) {
    return FieldError("value", "\"", input.name, "\" is a switch, so it is 0 or 1, not ",
                      *input.value);
  }
  const absl::Status range = InRange("value", *input.value, channel->min, channel->max);
  return range.ok() ? range
                    : absl::InvalidArgumentError(
                          absl::StrCat(range.message(), " for \"", input.name, "\""));
}

absl::Status CheckControl(const ControlInput& input, const Rig& rig) {
  FOOTFALL_ASSIGN_OR_RETURN(const Control* control, FindNamed("control", input.name, rig.controls,
                                                              rig.anatomy->handles.controls));
  const auto refuse = [&](const char* field, const char* why) {
    return FieldError(field, "\"", input.name, "\" ", why);
  };
  if (control->kind == ControlKind::kNull) return refuse("name", "is a null, which cannot be set");
  if (input.position_m) {
    if (!control->moves) return refuse("position_m", "takes only a rotation");
    FOOTFALL_RETURN_IF_ERROR(AllWithin("position_m", *input.position_m, kMaxCoordinateM));
  }
  if (input.rotation) {
    if (!control->turns) return refuse("rotation", "takes only a position");
    FOOTFALL_RETURN_IF_ERROR(CheckHasLength("rotation", input.rotation->coeffs()));
  }
  FOOTFALL_RETURN_IF_ERROR(InRange("weight", input.weight, 0.0f, 1.0f));
  return InRange("ease_s", input.ease_s.value_or(0), 0.0f, kMaxEaseS);
}

}  // namespace

absl::Status CheckControls(const CreatureInput& input, const Rig& rig) {
  FOOTFALL_RETURN_IF_ERROR(CheckCount("channels", input.channels.size(), kMaxSettings));
  FOOTFALL_RETURN_IF_ERROR(CheckCount("controls", input.controls.size(), kMaxSettings));
  for (size_t i = 0; i < input.channels.size(); ++i) {
    FOOTFALL_RETURN_IF_ERROR(InItem("channels", i, CheckChannel(input.channels[i], rig)));
  }
  for (size_t i = 0; i < input.controls.size(); ++i) {
    FOOTFALL_RETURN_IF_ERROR(InItem("controls", i, CheckControl(input.controls[i], rig)));
  }
  return absl::OkStatus();
}

}  // namespace footfall
