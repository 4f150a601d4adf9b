#include "client/cli/control_report.h"

#include <algorithm>
#include <array>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/cli/terminal.h"

namespace footfall {
namespace {

using TableRow = std::vector<std::string>;

constexpr std::array kControlKindWords = {"null", "fk",  "ik",       "pole", "heel",
                                          "ball", "toe", "effector", "reach"};
static_assert(kControlKindWords.size() == static_cast<size_t>(ControlKind::kReach) + 1);
constexpr std::array kBodySideWords = {"centre", "left", "right"};

template <typename Item>
std::string NameAt(const std::vector<Item>& items, int index) {
  return index >= 0 && index < std::ssize(items) ? items[index].name : "-";
}

const char* TakesInWords(const Control& control) {
  if (control.moves) return control.turns ? "position, rotation" : "position";
  return control.turns ? "rotation" : "-";
}

std::string Aligned(const std::vector<TableRow>& rows) {
  std::vector<int> widths(rows.front().size());
  for (const TableRow& row : rows) {
    for (size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], static_cast<int>(row[i].size()));
    }
  }
  std::string text;
  for (const TableRow& row : rows) {
    for (size_t i = 0; i < row.size(); ++i) {
      absl::StrAppendFormat(&text, "%-*s  ", widths[i], row[i]);
    }
    absl::StripTrailingAsciiWhitespace(&text);
    text += '\n';
  }
  return text;
}

}  // namespace

std::string SummariseControls(const Rig& rig) {
  std::vector<std::string> counts;
  for (size_t kind = 0; kind < kControlKindWords.size(); ++kind) {
    const auto count =
        std::ranges::count(rig.controls, static_cast<ControlKind>(kind), &Control::kind);
    if (count > 0) counts.push_back(absl::StrCat(count, " ", kControlKindWords[kind]));
  }
  return absl::StrFormat("It has %d controls (%s) and %s; --controls lists them.\n",
                         rig.controls.size(), absl::StrJoin(counts, ", "),
                         Counted(rig.channels.size(), "channel"));
}

std::string TabulateControls(const ControlList& list, const Skeleton& skeleton) {
  std::vector<TableRow> controls = {{"CONTROL", "KIND", "SIDE", "TAKES", "JOINT", "PARENT"}};
  for (const Control& control : list.controls) {
    controls.push_back({control.name, kControlKindWords[static_cast<int>(control.kind)],
                        kBodySideWords[static_cast<int>(control.side)], TakesInWords(control),
                        NameAt(skeleton.joints, control.joint),
                        NameAt(list.controls, control.parent)});
  }
  std::vector<TableRow> channels = {{"CHANNEL", "VALUES", "DEFAULT", "CONTROL"}};
  for (const Channel& channel : list.channels) {
    const bool is_switch = channel.type == ChannelType::kSwitch;
    channels.push_back({channel.name,
                        is_switch ? "0 or 1" : absl::StrCat(channel.min, " to ", channel.max),
                        channel.default_value ? absl::StrCat(*channel.default_value) : "its own",
                        NameAt(list.controls, channel.control)});
  }
  return Aligned(controls) + "\n" + Aligned(channels);
}

}  // namespace footfall
