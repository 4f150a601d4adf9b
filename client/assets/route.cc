#include "client/assets/route.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <span>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "client/assets/csv_reader.h"
#include "core/field_errors.h"
#include "core/status_macros.h"
#include "core/world/inputs.h"

namespace footfall {
namespace {

using CsvRow = std::vector<std::string_view>;

struct RouteColumn {
  const char* name;
  const char* unit;
  std::string_view unit_spellings;  // Empty for a plain number.
};

constexpr std::string_view kMetreSpellings = " m metre metres meter meters ";
constexpr size_t kNeededColumns = 5;  // The rest come all together, or not at all.
constexpr std::array<RouteColumn, 9> kRouteColumns = {{
    {"time", "seconds", " s sec secs second seconds "},
    {"x", "metres", kMetreSpellings},
    {"y", "metres", kMetreSpellings},
    {"z", "metres", kMetreSpellings},
    {"yaw", "degrees", " deg degree degrees ° "},
    {"tilt_x", "part of a quaternion"},
    {"tilt_y", "part of a quaternion"},
    {"tilt_z", "part of a quaternion"},
    {"tilt_w", "part of a quaternion"},
}};
constexpr int kMaxLinesAboveHeader = 100;
constexpr double kTiltSlack = 0.1;  // For a quaternion with one decimal.

std::string QuotedCell(std::string_view cell) {
  constexpr size_t kMaxShown = 40;
  return absl::StrFormat("\"%s%s\"", absl::Utf8SafeCEscape(std::string(cell.substr(0, kMaxShown))),
                         cell.size() > kMaxShown ? "..." : "");
}

// "Time (s)", "time [s]" and "time_s" all have the name "time" and the unit "s".
struct Heading {
  std::string name;
  std::string unit;
};

std::string BareWord(std::string_view text) {
  const std::string bare =
      absl::StrReplaceAll(std::string(text), {{"(", ""}, {")", ""}, {"[", ""}, {"]", ""}});
  return absl::AsciiStrToLower(std::string(TrimCell(bare)));
}

Heading ReadHeading(std::string_view cell) {
  if (cell.starts_with('#')) cell = TrimCell(cell.substr(1));
  const size_t end = std::min(cell.find_first_of("([_"), cell.size());
  const std::string_view unit = cell.substr(std::min(end + 1, cell.size()));
  return {BareWord(cell.substr(0, end)), BareWord(unit)};
}

bool IsUnitOf(const RouteColumn& column, const std::string& unit) {
  return column.unit_spellings.find(" " + unit + " ") != std::string_view::npos;
}

// "tilt_x", "Tilt X", "tilt.x" and "tiltX" are all "tiltx".
std::string Letters(std::string_view text) {
  std::string letters = absl::AsciiStrToLower(std::string(text));
  std::erase_if(letters, [](char c) { return !absl::ascii_isalnum(c); });
  return letters;
}

// The indices of the cells that head `column` in its own unit.
std::vector<size_t> CellsHeading(const RouteColumn& column, const CsvRow& cells) {
  std::vector<size_t> found;
  for (size_t i = 0; i < cells.size(); ++i) {
    const auto [name, unit] = ReadHeading(cells[i]);
    const bool named = column.unit_spellings.empty()
                           ? Letters(cells[i]) == Letters(column.name)
                           : name == column.name && (unit.empty() || IsUnitOf(column, unit));
    if (named) found.push_back(i);
  }
  return found;
}

// Whether the mark stands where one between thousands would, as in 1,234 but not 0,234 or 1,23.
bool MayGroupThousands(std::string_view number, size_t mark_at) {
  const size_t first = number.find_first_of("0123456789");
  return first < mark_at && mark_at - first <= 3 && number[first] != '0' &&
         number.size() - mark_at == 4 &&
         std::ranges::all_of(number.substr(mark_at + 1), absl::ascii_isdigit);
}

class RouteParser {
 public:
  RouteParser(std::string_view text, std::string_view file_name)
      : reader_(text), file_name_(file_name) {}

  absl::StatusOr<Route> Parse() && {
    FOOTFALL_RETURN_IF_ERROR(ReadHeader());
    while (!reader_.done()) {
      const std::string_view line = TrimCell(reader_.PeekLine());
      if (line.empty() || line.starts_with("# ") || line.starts_with("```")) {
        reader_.SkipLine();
      } else {
        FOOTFALL_RETURN_IF_ERROR(ReadWaypoint());
      }
    }
    if (route_.waypoints.empty()) return Fault("no rows follow the header");
    if (!decimal_mark_is_sure_) FOOTFALL_RETURN_IF_ERROR(first_ambiguity_);
    return std::move(route_);
  }

 private:
  absl::Status Fault(const std::string& what) const {
    return absl::InvalidArgumentError(absl::StrFormat("%s:%d: %s", file_name_, line_, what));
  }

