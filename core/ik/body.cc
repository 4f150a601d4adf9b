#include "core/ik/body.h"

#include <array>

#include "core/ik/turn_limit.h"
#include "core/math/lane_matrix.h"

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
  Mat3 turning = Diagonal(0);
  Mat3 coupling = Diagonal(0);
  Mat3 shifting = Diagonal(0);
  Vec3 torque = {0, 0, 0};
  Vec3 force = {0, 0, 0};
  // Sums of sizes. A taut chain resists turning in a way that the terms above miss, and would
  // overshoot without the moment as its damping.
  Float tension = 0;
  Float moment = 0;
};

// How a joint turns about one axis, given how its carrier moves.
struct Answer {
  Vec3 axis;
  Float alone;
  Vec3 per_turn;
  Vec3 per_shift;
};

struct LinkWork {
  Demand demand;
  std::array<Answer, 3> answers;
  Float freedom;  // From 0 to 1.
  Float drag;
  Vec3 turned;  // Since the pass began.
  Vec3 lever;   // From its parent's joint.
  Vec3 turn;    // In this iteration, with that of its carriers.
  Vec3 shift;
};

int AxesOf(const BodyLink& link) { return link.hinged ? 1 : 3; }

// Adds the demand of a child whose joint is at `lever`.
void AddAt(const Vec3& lever, const Demand& child, Demand& sum) {
  const Mat3 coupling = child.coupling + Cross(lever, child.shifting);
  sum.turning = sum.turning + child.turning + Cross(lever, Transposed(child.coupling)) +
                Transposed(Cross(lever, Transposed(coupling)));
  sum.coupling = sum.coupling + coupling;
  sum.shifting = sum.shifting + child.shifting;
  sum.torque = sum.torque + child.torque + Cross(lever, child.force);
  sum.force = sum.force + child.force;
  sum.tension = sum.tension + child.tension;
  sum.moment = sum.moment + child.moment + child.tension * Length(lever);
}

void AddPull(const Effector& effector, const Frame& bone, float per_unit, Demand& sum) {
  const Vec3 lever = bone.rotation * effector.point_local;
  const Vec3 miss = (effector.target_model.position - (bone.position + lever)) * per_unit;
  const Vec3 wrench = ShortWay(effector.target_model.rotation * Inverse(bone.rotation)).v * 2;
  const auto capped = [&](Float weight, Float size) {
    const Float strain = weight * size / effector.max_force;
    return weight / Sqrt(1 + strain * strain);
  };
  const Float missed_by = Length(miss);
  const Float pull = capped(effector.position_weight, missed_by);
  const Float twist = capped(effector.rotation_weight, Length(wrench));
  AddAt(lever * per_unit,
        {.turning = Diagonal(twist),
         .shifting = Diagonal(pull),
         .torque = wrench * twist,
         .force = miss * pull,
         .tension = missed_by * pull},
        sum);
}

// Lets the joint turn about one axis as suits it best, and leaves the demand that still remains.
Answer Relieve(const Vec3& axis, float spring, LinkWork& work) {
  Demand& demand = work.demand;
  const Vec3 turning = demand.turning * axis;
  const Vec3 coupling = Transposed(demand.coupling) * axis;
  const Float resistance = Max(Dot(turning, axis), 0) + demand.moment + work.drag;
  const Float give = 1 / (work.freedom * resistance + spring);
  const Answer answer = {
      .axis = axis,
      .alone = give * (work.freedom * Dot(demand.torque, axis) - spring * Dot(work.turned, axis)),
      .per_turn = turning * (give * work.freedom),
      .per_shift = coupling * (give * work.freedom)};
  demand.turning = demand.turning - Outer(turning, answer.per_turn);
  demand.coupling = demand.coupling - Outer(turning, answer.per_shift);
  demand.shifting = demand.shifting - Outer(coupling, answer.per_shift);
  demand.torque = demand.torque - turning * answer.alone;
  demand.force = demand.force - coupling * answer.alone;
  return answer;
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
      AddPull(effectors_[pull.effector], model_[tree_.links[pull.link].bone], per_unit,
              work_[pull.link].demand);
    }
    for (int i = size() - 1; i >= 0; --i) {
      const BodyLink& link = tree_.links[i];
      LinkWork& work = work_[i];
      const float spring = kLoosestJoint + kStiffJoint * link.stiffness;
      std::array<Vec3, 3> axes = {UnitX(), UnitY(), UnitZ()};
      if (link.hinged) axes[0] = CarrierTurn(link) * Splat(link.limit->axis);
      for (int a = 0; a < AxesOf(link); ++a) work.answers[a] = Relieve(axes[a], spring, work);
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
      Vec3 own = {0, 0, 0};
      for (int a = AxesOf(link) - 1; a >= 0; --a) {
        const Answer& answer = work.answers[a];
        own = own + answer.axis * (answer.alone - Dot(answer.per_turn, work.turn + own) -
                                   Dot(answer.per_shift, work.shift));
      }
      work.turn = work.turn + own;
      work.turned = work.turned + own * share;
      TurnBone(link, own * share, 0 < share * work.freedom, work);
    }
    for (const BodyLink& link : tree_.links) {
      const Frame& local = local_[link.bone];
      model_[link.bone] = link.carrier < 0 ? local : model_[link.carrier] * local;
    }
  }

 private:
  int size() const { return static_cast<int>(tree_.links.size()); }

  Quat CarrierTurn(const BodyLink& link) const {
    return link.carrier < 0 ? NoTurn() : model_[link.carrier].rotation;
  }

  void StartFromCarrier(const BodyLink& link, LinkWork& work, Float share) {
    work.turn = work.shift = {0, 0, 0};
    if (link.parent != kNoLink) {
      const LinkWork& parent = work_[link.parent];
      work.turn = parent.turn;
      work.shift = parent.shift + Cross(parent.turn, work.lever);
    } else if (tree_.floats) {
      const Demand& demand = work.demand;
      work.shift = Solve(demand.shifting + Diagonal(kStiffJoint), demand.force);
      local_[link.bone].position = local_[link.bone].position + work.shift * (share * tree_.unit);
    }
  }

  void TurnBone(const BodyLink& link, const Vec3& turn_model, Mask turns, LinkWork& work) {
    Quat& local = local_[link.bone].rotation;
    Quat turned = Turn(Inverse(CarrierTurn(link)) * turn_model) * local;
    if (link.limit) {
      const Quat wanted = turned;
      turned = WithinLimit(wanted, *link.limit);
      work.drag =
          work.drag + Select(turns, 2 * kLimitDrag * Length((turned * Inverse(wanted)).v), 0);
    }
    local = Select(turns, turned, local);
  }

  const BodyTree& tree_;
  const Effector* effectors_;
  Frame* local_;
  Frame* model_;
  LinkWork* work_;
};

}  // namespace

void SolveBody(const BodyTree& tree, const Effector* effectors, const BodyEffort& effort,
               Frame* local, Frame* model) {
  LinkWork* const work = FOOTFALL_ON_STACK(LinkWork, tree.links.size());
  BodySolver solver(tree, effectors, local, model, work);
  solver.FreeLinks();
  const int extra = Any(0 < effort.extra_share) ? effort.extra_iterations : 0;
  for (int i = 0; i < effort.iterations + extra; ++i) {
    solver.GatherDemands();
    solver.TurnLinks(i < effort.iterations ? Float(1) : effort.extra_share);
  }
}

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
