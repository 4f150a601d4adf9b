#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/field_errors.h"
#include "core/math/plain.h"
#include "core/rig/build/controls/build_handles.h"
#include "core/rig/spec/settings.h"
#include "core/status_macros.h"

namespace footfall {
namespace {

constexpr float kLargestNumber = 1e6;

absl::Status DeclareChannel(const ChannelSpec& spec, Catalogue& catalogue) {
  FOOTFALL_RETURN_IF_ERROR(CheckRange("min", spec.min, -kLargestNumber, kLargestNumber));
  FOOTFALL_RETURN_IF_ERROR(CheckRange("max", spec.max, spec.min, kLargestNumber));
  FOOTFALL_RETURN_IF_ERROR(CheckRange("default_value", spec.default_value, spec.min, spec.max));
  return catalogue
      .Declare({.name = spec.name,
                .min = spec.min,
                .max = spec.max,
                .default_value = spec.default_value})
      .status();
}

absl::Status ReadRange(const ConstraintSpec& spec, ConstraintRig& rule) {
  const float min_deg = spec.min_deg.value_or(-180);
  FOOTFALL_RETURN_IF_ERROR(CheckRange("min_deg", min_deg, -180, 180));
  FOOTFALL_RETURN_IF_ERROR(CheckRange("max_deg", spec.max_deg, min_deg, 180));
  rule.min_rad = Radians(min_deg);
  rule.max_rad = Radians(spec.max_deg.value_or(180));
  return absl::OkStatus();
}

absl::Status ReadOverflow(const ConstraintSpec& spec, ConstraintRig& rule) {
  if (!spec.axis) return FieldError("axis", "an overflow needs one");
  if (!spec.min_deg && !spec.max_deg)
    return FieldError("max_deg", "an overflow needs it, or min_deg");
  if (rule.source == rule.bone) return FieldError("source", "it is the joint itself");
  rule.kind = ConstraintRig::Kind::kOverflow;
  return ReadRange(spec, rule);
}

absl::Status ReadDrive(const ConstraintSpec& spec, const Catalogue& catalogue,
                       ConstraintRig& rule) {
  if (!spec.axis) return FieldError("axis", "a drive needs one");
  FOOTFALL_RETURN_IF_ERROR(CheckDirection("source_axis", spec.source_axis));
  FOOTFALL_RETURN_IF_ERROR(CheckRange("gain", spec.gain, -kLargestNumber, kLargestNumber));
  FOOTFALL_RETURN_IF_ERROR(
      CheckRange("offset_deg", spec.offset_deg, -kLargestNumber, kLargestNumber));
  FOOTFALL_RETURN_IF_ERROR(ReadRange(spec, rule));
  rule.kind = ConstraintRig::Kind::kDriveByJoint;
  rule.source_axis = catalogue.InRootAxes(spec.source_axis.value_or(*spec.axis));
  rule.gain = spec.gain.value_or(1);
  rule.offset_rad = Radians(spec.offset_deg.value_or(0));
  if (spec.channel.empty()) return absl::OkStatus();

  const std::vector<ChannelSpec>& channels = catalogue.rig.spec.controls.channels;
  const auto channel = std::ranges::find(channels, spec.channel, &ChannelSpec::name);
  if (channel == channels.end()) {
    return FieldError("channel", "no channel \"", spec.channel, "\" in controls.channels");
  }
  if (!spec.source.empty())
    return FieldError("source", "a drive reads a joint or a channel, not both");
  rule.kind = ConstraintRig::Kind::kDriveByChannel;
  rule.source = static_cast<int>(channel - channels.begin());
  rule.gain = Radians(rule.gain);
  return absl::OkStatus();
}

absl::Status ReadConstraint(const ConstraintSpec& spec, const Catalogue& catalogue,
                            ConstraintRig& rule) {
  FOOTFALL_ASSIGN_OR_RETURN(rule.bone, catalogue.FindBone("joint", spec.joint));
  FOOTFALL_RETURN_IF_ERROR(CheckRange("weight", spec.weight, 0, 1));
  FOOTFALL_RETURN_IF_ERROR(CheckDirection("axis", spec.axis));
  rule.weight = spec.weight.value_or(1);
  if (spec.axis) rule.axis = catalogue.InRootAxes(*spec.axis);
  if (spec.channel.empty()) {
    FOOTFALL_ASSIGN_OR_RETURN(rule.source, catalogue.FindBone("source", spec.source));
  }
  if (spec.kind == ConstraintKind::kDrive) return ReadDrive(spec, catalogue, rule);
  if (!spec.channel.empty()) return FieldError("channel", "only a drive reads one");
  if (spec.kind == ConstraintKind::kOverflow) return ReadOverflow(spec, rule);

  rule.kind =
      spec.kind == ConstraintKind::kAim ? ConstraintRig::Kind::kAim : ConstraintRig::Kind::kCopy;
  if (spec.axis || spec.kind == ConstraintKind::kCopy) return absl::OkStatus();
  const Vec3 to_source = catalogue.PlaceOf(rule.source) - catalogue.PlaceOf(rule.bone);
  if (to_source.isZero(0))
    return FieldError("axis", "it is needed, as the source rests on the joint");
  rule.axis = Plain(Vec3(to_source.normalized()));
  return absl::OkStatus();
}

// Whether `rule` reads anything that a turn of one bone changes.
bool Reads(const ConstraintRig& rule, int turned, const Catalogue& catalogue) {
  using enum ConstraintRig::Kind;
  if (rule.kind == kDriveByChannel) return false;
  if (rule.kind == kDriveByJoint || rule.kind == kOverflow) return turned == rule.source;
  const auto hangs = [&](int bone) { return bone != turned && catalogue.Carries(turned, bone); };
  return hangs(rule.bone) || hangs(rule.source) || (rule.kind == kCopy && turned == rule.source);
}

// An overflow turns its source too. Those that share a source keep the spec's order.
bool DependsOn(const ConstraintRig& rule, const ConstraintRig& other, const Catalogue& catalogue) {
  using enum ConstraintRig::Kind;
  return Reads(rule, other.bone, catalogue) || (other.kind == kOverflow && rule.kind != kOverflow &&
                                                Reads(rule, other.source, catalogue));
}

// Puts each rule after those that it depends on, and otherwise keeps the spec's order.
class RuleOrder {
 public:
  RuleOrder(const std::vector<ConstraintRig>& rules, Catalogue& catalogue)
      : rules_(rules), catalogue_(catalogue), placed_(rules.size()) {}