  absl::Status CellFault(size_t column, const CsvRow& cells, const std::string& what) const {
    const size_t place = places_[column];
    return Fault(absl::StrFormat("column %d (%s): %s %s", place + 1, kRouteColumns[column].name,
                                 QuotedCell(cells[place]), what));
  }

  // The header is the line that names the most columns, with the separator that lets it.
  absl::Status ReadHeader() {
    CsvRow header;
    ptrdiff_t most_named = 0;
    for (CsvReader scout = reader_;
         !scout.done() && scout.next_line() <= kMaxLinesAboveHeader + 1;) {
      const std::string_view line = scout.PeekLine();
      const int number = scout.next_line();
      scout.SkipLine();
      for (const char separator : {',', ';', '\t', '|'}) {
        const CsvRow cells = CsvReader(line).ReadRow(separator).value_or(CsvRow());
        const ptrdiff_t named = std::ranges::count_if(kRouteColumns, [&](const auto& column) {
          return !CellsHeading(column, cells).empty();
        });
        if (named <= most_named) continue;
        most_named = named;
        header = cells;
        separator_ = separator;
        line_ = number;
        reader_ = scout;
      }
    }
    if (header.empty()) return Fault("no header; a route starts with the line time,x,y,z,yaw");
    return PlaceColumns(header);
  }

  absl::Status PlaceColumns(const CsvRow& header) {
    width_ = header.size();
    const bool tilts = std::ranges::any_of(
        std::span(kRouteColumns).subspan(kNeededColumns),
        [&](const RouteColumn& column) { return !CellsHeading(column, header).empty(); });
    places_.resize(tilts ? kRouteColumns.size() : kNeededColumns);
    for (size_t i = 0; i < places_.size(); ++i) {
      const RouteColumn& column = kRouteColumns[i];
      const std::vector<size_t> found = CellsHeading(column, header);
      if (found.empty() && i >= kNeededColumns) {
        return Fault(absl::StrFormat(R"(no column "%s"; a tilt has tilt_x,tilt_y,tilt_z,tilt_w)",
                                     column.name));
      }
      if (found.empty()) {
        return Fault(absl::StrFormat("no column \"%s\", in %s; a route has time,x,y,z,yaw",
                                     column.name, column.unit));
      }
      if (found.size() > 1) {
        return Fault(absl::StrFormat("columns %d and %d are both \"%s\"", found[0] + 1,
                                     found[1] + 1, column.name));
      }
      places_[i] = found[0];
    }
    return absl::OkStatus();
  }

  absl::Status CheckRowOfUnits(const CsvRow& cells) const {
    for (size_t i = 0; i < kNeededColumns; ++i) {
      const RouteColumn& column = kRouteColumns[i];
      const std::string unit = BareWord(cells[places_[i]]);
      if (unit.empty() || unit == "-" || IsUnitOf(column, unit)) continue;
      return CellFault(i, cells,
                       absl::StrFormat("is not the unit of this column, %s", column.unit));
    }
    return absl::OkStatus();
  }

  // A separator goes with a decimal mark: semicolons with a comma, and the others with a point. The
  // other mark is believed once any number shows that it cannot be grouping thousands.
  absl::Status CheckMark(size_t column, const CsvRow& cells) {
    const std::string_view number = cells[places_[column]];
    const size_t mark_at = number.find_first_of(".,");
    if (mark_at == std::string_view::npos) return absl::OkStatus();
    const char mark = number[mark_at];
    if (decimal_mark_ == '\0') decimal_mark_ = mark;
    if (mark != decimal_mark_) {
      return CellFault(column, cells,
                       absl::StrFormat("is ambiguous, since earlier numbers have '%c' as their "
                                       "decimal mark; do not group thousands",
                                       decimal_mark_));
    }
    if (mark == (separator_ == ';' ? ',' : '.') || !MayGroupThousands(number, mark_at)) {
      decimal_mark_is_sure_ = true;
    } else if (first_ambiguity_.ok()) {
      const std::string fraction(number);
      first_ambiguity_ = CellFault(
          column, cells,
          absl::StrFormat("is ambiguous; write %s if '%c' groups thousands, or %s0 if it is the "
                          "decimal mark",
                          std::string(number).erase(mark_at, 1), mark, fraction));
    }
    return absl::OkStatus();
  }

