#include "client/assets/import/obj.h"

#include <algorithm>
#include <span>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "core/status_macros.h"
#include "core/text.h"

namespace footfall {
namespace {

constexpr size_t kMaxFaceCorners = 256;

using Words = std::span<const absl::string_view>;

absl::Status AddObjVertex(Words words, PreciseTriangles& mesh) {
  Point vertex;
  for (size_t i = 0; i < 3; ++i) {
    double coordinate = 0;
    if (i >= words.size() || !absl::SimpleAtod(words[i], &coordinate) ||
        !std::isfinite(coordinate)) {
      return absl::InvalidArgumentError("a vertex needs three finite numbers, as in \"v 0 1.5 2\"");
    }
    vertex[static_cast<int>(i)] = coordinate;
  }
  mesh.vertices_m.push_back(vertex);
  return absl::OkStatus();
}

// Cuts off one convex, empty corner at a time, so that an L-shaped floor keeps its notch.
void AddPolygon(std::vector<uint32_t> corners, PreciseTriangles& mesh) {
  const auto at = [&](size_t i) { return mesh.vertices_m[corners[i % corners.size()]]; };
  Point normal = Point::Zero();
  for (size_t i = 2; i < corners.size(); ++i) normal += (at(i - 1) - at(0)).cross(at(i) - at(0));
  const auto turns_left = [&](size_t a, size_t b, size_t c) {
    return (at(b) - at(a)).cross(at(c) - at(a)).dot(normal) > 0;
  };
  const auto is_ear = [&](size_t i) {
    for (size_t other = i + 3; other < i + corners.size(); ++other) {
      if (at(other) == at(i) || at(other) == at(i + 2)) continue;
      if (!turns_left(i + 1, i, other) && !turns_left(i + 2, i + 1, other) &&
          !turns_left(i, i + 2, other)) {
        return false;
      }
    }
    return turns_left(i, i + 1, i + 2);
  };
  while (corners.size() >= 3) {
    const size_t count = corners.size();
    size_t ear = 0;
    while (count > 3 && ear < count && !is_ear(ear)) ++ear;
    const size_t tip = (ear + 1) % count;
    mesh.triangles.push_back({corners[ear % count], corners[tip], corners[(ear + 2) % count]});
    corners.erase(corners.begin() + static_cast<ptrdiff_t>(tip));
  }
}

absl::Status AddObjFace(Words words, PreciseTriangles& mesh) {
  if (words.size() < 3 || words.size() > kMaxFaceCorners) {
    return absl::InvalidArgumentError(
        absl::StrCat("a face needs 3 to ", kMaxFaceCorners, " corners"));
  }
  const int64_t count = std::ssize(mesh.vertices_m);
  std::vector<uint32_t> corners;
  for (const absl::string_view word : words) {
    int64_t number = 0;
    if (!absl::SimpleAtoi(word.substr(0, word.find('/')), &number) || number == 0 ||
        number > count || number < -count) {
      return absl::InvalidArgumentError(absl::StrCat(
          "corner ", corners.size() + 1, " is none of the ", count, " vertices so far"));
    }
    corners.push_back(static_cast<uint32_t>(number > 0 ? number - 1 : count + number));
  }
  AddPolygon(std::move(corners), mesh);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<PreciseTriangles> ParseObj(std::string_view bytes) {
  FOOTFALL_ASSIGN_OR_RETURN(const std::string_view text, DecodeText(bytes));
  const absl::string_view body(text.data(), text.size());
  PreciseTriangles mesh;
  const char line_end = absl::StrContains(body, '\n') ? '\n' : '\r';
  size_t number = 0;
  for (const absl::string_view line : absl::StrSplit(body, line_end)) {
    ++number;
    const std::vector<absl::string_view> words =
        absl::StrSplit(line.substr(0, line.find('#')), absl::ByAnyChar(" \t\r"), absl::SkipEmpty());
    if (words.empty()) continue;
    const Words values = Words(words).subspan(1);
    absl::Status status;
    if (absl::EqualsIgnoreCase(words[0], "v")) status = AddObjVertex(values, mesh);
    if (absl::EqualsIgnoreCase(words[0], "f")) status = AddObjFace(values, mesh);
    if (!status.ok()) {
      return absl::InvalidArgumentError(absl::StrCat("line ", number, ": ", status.message()));
    }
  }
  return mesh;
}

}  // namespace footfall
