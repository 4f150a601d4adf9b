#include "core/pose/ik/body.h"

#include <array>

#include "core/math/lane_matrix.h"
#include "core/pose/ik/turn_limit.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {
namespace {

// The springs that draw a joint back to where it began, with no stiffness and for each unit of it.
constexpr float kLoosestJoint = 0.002f;
constexpr float kStiffJoint = 0.03f;
constexpr float kLimitDrag = 20;  // For each radian that a limit has taken back.

// What a bone and all that hangs from it ask of a small turn w and shift u of its joint. They make
// (w·turning·w + u·shifting·u) / 2 + w·coupling·u - torque·w - force·u least.
struct Demand {
  Symmetric3 turning = Diagonal(0);
  Mat3 coupling = Diagonal(0).full();
  Symmetric3 shifting = Diagonal(0);
  Vec3 torque = {0, 0, 0};
  Vec3 force = {0, 0, 0};
  // Sums of sizes. A taut chain resists turning in a way that the terms above miss, and would
  // overshoot without the moment as its damping.
  Float tension = 0;
  Float moment = 0;
};

// The part of a joint's demand, and of its turn so far, that is about one axis.
struct AxisDemand {
  Vec3 turning;
  Vec3 coupling;
  Float resistance;
  Float torque;
  Float turned;
};

// How a joint turns about one axis, given how its carrier moves.
struct Answer {
  HWY_INLINE Float To(const Vec3& turn, const Vec3& shift) const {
    return alone - Dot(per_shift, shift) - Dot(per_turn, turn);
  }

