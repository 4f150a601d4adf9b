#include "core/rig/auto/support.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/math/rotation.h"
#include "core/math/sort.h"
#include "core/rig/auto/hints.h"
#include "core/rig/auto/stance.h"

namespace footfall::auto_rig {
namespace {

// As shares of a limb's own height.
constexpr float kOnFloor = 0.18f;
constexpr float kNearFloor = 0.35f;
// What a pair adds to the firmness if it might as well be ears or wings. A true one adds up to 2.
constexpr float kKneelessFirmness = 0.3f;
constexpr float kFlatFirmness = 0.5f;

// A pair of limbs that might be legs. Figures are the means of the sides that stand.
struct Prop {
  std::vector<JointPath> sides;
  float length = 0;
  float lowest = 0;
  float height = 0;  // From its lowest point to its highest joint.

  int top() const { return sides[0][0]; }
  bool IsOneBone() const { return std::min(sides.front().size(), sides.back().size()) == 2; }
  float Clearance(float floor) const { return (lowest - floor) / height; }
};

Prop MeasureProp(const StickFigure& figure, std::vector<JointPath> sides, const Vec3& up) {
  Prop prop{.sides = std::move(sides)};
  std::span<const JointPath> measured = prop.sides;
  if (measured.size() == 2 && figure.HaveSameBones(measured[0], measured[1])) {
    // Of a pair with one foot raised, only the other shows where the floor is.
    const float step = figure.Between(measured[0].back(), measured[1].back()).dot(up);
    if (std::abs(step) > 0.1f * figure.Length(measured[0]))
      measured = measured.subspan(step < 0, 1);
  }
  const float share = 1 / static_cast<float>(measured.size());
  for (const JointPath& path : measured) {
    const auto height_of = [&](int joint) { return figure[joint].place.dot(up); };
    // The upper joints may carry the skin of a belly or a coat.
    float lowest = -figure.Furthest(path[path.size() > 2 ? path.size() / 2 - 1 : 0], -up);
    if (const int foot = FindDetachedFoot(figure, path); foot != kNoJoint) {
      lowest = std::min(lowest, -figure.Furthest(foot, -up));
    }
    prop.lowest += share * lowest;
    prop.height += share * (height_of(std::ranges::max(path, {}, height_of)) - lowest);
    prop.length += share * (figure.Length(path) + height_of(path.back()) - lowest);
  }
  return prop;
}

// Whether the skin of the bone from `path[i]` is a sheet, far broader than it is thick.
bool IsSheet(const StickFigure& figure, const JointPath& path, size_t i) {
  const int middle = path[i];
  const Vec3 bone = figure.Between(middle, path[i + 1]).normalized();
  Vec3 chord = Vec3::Zero();
  for (const Vec3& point : figure[middle].skin) {
    const Vec3 out = Across(point - figure[middle].place, bone);
    if (out.norm() > chord.norm()) chord = out;
  }
  float thickness = 0;
  for (const Vec3& point : figure[middle].skin) {
    const float out = (point - figure[middle].place).dot(bone.cross(chord).normalized());
    thickness = std::max(thickness, std::abs(out));
  }
  return chord.norm() > std::max(0.25f * figure.Length(path), 3 * thickness);
}

bool IsOtherThanLeg(const StickFigure& figure, const JointPath& path) {
  const size_t middle = path.size() / 2;
  const bool wing =
      path.size() > 3 && IsSheet(figure, path, middle - 1) && IsSheet(figure, path, middle);
  return wing || IsCalledAttire(figure, path[0]) ||
         figure.IsCalled(path[1], {"wing", "fin", "flipper"});
}

bool ReachesDown(const StickFigure& figure, const Prop& prop, const Vec3& up) {
  const float tip = figure[prop.sides[0].back()].place.dot(up);
  const bool ends_low = prop.sides[0].size() < 3 || tip - prop.lowest < 0.7f * prop.height;
  // A frog's leg is long, but folded.
  const float spread =
      std::min(prop.length, 1.5f * figure.Between(prop.top(), prop.sides[0].back()).norm());
  return prop.length > 0.04f * figure.span() && prop.height > 0.15f * spread && ends_low &&
         !IsOtherThanLeg(figure, prop.sides[0]);
}

// The lowest that the body gets. Roots and markers on the ground say nothing of it.
float Underside(const StickFigure& figure, const Vec3& up) {
  float lowest = std::numeric_limits<float>::max();
  for (int j = 0; j < figure.size(); ++j) {
    if (!figure.skinned() && figure[j].children.empty() && figure[j].depth >= 3) {
      lowest = std::min(lowest, figure[j].place.dot(up));
    }
    for (const Vec3& point : figure[j].skin) lowest = std::min(lowest, point.dot(up));
  }
  return lowest;
}

// Control rigs lay several chains along one leg. The one that moves the skin is kept.
void DropCopies(const StickFigure& figure, std::vector<Prop>& props) {
  StableSort(props, {}, [&](const Prop& prop) {
    return std::pair(!figure[prop.top()].fleshed, IsCalledControl(figure, prop.top()));
  });
  const auto lies_on = [&](const Prop& copy, const Prop& leg) {
    const auto shared = std::ranges::count_if(copy.sides[0], [&](int a) {
      return std::ranges::any_of(
          leg.sides[0], [&](int b) { return figure.Between(a, b).norm() < 0.02f * leg.length; });
    });
    return shared >= 3 && 2 * shared > std::ssize(copy.sides[0]);
  };
  std::vector<Prop> kept;
  for (Prop& prop : props) {
    if (std::ranges::none_of(kept, [&](const Prop& leg) { return lies_on(prop, leg); })) {
      kept.push_back(std::move(prop));
    }
  }
  props = std::move(kept);
}

// Beside legs with real feet, a footless chain that hangs clear of the floor is cloth.
void DropCloth(const StickFigure& figure, float floor, std::vector<Prop>& props) {
  const auto has_foot = [&](const Prop& prop) {
    const JointPath& path = prop.sides[0];
    for (size_t i = 2; i + 1 < path.size(); ++i) {
      if (figure.BendDeg(path[i - 1], path[i], path[i + 1]) > 35) return true;
    }
    return false;
  };
  if (std::ranges::none_of(props, has_foot)) return;
  std::erase_if(props, [&](const Prop& prop) {
    const JointPath& path = prop.sides[0];
    const bool hangs = figure.Between(path[0], path.back()).norm() > 0.97f * figure.Length(path);
    const bool has_ankle = figure.skinned() || path.size() > 3;  // Else its sole is unknown.
    return hangs && has_ankle && !has_foot(prop) && prop.Clearance(floor) > 0.03f;
  });
}

// A long arm may reach the floor too, but from a shoulder that stands over the hips.
void DropHangingArms(const StickFigure& figure, const Vec3& forward, const Vec3& up, float floor,
                     std::vector<Prop>& props) {
  const std::vector<Prop> all = props;
  std::erase_if(props, [&](const Prop& arm) {
    return std::ranges::any_of(all, [&](const Prop& leg) {
      const Vec3 trunk = figure.Between(leg.top(), arm.top());
      const float rise = trunk.dot(up);
      return leg.Clearance(floor) < kOnFloor && rise > 0.6f * leg.height &&
             std::abs(trunk.dot(forward)) < 0.4f * rise;
    });
  });
}

// Nothing stands on a single pair that points out to the sides: those are fins or wings. A sprawled
// leg also leads out, but then drops to the floor.
bool AreFins(const StickFigure& figure, const JointPath& path, const Vec3& across, const Vec3& up) {
  const Vec3 limb = figure.Between(path[path.size() > 3 ? 1 : 0], path.back());
  const Vec3 shank = figure.Between(path[path.size() - 2], path.back());
  const bool drops = -shank.dot(up) > std::max(0.85f * shank.norm(), 0.3f * figure.Length(path));
  return !drops && limb.dot(across) > -0.75f * limb.dot(up);
}

// A tripod's third leg has no twin. A tail on the ground differs from it in its bones.
void AddOddLegs(const StickFigure& figure, const Limbs& limbs, const Vec3& up, Support& support) {
  const std::vector<std::vector<JointPath>> paired = support.groups;
  for (int j = 0; j < figure.size(); ++j) {
    const int parent = figure[j].parent;
    if (!limbs.in_trunk[j] || parent == kNoJoint || figure[parent].children.size() < 2) continue;
    const JointPath path = figure.MainPath(j);
    const auto is_like = [&](const auto& group) { return figure.HaveSameBones(group[0], path); };
    if (std::ranges::none_of(paired, is_like) || figure.IsHelper(j)) continue;
    const Prop prop = MeasureProp(figure, {path}, up);
    if (ReachesDown(figure, prop, up) && prop.Clearance(support.floor) < kOnFloor) {
      support.groups.push_back(prop.sides);
    }
  }
}

// The loose joint at `tip` that carries the skin of the foot.
int LooseFootAt(const StickFigure& figure, const JointPath& leg, int tip) {
  const bool bare = !figure[tip].fleshed && figure[tip].children.empty();
  if (!bare && !figure.skinned()) return kNoJoint;
  int foot = kNoJoint;
  // A leg with a heel of its own may still leave its toes to a loose joint on the same pivot.
  float nearest = (bare ? 0.08f : 0.01f) * figure.Length(leg);
  for (int j = 0; j < figure.size(); ++j) {
    const float gap = figure.Between(tip, j).norm();
    if (gap >= nearest || figure.IsUnder(j, leg[0]) || figure.IsUnder(tip, j)) continue;
    // The end of another leg has a knee above it, and a control has no skin or says what it is.
    const bool loose = figure[j].depth <= figure[leg[0]].depth;
    const bool carries = figure.skinned()
                             ? !figure[j].skin.empty()
                             : !figure[j].children.empty() && !IsCalledControl(figure, j);
    if (!loose || !carries) continue;
    foot = j;
    nearest = gap;
  }
  return foot;
}

// One bone is little to go by, so it must be steep and of some size.
bool MayBeOneBoneLeg(const StickFigure& figure, const Prop& prop) {
  const bool carries =
      figure.skinned() ? figure[prop.top()].fleshed : !IsCalledControl(figure, prop.top());
  return carries && prop.height > 0.4f * prop.length &&
         prop.height > (figure.skinned() ? 0.08f : 0.15f) * figure.span();
}

// Beside a jointed leg, one bone is a loose foot or a flap of cloth.
void DropFlaps(const StickFigure& figure, const Vec3& forward, const Vec3& up, float floor,
               std::vector<Prop>& props) {
  const std::vector<Prop> all = props;
  std::erase_if(props, [&](const Prop& flap) {
    return flap.IsOneBone() && std::ranges::any_of(all, [&](const Prop& leg) {
             if (leg.IsOneBone() || leg.Clearance(floor) > kOnFloor) return false;
             const Vec3 apart = figure.Between(flap.top(), leg.top());
             const bool beside = std::abs(apart.dot(forward)) < 0.5f * flap.height &&
                                 apart.dot(up) < 0.6f * flap.height;
             return beside || !figure.skinned() || flap.height < 0.4f * leg.height;
           });
  });
}

// Whether a pair stands under the trunk as legs do, whatever skin lies lower: it starts no higher
// than the hips, and ends under every joint of the trunk.
bool CarriesTrunk(const StickFigure& figure, const Limbs& limbs, const Prop& prop, const Vec3& up) {
  if (prop.IsOneBone() || prop.height < 0.6f * prop.length) return false;
  const JointPath stem = figure.PathTo(prop.top());
  const auto hips = std::ranges::find_if(stem, [&](int j) {
    const bool on_ground = std::abs(figure[j].place.dot(up) - prop.lowest) < 0.15f * prop.height;
    return !figure[j].skin.empty() && !on_ground;
  });
  if (hips == stem.end() || figure.Between(*hips, prop.top()).dot(up) > 0.2f * prop.height) {
    return false;
  }
  for (int j = *hips; j < figure[*hips].end; ++j) {
    if (limbs.in_trunk[j] && figure[j].fleshed && figure[j].place.dot(up) < prop.lowest)
      return false;
  }
  return true;
}

bool IsFlat(const StickFigure& figure, const JointPath& path, const Vec3& up) {
  std::vector<Vec3> points(path.size());
  std::ranges::transform(path, points.begin(), [&](int joint) { return figure[joint].place; });
  return LiesFlat(points, -figure.Furthest(path.back(), -up), up);
}

// The pairs that lead sideways or are folded. Others are those of a creature that lies down.
int CountSplayed(const StickFigure& figure, std::span<const std::vector<JointPath>> pairs,
                 const Vec3& across) {
  return std::ranges::count_if(pairs, [&](const std::vector<JointPath>& pair) {
    const Vec3 line = figure.Between(pair[0][0], pair[0].back());
    const float length = figure.Length(pair[0]);
    return line.dot(across) > 0.5f * length || line.norm() < 0.5f * length;
  });
}

bool MayBeFlatLeg(const StickFigure& figure, const JointPath& path, const Vec3& up) {
  const float length = figure.Length(path);
  if (path.size() < (figure.skinned() ? 2 : 3) || length < 0.1f * figure.span()) return false;
  return IsFlat(figure, path, up) &&
         figure.Between(path[0], path.back()).dot(up) < 0.35f * length &&
         !figure.IsHelper(path[0]) && !IsOtherThanLeg(figure, path) &&
         !figure.IsCalled(path[0], {"ear", "antenna", "horn", "antler", "tail"});
}

// Limbs that lie flat are legs if they are called so, or if like pairs line a level trunk.
std::vector<std::vector<JointPath>> FlatLegs(const StickFigure& figure, const Limbs& limbs,
                                             const Vec3& up) {
  std::vector<std::vector<JointPath>> pairs;
  std::vector<std::vector<JointPath>> called;
  float longest = 0;
  for (const LimbPair& pair : limbs.pairs) {
    const auto may_be = [&](const JointPath& path) { return MayBeFlatLeg(figure, path, up); };
    if (!std::ranges::all_of(pair.sides, may_be)) continue;
    pairs.push_back({pair.sides[0], pair.sides[1]});
    longest = std::max(longest, figure.Length(pair.sides[0]));
    const auto says_leg = [&](int joint) {
      return figure.IsCalled(joint, {"leg", "thigh", "shin", "calf", "knee", "femur", "tibia"});
    };
    if (std::ranges::any_of(pair.sides[0], says_leg)) called.push_back(pairs.back());
  }
  std::erase_if(pairs, [&](const auto& pair) { return figure.Length(pair[0]) < longest / 2; });
  if (called.size() >= 2 || CountSplayed(figure, pairs, limbs.mirror.normal) < 2) return called;
  const auto height_of = [&](const auto& pair) { return figure[pair[0][0]].place.dot(up); };
  const auto [low, high] = std::ranges::minmax(pairs, {}, height_of);
  const bool level = height_of(high) - height_of(low) < 0.25f * longest;
  const bool jointed = pairs.size() > 2 || (low[0].size() > 2 && longest > 0.2f * figure.span());
  return level && jointed ? pairs : called;
}

// Chooses among limbs that reach down. `support` has a floor, for want of any.
Support StandOn(const StickFigure& figure, const Limbs& limbs, const Vec3& up,
                std::vector<Prop> props, Support support) {
  if (props.empty()) return support;

  const float longest = std::ranges::max(props, {}, &Prop::length).length;
  std::erase_if(props, [&](const Prop& prop) { return prop.length < 0.3f * longest; });
  DropCopies(figure, props);
  const Vec3 forward = limbs.mirror.normal.cross(up);
  DropFlaps(figure, forward, up, std::ranges::min(props, {}, &Prop::lowest).lowest, props);
  support.floor = std::ranges::min(props, {}, &Prop::lowest).lowest;
  DropCloth(figure, support.floor, props);
  DropHangingArms(figure, forward, up, support.floor, props);
  const float stature = figure.Furthest(0, up) - support.floor;
  for (const Prop& prop : props) {
    if (prop.Clearance(support.floor) < kOnFloor) {
      support.groups.push_back(prop.sides);
      const float tall = prop.height / std::max(prop.height, 0.3f * stature);
      support.firmness +=
          (prop.IsOneBone() ? kKneelessFirmness : 2) * tall * prop.height / prop.length;
    } else if (prop.Clearance(support.floor) < kNearFloor && !prop.IsOneBone()) {
      support.hovering.push_back(prop.top());
    }
  }
  AddOddLegs(figure, limbs, up, support);
  if (support.groups.size() == 1 &&
      AreFins(figure, support.groups[0][0], limbs.mirror.normal, up)) {
    return {.floor = support.floor};
  }
  return support;
}

}  // namespace

Support FindSupport(const StickFigure& figure, const Limbs& limbs, const Vec3& up) {
  const float underside = Underside(figure, up);
  Support legless{.floor = std::min(underside, figure[0].place.dot(up))};
  std::vector<Prop> low;
  std::vector<Prop> high;
  for (const LimbPair& pair : limbs.pairs) {
    if (std::min(pair.sides[0].size(), pair.sides[1].size()) < 2) continue;
    Prop prop = MeasureProp(figure, {pair.sides[0], pair.sides[1]}, up);
    if (!ReachesDown(figure, prop, up)) continue;
    if (prop.IsOneBone() && !MayBeOneBoneLeg(figure, prop)) continue;
    if (prop.Clearance(underside) > 0.6f) {  // A tail or a prop may hang somewhat under the soles.
      if (CarriesTrunk(figure, limbs, prop, up)) high.push_back(std::move(prop));
    } else if (prop.IsOneBone() && !figure.skinned() && prop.Clearance(0) > kNearFloor) {
      legless.footless.push_back(prop.top());
    } else {
      low.push_back(std::move(prop));
    }
  }
  Support support = StandOn(figure, limbs, up, std::move(low), legless);
  if (!support.groups.empty()) {
    support.lies_flat = std::ranges::all_of(
        support.groups, [&](const auto& group) { return IsFlat(figure, group[0], up); });
    return support;
  }

  Support over = StandOn(figure, limbs, up, std::move(high), legless);
  over.is_over_other_parts = true;
  if (!over.groups.empty()) return over;

  support.groups = FlatLegs(figure, limbs, up);
  support.lies_flat = !support.groups.empty();
  support.firmness = kFlatFirmness * CountSplayed(figure, support.groups, limbs.mirror.normal);
  return support;
}

float FloorUnder(const StickFigure& figure, std::span<const JointPath> legs, const Vec3& up) {
  float floor = std::numeric_limits<float>::max();
  for (const JointPath& leg : legs) {
    // A stretchy leg's foot does not hang from it.
    floor =
        std::min({floor, MeasureProp(figure, {leg}, up).lowest, -figure.Furthest(leg.back(), -up)});
  }
  return floor;
}

int FindDetachedFoot(const StickFigure& figure, const JointPath& leg) {
  if (!figure.IsUnder(leg.back(), leg.front())) return kNoJoint;  // It is free itself.
  const int foot = LooseFootAt(figure, leg, leg.back());
  const std::vector<int>& beyond = figure[leg.back()].children;
  if (foot != kNoJoint || beyond.size() != 1 || !figure.IsHelper(beyond[0])) return foot;
  return LooseFootAt(figure, leg, beyond[0]);
}

}  // namespace footfall::auto_rig
