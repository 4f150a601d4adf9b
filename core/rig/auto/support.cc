#include "core/rig/auto/support.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/rig/auto/hints.h"

namespace footfall::auto_rig {
namespace {

// As shares of a limb's own height.
constexpr float kOnFloor = 0.18f;
constexpr float kNearFloor = 0.35f;

// A pair of limbs that might be legs. Figures are the means of its sides.
struct Prop {
  std::vector<JointPath> sides;
  float length = 0;
  float lowest = 0;
  float height = 0;  // From its lowest point to its highest joint.

  int top() const { return sides[0][0]; }
  float Clearance(float floor) const { return (lowest - floor) / height; }
};

Prop MeasureProp(const Figure& figure, std::vector<JointPath> sides, const Vec3& up) {
  Prop prop{.sides = std::move(sides)};
  const float share = 1 / static_cast<float>(prop.sides.size());
  for (const JointPath& path : prop.sides) {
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

bool ReachesDown(const Figure& figure, const Prop& prop, const Vec3& up) {
  const float tip = figure[prop.sides[0].back()].place.dot(up);
  const bool ends_low = prop.sides[0].size() < 3 || tip - prop.lowest < 0.7f * prop.height;
  // A frog's leg is long, but folded.
  const float spread =
      std::min(prop.length, 1.5f * figure.Between(prop.top(), prop.sides[0].back()).norm());
  const bool called_other = IsCalledAttire(figure, prop.top()) ||
                            figure.IsCalled(prop.sides[0][1], {"wing", "fin", "flipper"});
  return prop.length > 0.04f * figure.span() && prop.height > 0.15f * spread && ends_low &&
         !called_other;
}

// The lowest that the body gets. Roots and markers on the ground say nothing of it.
float Underside(const Figure& figure, const Vec3& up) {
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
void DropCopies(const Figure& figure, std::vector<Prop>& props) {
  std::ranges::stable_sort(props, {}, [&](const Prop& prop) {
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
void DropHems(const Figure& figure, float floor, std::vector<Prop>& props) {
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
void DropHangingArms(const Figure& figure, const Vec3& forward, const Vec3& up, float floor,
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
bool AreFins(const Figure& figure, const JointPath& path, const Vec3& across, const Vec3& up) {
  const Vec3 limb = figure.Between(path[path.size() > 3 ? 1 : 0], path.back());
  const Vec3 shank = figure.Between(path[path.size() - 2], path.back());
  const bool drops = -shank.dot(up) > std::max(0.85f * shank.norm(), 0.3f * figure.Length(path));
  return !drops && limb.dot(across) > -0.75f * limb.dot(up);
}

bool HasSameBones(const Figure& figure, const JointPath& a, const JointPath& b) {
  if (a.size() != b.size()) return false;
  float difference = 0;
  for (size_t i = 1; i < a.size(); ++i) {
    difference +=
        std::abs(figure.Between(a[i - 1], a[i]).norm() - figure.Between(b[i - 1], b[i]).norm());
  }
  return difference < 0.03f * figure.Length(a);
}

// A tripod's third leg has no twin. A tail on the ground differs from it in its bones.
void AddOddLegs(const Figure& figure, const Limbs& limbs, const Vec3& up, Support& support) {
  const std::vector<std::vector<JointPath>> paired = support.groups;
  for (int j = 0; j < figure.size(); ++j) {
    const int parent = figure[j].parent;
    if (!limbs.in_trunk[j] || parent == kNoJoint || figure[parent].children.size() < 2) continue;
    const JointPath path = figure.MainPath(j);
    const auto is_like = [&](const auto& group) { return HasSameBones(figure, group[0], path); };
    if (std::ranges::none_of(paired, is_like) || figure.IsHelper(j)) continue;
    const Prop prop = MeasureProp(figure, {path}, up);
    if (ReachesDown(figure, prop, up) && prop.Clearance(support.floor) < kOnFloor) {
      support.groups.push_back(prop.sides);
    }
  }
}

// The loose joint at `tip` that carries the skin of the foot.
int LooseFootAt(const Figure& figure, const JointPath& leg, int tip) {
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

}  // namespace

Support FindSupport(const Figure& figure, const Limbs& limbs, const Vec3& up) {
  const float underside = Underside(figure, up);
  Support support{.floor = std::min(underside, figure[0].place.dot(up))};
  std::vector<Prop> props;
  for (const LimbPair& pair : limbs.pairs) {
    const size_t joints = std::min(pair.sides[0].size(), pair.sides[1].size());
    if (joints < 2) continue;
    Prop prop = MeasureProp(figure, {pair.sides[0], pair.sides[1]}, up);
    // A tail or a held prop may hang somewhat under the soles.
    if (!ReachesDown(figure, prop, up) || prop.Clearance(underside) > 0.6f) continue;
    if (joints > 2) {
      props.push_back(std::move(prop));
    } else if (prop.height > 0.15f * figure.span()) {
      support.too_few_joints.push_back(prop.top());
    }
  }
  if (props.empty()) return support;

  const float longest = std::ranges::max(props, {}, &Prop::length).length;
  std::erase_if(props, [&](const Prop& prop) { return prop.length < 0.3f * longest; });
  DropCopies(figure, props);
  support.floor = std::ranges::min(props, {}, &Prop::lowest).lowest;
  DropHems(figure, support.floor, props);
  DropHangingArms(figure, limbs.mirror.normal.cross(up), up, support.floor, props);
  const float stature = figure.Furthest(0, up) - support.floor;
  for (const Prop& prop : props) {
    if (prop.Clearance(support.floor) < kOnFloor) {
      support.groups.push_back(prop.sides);
      const float tall = prop.height / std::max(prop.height, 0.3f * stature);
      support.firmness += 2 * tall * prop.height / prop.length;
    } else if (prop.Clearance(support.floor) < kNearFloor) {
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

float FloorUnder(const Figure& figure, std::span<const JointPath> legs, const Vec3& up) {
  float floor = std::numeric_limits<float>::max();
  for (const JointPath& leg : legs) {
    // A stretchy leg's foot does not hang from it.
    floor =
        std::min({floor, MeasureProp(figure, {leg}, up).lowest, -figure.Furthest(leg.back(), -up)});
  }
  return floor;
}

int FindDetachedFoot(const Figure& figure, const JointPath& leg) {
  if (!figure.IsUnder(leg.back(), leg.front())) return kNoJoint;  // It is free itself.
  const int foot = LooseFootAt(figure, leg, leg.back());
  const std::vector<int>& beyond = figure[leg.back()].children;
  if (foot != kNoJoint || beyond.size() != 1 || !figure.IsHelper(beyond[0])) return foot;
  return LooseFootAt(figure, leg, beyond[0]);
}

}  // namespace footfall::auto_rig