  Float alone;
  Vec3 per_turn;
  Vec3 per_shift;
};

struct LinkWork {
  Demand demand;
  std::array<Answer, 3> answers;  // About x, y and z, or only about the hinge.
  Vec3 hinge;
  Float freedom;  // From 0 to 1.
  Float drag;
  Vec3 turned;  // Since the pass began.
  Vec3 lever;   // From its parent's joint.
  Vec3 turn;    // In this iteration, with that of its carriers.
  Vec3 shift;
};

// Adds the demand of a child whose joint is at `lever`.
void AddAt(const Vec3& lever, const Demand& child, Demand& sum) {
  const Mat3 coupling = child.coupling + Cross(lever, child.shifting.full());
  sum.turning = sum.turning + child.turning +
                Upper(Cross(lever, Transposed(child.coupling)) +
                      Transposed(Cross(lever, Transposed(coupling))));
  sum.coupling = sum.coupling + coupling;
  sum.shifting = sum.shifting + child.shifting;
  sum.torque = sum.torque + child.torque + Cross(lever, child.force);
  sum.force = sum.force + child.force;
  sum.tension = sum.tension + child.tension;
  sum.moment = sum.moment + child.moment + child.tension * Length(lever);
}

// The weight that keeps an effector's force under its limit, when it misses by `size`.
Float Capped(Float weight, Float size, const Effector& effector) {
  const Float strain = weight * size / effector.max_force;
  return weight / Sqrt(1 + strain * strain);
}

void AddPull(const Effector& effector, const Frame& bone, float per_unit, Demand& sum) {
  const Vec3 point = bone.rotation * effector.point_local;
  const Vec3 lever = point * per_unit;
  const Vec3 miss = (effector.target_model.position - (bone.position + point)) * per_unit;
  const Float missed_by = Length(miss);
  const Float pull = Capped(effector.position_weight, missed_by, effector);
  const Vec3 pulled = lever * pull;
  sum.turning = sum.turning + Diagonal(Dot(lever, pulled)) - Upper(Outer(lever, pulled));
  sum.coupling = sum.coupling + Skew(pulled);
  sum.shifting = sum.shifting + Diagonal(pull);
  sum.torque = sum.torque + Cross(pulled, miss);
  sum.force = sum.force + miss * pull;
  sum.tension = sum.tension + missed_by * pull;
  sum.moment = sum.moment + missed_by * pull * Length(lever);
}

void AddTwist(const Effector& effector, const Frame& bone, Demand& sum) {
  if (!Any(0 < effector.rotation_weight)) return;
  const Vec3 wrench = ShortWay(effector.target_model.rotation * Inverse(bone.rotation)).v * 2;
  const Float twist = Capped(effector.rotation_weight, Length(wrench), effector);
  sum.turning = sum.turning + Diagonal(twist);
  sum.torque = sum.torque + wrench * twist;
}

// Lets the joint turn about one axis as suits it best, and leaves the demand that still remains.
HWY_INLINE Answer EliminateAxis(const AxisDemand& about, float spring, LinkWork& work) {
  Demand& demand = work.demand;
  const Float resistance = Max(about.resistance, 0) + (demand.moment + work.drag);
  const Float give = 1 / (work.freedom * resistance + spring);
  const Answer answer = {.alone = give * (work.freedom * about.torque - spring * about.turned),
                         .per_turn = about.turning * (give * work.freedom),
                         .per_shift = about.coupling * (give * work.freedom)};
  demand.turning = demand.turning - Upper(Outer(about.turning, answer.per_turn));
  demand.coupling = demand.coupling - Outer(about.turning, answer.per_shift);
  demand.shifting = demand.shifting - Upper(Outer(about.coupling, answer.per_shift));
  demand.torque = demand.torque - about.turning * answer.alone;
  demand.force = demand.force - about.coupling * answer.alone;
  return answer;
}

void RelieveHinge(float spring, LinkWork& work) {
  const Demand& demand = work.demand;
  const Vec3& axis = work.hinge;
  const Vec3 turning = demand.turning.full() * axis;
  work.answers[0] = EliminateAxis({turning, Transposed(demand.coupling) * axis, Dot(turning, axis),
                                   Dot(demand.torque, axis), Dot(work.turned, axis)},
                                  spring, work);
}

void RelieveBall(float spring, LinkWork& work) {
  const Symmetric3& turning = work.demand.turning;
  const Mat3& coupling = work.demand.coupling;
  const Vec3& torque = work.demand.torque;
  auto& [x, y, z] = work.answers;
  x = EliminateAxis({turning.full().x, coupling.x, turning.xx, torque.x, work.turned.x}, spring,
                    work);
  y = EliminateAxis({turning.full().y, coupling.y, turning.yy, torque.y, work.turned.y}, spring,
                    work);
  z = EliminateAxis({turning.full().z, coupling.z, turning.zz, torque.z, work.turned.z}, spring,
                    work);
}

// A joint's own turn, once its carrier's is known. Axes answer in the reverse of their order.
Vec3 OwnTurn(const BodyLink& link, const LinkWork& work) {
  const Vec3& turn = work.turn;
  const Vec3& shift = work.shift;
  if (link.hinged) return work.hinge * work.answers[0].To(turn, shift);
  const Float z = work.answers[2].To(turn, shift);
  const Float y = work.answers[1].To({turn.x, turn.y, turn.z + z}, shift);
  const Float x = work.answers[0].To({turn.x, turn.y + y, turn.z + z}, shift);
  return {x, y, z};
}

class BodySolver {
 public:
  BodySolver(const BodyTree& tree, const Effector* effectors, Frame* local, Frame* model,
             LinkWork* work)
      : tree_(tree), effectors_(effectors), local_(local), model_(model), work_(work) {}

  // A bone is as free as the strongest pull that reaches it, less its stiffness.
  void FreeLinks() {
    for (int i = 0; i < size(); ++i) {
      work_[i].freedom = work_[i].drag = 0;
      work_[i].turned = {0, 0, 0};
    }
    for (const BodyPull& pull : tree_.pulls) {
      const Effector& effector = effectors_[pull.effector];
      const Float grip = Min(8 * (effector.position_weight + effector.rotation_weight), 1);
      for (int i = pull.link, left = pull.depth; i != kNoLink && left > 0; --left) {
        const BodyLink& link = tree_.links[i];
        if (effector.callers || !link.idles) {
          work_[i].freedom = Max(work_[i].freedom, grip * (1 - link.stiffness));
        }
        i = link.parent;
      }
    }
  }

