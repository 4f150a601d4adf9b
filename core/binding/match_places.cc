#include "core/binding/match_places.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/strings/str_format.h"
#include "core/status_macros.h"

namespace footfall::binding {
namespace {

// Of joints that share a place. Each costs a step for each joint, so past this only names count.
constexpr size_t kMaxPairs = size_t{32} * kMaxJoints;
// A humanoid profile gives a few names to other joints. With more wrong, no name is trusted.
constexpr int kNamesPerWrongName = 4;

struct Pair {
  int ours = 0;
  int theirs = 0;
};

class PlaceMatcher {
 public:
  PlaceMatcher(const Imports& imports, const Affine& to_rig)
      : imports_(imports), rig_(imports.rig), other_(imports.other), to_rig_(to_rig) {
    for (int joint = 0; joint < other_.size(); ++joint) {
      places_.push_back(to_rig * other_.place(joint));
    }
    match_.joints.assign(rig_.size(), kNoJoint);
    trusts_names_ = NamesFitPlaces();
  }

  absl::StatusOr<PlaceMatch> Run() && {
    FOOTFALL_RETURN_IF_ERROR(ListPairs());
    while (!pairs_.empty()) {
      if (const std::optional<Pair> sure = SurestPair()) {
        Accept(*sure);
      } else {
        FOOTFALL_RETURN_IF_ERROR(SettleDeepestJoint());
      }
    }
    FOOTFALL_RETURN_IF_ERROR(CheckNeeds());
    return std::move(match_);
  }

 private:
  bool IsNeeded(int joint) const { return imports_.needs[joint] != Need::kNone; }

  bool IsNamed(const Pair& pair) const {
    return trusts_names_ && imports_.namesakes[pair.ours] == pair.theirs;
  }

  bool NamesFitPlaces() const {
    int named = 0;
    int misplaced = 0;
    for (int joint = 0; joint < rig_.size(); ++joint) {
      if (!IsNeeded(joint) || imports_.namesakes[joint] == kNoJoint) continue;
      ++named;
      if (!rig_.IsAt(joint, places_[imports_.namesakes[joint]])) ++misplaced;
    }
    return misplaced * kNamesPerWrongName <= named;
  }

  bool KeepsAxes(const Pair& pair) const {
    return HaveSameAxes(rig_.model(pair.ours).linear(),
                        to_rig_.linear() * other_.model(pair.theirs).linear());
  }

  // Parents first, in both skeletons.
  absl::Status ListPairs() {
    for (const int ours : rig_.parents_first()) {
      const size_t listed = pairs_.size();
      for (const int theirs : other_.parents_first()) {
        if (rig_.IsAt(ours, places_[theirs])) pairs_.push_back({ours, theirs});
      }
      if (pairs_.size() == listed && imports_.needs[ours] == Need::kRequired) return Missing(ours);
    }
    return pairs_.size() > kMaxPairs ? KeepNamedPairs() : absl::OkStatus();
  }

  absl::Status KeepNamedPairs() {
    for (const int ours : rig_.parents_first()) {
      if (!IsNeeded(ours) || (trusts_names_ && imports_.namesakes[ours] != kNoJoint)) continue;
      return absl::InvalidArgumentError(absl::StrFormat(
          R"(over %d pairs of joints are at one place; give the import the rig's names, as "%s")",
          kMaxPairs, rig_.name(ours)));
    }
    std::erase_if(pairs_, [&](const Pair& pair) { return !IsNamed(pair); });
    return absl::OkStatus();
  }

  // A joint that must have a match comes first, since a helper may share its place with any other.
  std::optional<Pair> SurestPair() const {
    std::vector<int> our_choices(rig_.size());
    std::vector<int> their_choices(other_.size());
    for (const Pair& pair : pairs_) {
      ++our_choices[pair.ours];
      ++their_choices[pair.theirs];
    }
    const auto sureness = [&](const Pair& pair) {
      const bool forced = our_choices[pair.ours] == 1;
      const bool alone = forced && their_choices[pair.theirs] == 1;
      if (forced && imports_.needs[pair.ours] == Need::kRequired) return 4;
      if (alone && IsNeeded(pair.ours)) return 3;
      if (IsNamed(pair)) return 2;
      return alone ? 1 : 0;
    };
    const Pair surest = std::ranges::max(pairs_, {}, sureness);
    return sureness(surest) > 0 ? std::optional(surest) : std::nullopt;
  }