  absl::StatusOr<double> ReadNumber(size_t column, const CsvRow& cells) {
    std::string text(cells[places_[column]]);
    if (text.empty()) {
      return CellFault(column, cells,
                       absl::StrFormat("is empty; every row needs all %s numbers",
                                       places_.size() == kNeededColumns ? "five" : "nine"));
    }
    if (separator_ != ',') std::ranges::replace(text, ',', '.');
    if (text.starts_with("−")) text.replace(0, std::string_view("−").size(), "-");

    double value = 0;
    if (!absl::SimpleAtod(text, &value) || !std::isfinite(value)) {
      return CellFault(column, cells,
                       absl::StrFormat("is not a number; write %s plainly, as in -1234.5",
                                       kRouteColumns[column].unit));
    }
    FOOTFALL_RETURN_IF_ERROR(CheckMark(column, cells));
    if (column > 0 && std::abs(value) > kMaxCoordinateM) {
      return CellFault(column, cells,
                       absl::StrFormat("is beyond the limit of %g", kMaxCoordinateM));
    }
    return value;
  }

  absl::Status CheckTime(double time_s, const CsvRow& cells) const {
    if (route_.waypoints.empty()) return absl::OkStatus();
    if (time_s <= route_.end_s()) {
      return CellFault(
          0, cells, absl::StrFormat("is not later than the row before, at %.9g", route_.end_s()));
    }
    if (time_s - route_.start_s() > kMaxRouteDurationS) {
      return CellFault(0, cells,
                       absl::StrFormat("makes the route longer than the limit of %g seconds",
                                       kMaxRouteDurationS));
    }
    return absl::OkStatus();
  }

  absl::Status ReadWaypoint() {
    line_ = reader_.next_line();
    absl::StatusOr<CsvRow> cells = reader_.ReadRow(separator_);
    if (!cells.ok()) return Fault(std::string(cells.status().message()));
    if (cells->empty()) return absl::OkStatus();
    if (cells->size() > width_) {
      return Fault(absl::StrFormat("%d cells, but the header has %d; is there a '%c' in a number?",
                                   cells->size(), width_, separator_));
    }
    cells->resize(width_);
    const auto has_digit = [&](size_t place) {
      return std::ranges::any_of((*cells)[place], absl::ascii_isdigit);
    };
    if (route_.waypoints.empty() && std::ranges::none_of(places_, has_digit)) {
      return CheckRowOfUnits(*cells);
    }
    if (route_.waypoints.size() == kMaxRouteRows) {
      return Fault(absl::StrFormat("more than the limit of %d rows", kMaxRouteRows));
    }

    std::array<double, kRouteColumns.size()> values = {0, 0, 0, 0, 0, 0, 0, 0, 1};
    for (size_t i = 0; i < places_.size(); ++i) {
      FOOTFALL_ASSIGN_OR_RETURN(values[i], ReadNumber(i, *cells));
    }
    const auto [time_s, x, y, z, yaw_deg, tilt_x, tilt_y, tilt_z, tilt_w] = values;
    const Eigen::Quaterniond tilt(tilt_w, tilt_x, tilt_y, tilt_z);
    if (std::abs(tilt.norm() - 1) > kTiltSlack) {
      return Fault(absl::StrFormat(
          "the tilt is %g long, but a quaternion is 1 long; an upright root has 0,0,0,1",
          tilt.norm()));
    }
    FOOTFALL_RETURN_IF_ERROR(CheckTime(time_s, *cells));
    const double yaw_rad = std::remainder(yaw_deg, 360) * std::numbers::pi / 180;
    route_.waypoints.push_back(
        {time_s, {x, y, z}, static_cast<float>(yaw_rad), Quat(tilt.normalized().cast<float>())});
    return absl::OkStatus();
  }

  CsvReader reader_;
  std::string file_name_;
  int line_ = 1;
  char separator_ = ',';
  char decimal_mark_ = '\0';  // Until a number has one.
  bool decimal_mark_is_sure_ = false;
  absl::Status first_ambiguity_;
  size_t width_ = 0;
  std::vector<size_t> places_;
  Route route_;
};

}  // namespace

Waypoint Route::At(double time_s) const {
  const auto after = std::ranges::upper_bound(waypoints, time_s, {}, &Waypoint::time_s);
  const Waypoint& from = after == waypoints.begin() ? *after : *std::prev(after);
  if (after == waypoints.begin() || after == waypoints.end()) {
    return {time_s, from.position_m, from.yaw_rad, from.tilt};
  }
  const double share = (time_s - from.time_s) / (after->time_s - from.time_s);
  const double turn_rad = std::remainder(after->yaw_rad - from.yaw_rad, 2 * std::numbers::pi);
  return {time_s, from.position_m + share * (after->position_m - from.position_m),
          static_cast<float>(from.yaw_rad + share * turn_rad),
          from.tilt == after->tilt ? from.tilt
                                   : Quat(from.tilt.slerp(static_cast<float>(share), after->tilt))};
}

absl::StatusOr<Route> ParseRoute(std::string_view text, std::string_view file_name) {
  if (text.empty()) return FieldError(std::string(file_name), "the file is empty");
  return RouteParser(text, file_name).Parse();
}

}  // namespace footfall