  void GatherDemands() {
    const float per_unit = 1 / tree_.unit;
    for (int i = 0; i < size(); ++i) work_[i].demand = {};
    for (const BodyPull& pull : tree_.pulls) {
      const Frame& bone = model_[tree_.links[pull.link].bone];
      AddPull(effectors_[pull.effector], bone, per_unit, work_[pull.link].demand);
      AddTwist(effectors_[pull.effector], bone, work_[pull.link].demand);
    }
    for (int i = size() - 1; i >= 0; --i) {
      const BodyLink& link = tree_.links[i];
      LinkWork& work = work_[i];
      const float spring = kLoosestJoint + kStiffJoint * link.stiffness;
      if (link.hinged) {
        work.hinge = CarrierTurn(link) * Splat(link.limit->axis);
        RelieveHinge(spring, work);
      } else {
        RelieveBall(spring, work);
      }
      if (link.parent == kNoLink) continue;
      work.lever = (model_[link.bone].position - model_[link.carrier].position) * per_unit;
      AddAt(work.lever, work.demand, work_[link.parent].demand);
    }
  }

  void TurnLinks(Float share) {
    for (int i = 0; i < size(); ++i) {
      const BodyLink& link = tree_.links[i];
      LinkWork& work = work_[i];
      StartFromCarrier(link, work, share);
      const Vec3 own = OwnTurn(link, work);
      work.turn = work.turn + own;
      work.turned = work.turned + own * share;
      TurnBone(link, own * share, 0 < share * work.freedom, work);
    }
    for (const BodyLink& link : tree_.links) {
      const Frame& local = local_[link.bone];
      if (link.carrier < 0) {
        model_[link.bone] = local;
      } else {
        model_[link.bone] = model_[link.carrier] * local;
      }
    }
  }

 private:
  int size() const { return static_cast<int>(tree_.links.size()); }

  const Quat& CarrierTurn(const BodyLink& link) const {
    return link.carrier < 0 ? no_turn_ : model_[link.carrier].rotation;
  }

  void StartFromCarrier(const BodyLink& link, LinkWork& work, Float share) {
    work.turn = work.shift = {0, 0, 0};
    if (link.parent != kNoLink) {
      const LinkWork& parent = work_[link.parent];
      work.turn = parent.turn;
      work.shift = parent.shift + Cross(parent.turn, work.lever);
    } else if (tree_.floats) {
      const Demand& demand = work.demand;
      work.shift = Solve((demand.shifting + Diagonal(kStiffJoint)).full(), demand.force);
      local_[link.bone].position = local_[link.bone].position + work.shift * (share * tree_.unit);
    }
  }

  void TurnBone(const BodyLink& link, const Vec3& turn_model, Mask turns, LinkWork& work) {
    Quat& local = local_[link.bone].rotation;
    const Quat turned = Turn(Inverse(CarrierTurn(link)) * turn_model) * local;
    if (link.limit) {
      const Quat kept = WithinLimit(turned, *link.limit);
      work.drag = work.drag + Select(turns, 2 * kLimitDrag * Length((kept * Inverse(turned)).v), 0);
      local = Select(turns, kept, local);
    } else {
      local = Select(turns, turned, local);
    }
  }

  const BodyTree& tree_;
  const Effector* effectors_;
  Frame* local_;
  Frame* model_;
  LinkWork* work_;
  Quat no_turn_ = NoTurn();
};

}  // namespace

void SolveBody(const BodyTree& tree, const Effector* effectors, std::span<const BodyEffort> efforts,
               Frame* local, Frame* model) {
  LinkWork* const work = FOOTFALL_ON_STACK(LinkWork, tree.links.size());
  BodySolver solver(tree, effectors, local, model, work);
  solver.FreeLinks();
  for (const BodyEffort& effort : efforts) {
    for (int i = 0; i < effort.iterations && Any(0 < effort.share); ++i) {
      solver.GatherDemands();
      solver.TurnLinks(effort.share);
    }
  }
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