  // In a row of joints at one place, the last is the bone and those above are its pivots.
  absl::Status SettleDeepestJoint() {
    const int ours = pairs_.back().ours;
    std::optional<Pair> rival;
    for (auto pair = pairs_.rbegin(); pair != pairs_.rend() && pair->ours == ours; ++pair) {
      rival = RivalOf(*pair);
      if (rival) continue;
      Accept(*pair);
      return absl::OkStatus();
    }
    if (IsNeeded(ours) && rival) {
      if (rival->ours != ours) return AmbiguousSource(*rival, ours);
      const auto another = std::ranges::find_if(pairs_, [&](const Pair& pair) {
        return pair.ours == ours && pair.theirs != rival->theirs;
      });
      return Ambiguous(imports_, ours, another->theirs, rival->theirs);
    }
    std::erase_if(pairs_, [&](const Pair& pair) { return pair.ours == ours; });
    return absl::OkStatus();
  }

  // A pair that is as good, and that swaps one of the joints for one that is not above it.
  std::optional<Pair> RivalOf(const Pair& pair) const {
    const auto merit = [&](const Pair& of) { return std::pair(KeepsAxes(of), IsNeeded(of.ours)); };
    const auto rival = std::ranges::find_if(pairs_, [&](const Pair& next) {
      if ((next.ours == pair.ours) == (next.theirs == pair.theirs)) return false;
      if (rig_.IsAbove(next.ours, pair.ours) || other_.IsAbove(next.theirs, pair.theirs)) {
        return false;
      }
      return merit(next) >= merit(pair);
    });
    return rival == pairs_.end() ? std::nullopt : std::optional(*rival);
  }

  void Accept(Pair pair) {
    match_.joints[pair.ours] = pair.theirs;
    ++match_.paired;
    if (IsNamed(pair)) ++match_.named;
    if (IsNeeded(pair.ours) && !KeepsAxes(pair)) match_.keeps_axes = false;
    std::erase_if(pairs_, [&](const Pair& next) {
      return next.ours == pair.ours || next.theirs == pair.theirs ||
             rig_.IsAbove(next.ours, pair.ours) != other_.IsAbove(next.theirs, pair.theirs) ||
             rig_.IsAbove(pair.ours, next.ours) != other_.IsAbove(pair.theirs, next.theirs);
    });
  }

  absl::Status CheckNeeds() const {
    if (match_.paired == 0) return Missing(rig_.parents_first().back());
    const std::vector<int> sources = Inverted(match_.joints, other_.size());
    for (const int joint : rig_.parents_first()) {
      if (match_.joints[joint] != kNoJoint || !IsNeeded(joint)) continue;
      if (imports_.needs[joint] == Need::kRequired || HasMoved(joint, sources)) {
        return Missing(joint);
      }
    }
    return absl::OkStatus();
  }

  // Whether the import has a leaf to spare where it lacks one of the rig's.
  bool HasMoved(int leaf, std::span<const int> sources) const {
    const int above = rig_.MatchedAbove(leaf, match_.joints);
    const int their_above = above == kNoJoint ? kNoJoint : match_.joints[above];
    return std::ranges::any_of(other_.parents_first(), [&](int joint) {
      return sources[joint] == kNoJoint && other_.CountUnder(joint) == 0 &&
             other_.MatchedAbove(joint, sources) == their_above;
    });
  }

  absl::Status Missing(int joint) const {
    const bool has_place =
        std::ranges::any_of(places_, [&](const Vec3& place) { return rig_.IsAt(joint, place); });
    return absl::InvalidArgumentError(absl::StrFormat(
        R"(the import has no joint %s the rig's "%s"; is it the same model, in the same pose?)",
        has_place ? "with the parents and children of" : "at the place of", rig_.name(joint)));
  }

  absl::Status AmbiguousSource(const Pair& pair, int another) const {
    return absl::InvalidArgumentError(absl::StrFormat(
        R"(the import's joint "%s" could be the rig's "%s" or "%s"; give it the name of one)",
        other_.name(pair.theirs), rig_.name(pair.ours), rig_.name(another)));
  }

  const Imports& imports_;
  const RestShape& rig_;
  const RestShape& other_;
  const Affine& to_rig_;
  std::vector<Vec3> places_;  // Of the import's joints, in the rig's space.
  bool trusts_names_ = false;
  std::vector<Pair> pairs_;  // Those that are still possible.
  PlaceMatch match_;
};

}  // namespace

absl::StatusOr<PlaceMatch> MatchPlaces(const Imports& imports, const Affine& to_rig) {
  return PlaceMatcher(imports, to_rig).Run();
}

absl::Status Ambiguous(const Imports& imports, int joint, int one, int another) {
  return absl::InvalidArgumentError(absl::StrFormat(
      R"(the rig's joint "%s" could be the import's "%s" or "%s"; give one of them its name)",
      imports.rig.name(joint), imports.other.name(one), imports.other.name(another)));
}

}  // namespace footfall::binding