  absl::Status Place(size_t rule) {
    if (placed_[rule]) return absl::OkStatus();
    if (const auto again = std::ranges::find(path_, rule); again != path_.end()) {
      std::string cycle;
      for (auto step = again; step != path_.end(); ++step) cycle += NameOf(*step) + " needs ";
      return FieldError("controls.constraints", "a cycle: ", cycle, NameOf(rule));
    }
    path_.push_back(rule);
    for (size_t other = 0; other < rules_.size(); ++other) {
      if (DependsOn(rules_[rule], rules_[other], catalogue_))
        FOOTFALL_RETURN_IF_ERROR(Place(other));
    }
    path_.pop_back();
    placed_[rule] = true;
    catalogue_.pose_rig.handles.constraints.push_back(rules_[rule]);
    return absl::OkStatus();
  }

 private:
  std::string NameOf(size_t rule) const {
    const ConstraintSpec& spec = catalogue_.rig.spec.controls.constraints[rule];
    return spec.name.empty() ? absl::StrCat("[", rule, "] on \"", spec.joint, "\"")
                             : absl::StrCat("\"", spec.name, "\"");
  }

  const std::vector<ConstraintRig>& rules_;
  Catalogue& catalogue_;
  std::vector<bool> placed_;
  std::vector<size_t> path_;
};

}  // namespace

absl::Status BuildConstraints(Catalogue& catalogue) {
  const ControlsSpec& spec = catalogue.rig.spec.controls;
  catalogue.handles.first_declared_channel = static_cast<int>(catalogue.rig.channels.size());
  for (size_t i = 0; i < spec.channels.size(); ++i) {
    FOOTFALL_RETURN_IF_ERROR(
        InItem("controls.channels", i, DeclareChannel(spec.channels[i], catalogue)));
  }
  std::vector<ConstraintRig> rules(spec.constraints.size());
  for (size_t i = 0; i < rules.size(); ++i) {
    FOOTFALL_RETURN_IF_ERROR(InItem("controls.constraints", i,
                                    ReadConstraint(spec.constraints[i], catalogue, rules[i])));
    catalogue.rig.motion[catalogue.JointOf(rules[i].bone)].idles = false;
    if (rules[i].kind == ConstraintRig::Kind::kOverflow) {
      catalogue.rig.motion[catalogue.JointOf(rules[i].source)].idles = false;
    }
  }
  RuleOrder order(rules, catalogue);
  for (size_t i = 0; i < rules.size(); ++i) FOOTFALL_RETURN_IF_ERROR(order.Place(i));
  return absl::OkStatus();
}

}  // namespace footfall
