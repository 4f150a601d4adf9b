#include "client/cli/rig_report.h"

#include <cmath>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/cli/control_report.h"
#include "client/cli/rigged_model.h"
#include "client/cli/terminal.h"

namespace footfall {
namespace {

std::string DirectionInWords(const Vec3& direction) {
  const Vec3 unit = direction.normalized();
  int axis = 0;
  if (unit.cwiseAbs().maxCoeff(&axis) > 0.999f) {
    return {unit[axis] > 0 ? '+' : '-', "XYZ"[axis]};
  }
  return absl::StrFormat("(%.2f, %.2f, %.2f)", unit.x(), unit.y(), unit.z());
}

const char* FootInWords(FootKind kind) {
  switch (kind) {
    case FootKind::kPlantigrade:
      return "a sole that lands on its heel";
    case FootKind::kDigitigrade:
      return "a paw, hoof or claw";
    case FootKind::kPoint:
      return "a point";
  }
  return "";
}

void AddReportRow(std::string& text, absl::string_view label, absl::string_view value) {
  absl::StrAppendFormat(&text, "  %-8s %s\n", label, value.empty() ? "none" : value);
}

std::string ChainInWords(const std::vector<std::string>& joints) {
  return absl::StrJoin(joints, " > ");
}

void AddLegRows(std::string& text, int index, const LegSpec& leg) {
  AddReportRow(text, absl::StrCat("legs[", index, "]"), ChainInWords(leg.joints));
  std::vector<std::string> notes;
  if (leg.foot_kind) notes.push_back(absl::StrCat("ends in ", FootInWords(*leg.foot_kind)));
  if (!leg.toe.empty()) notes.push_back("toes bend at " + leg.toe);
  if (!leg.detached_foot.empty()) notes.push_back("carries " + leg.detached_foot);
  if (!leg.twist_joints.empty()) notes.push_back("twists " + absl::StrJoin(leg.twist_joints, ", "));
  if (!notes.empty()) AddReportRow(text, "", absl::StrJoin(notes, "; "));
}

void AddChainRows(std::string& text, const char* field, const std::vector<ChainSpec>& chains) {
  if (chains.empty()) AddReportRow(text, field, "");
  for (size_t i = 0; i < chains.size(); ++i) {
    AddReportRow(text, absl::StrCat(field, "[", i, "]"), ChainInWords(chains[i].joints));
  }
}

void AddJointTree(std::string& text, const Skeleton& skeleton, int parent, size_t indent) {
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    if (skeleton.joints[joint].parent != parent) continue;
    absl::StrAppend(&text, std::string(indent, ' '), skeleton.joints[joint].name, "\n");
    AddJointTree(text, skeleton, joint, indent + 2);
  }
}

}  // namespace

std::string DescribeRig(const std::string& name, const Rig& rig) {
  const RigSpec& spec = rig.spec;
  std::string text = absl::StrFormat("%s has %d joints and %s.\n", name, rig.skeleton.size(),
                                     Counted(spec.legs.size(), "leg"));
  if (Slithers(rig)) text += "Its body is long and low, so it slithers along its own track.\n";
  absl::StrAppendFormat(&text, "In its own units it is %.3g high", rig.height);
  if (!spec.legs.empty()) absl::StrAppendFormat(&text, ", on legs %.3g long", rig.leg_length);
  absl::StrAppendFormat(&text, ". Up is %s and it faces %s.\n\n",
                        DirectionInWords(spec.up.value_or(Vec3::UnitY())),
                        DirectionInWords(spec.forward.value_or(Vec3::UnitZ())));

  AddReportRow(text, "body", spec.body);
  AddReportRow(text, "spine", ChainInWords(spec.spine));
  AddReportRow(text, "neck", ChainInWords(spec.neck));
  AddReportRow(text, "head", spec.head);
  AddReportRow(text, "eyes", absl::StrJoin(spec.eyes, ", "));
  if (spec.legs.empty()) AddReportRow(text, "legs", "");
  for (int i = 0; i < std::ssize(spec.legs); ++i) AddLegRows(text, i, spec.legs[i]);
  AddChainRows(text, "arms", spec.arms);
  AddChainRows(text, "ears", spec.ears);
  AddChainRows(text, "tails", spec.tails);

  absl::StrAppend(&text, "\n", SummariseControls(rig));
  if (!rig.doubts.empty()) text += "\nUnsure:\n";
  for (const std::string& doubt : rig.doubts) absl::StrAppend(&text, "  - ", doubt, "\n");
  return text + "\nTo change any of this, save it with --json, edit it, and pass it with --rig.\n";
}

std::string DescribeJoints(const Skeleton& skeleton) {
  std::string text;
  AddJointTree(text, skeleton, kNoJoint, 0);
  return text;
}

}  // namespace footfall
