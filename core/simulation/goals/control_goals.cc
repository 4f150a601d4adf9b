#include "core/simulation/goals/control_goals.h"

#include <algorithm>

#include "core/controls/foot_controls.h"
#include "core/math/easing.h"
#include "core/math/plain.h"
#include "core/rig/anatomy.h"

namespace footfall {
namespace {

// From the shoulder of a left arm that rests on a wall: its elbow hangs, a little back.
constexpr Float3 kTouchingElbow = {0.15f, -1, -0.45f};

ControlTargetRows& RowsOf(int control, Goals& goals) {
  int16_t& index = goals.target_of[control];
  if (index == kNoTarget) {
    index = static_cast<int16_t>(goals.control_targets.size());
    ControlTargetRows& rows =
        goals.control_targets.emplace_back(ControlTargetRows{.control = control});
    rows.target.rotation.w.fill(1);
  }
  return goals.control_targets[index];
}

void WriteHold(const Hold& hold, const Creature& creature, int lane, ControlTargetRows& rows) {
  rows.target.position.Set(lane, creature.InSkeletonUnits(hold.position_m));
  rows.target.rotation.Set(lane, Plain(hold.rotation));
  rows.position_weight[lane] = hold.position_weight;
  rows.rotation_weight[lane] = hold.rotation_weight;
}

// The one hold that does what `over` does after `under`.
Hold Layered(const Hold& under, const Hold& over) {
  const auto both = [](float a, float b) { return a + b - a * b; };
  const float position = both(under.position_weight, over.position_weight);
  const float rotation = both(under.rotation_weight, over.rotation_weight);
  return {Mix(under.position_m, over.position_m, over.position_weight / std::max(position, 1e-9f)),
          Mix(under.rotation, over.rotation, over.rotation_weight / std::max(rotation, 1e-9f)),
          position, rotation};
}

void WriteTouch(const ArmHandles& handles, const Creature& creature, int lane, Goals& goals) {
  const HandGoal& hand = creature.touches[handles.arm].hand;
  if (hand.weight == 0) return;
  const ArmMetrics arm = creature.body.arm(handles.arm);
  const Switchable& part = creature.rig->anatomy->handles.parts[handles.part];
  const auto write_under = [&](int control, const Hold& touch) {
    const Hold held = creature.controller->HoldOn(control, creature.Frame());
    WriteHold(Layered(touch, held), creature, lane, RowsOf(control, goals));
  };
  const Vec3 elbow = ToEigen(kTouchingElbow).cwiseProduct(Vec3(arm.side, 1, 1)) * arm.length_m;
  write_under(part.ik, {hand.wrist_m, hand.rotation, hand.weight, hand.weight});
  write_under(part.pole, {.position_m = arm.shoulder_m + elbow, .position_weight = hand.weight});
  RowsOf(part.ik, goals).flat_hand[lane] = hand.weight;
}

// The leg's own solver takes the IK control as its goal. The control acts again only on a leg that
// FK has bent away from there.
void AnchorLeg(int leg, const Creature& creature, int lane, Goals& goals) {
  const Switchable& part = creature.rig->anatomy->handles.parts[leg];
  if (goals.target_of[part.ik] == kNoTarget) return;
  float bent = 0;
  for (const int fk : part.fk) {
    bent = std::max(bent, creature.controller->HoldOn(fk, creature.Frame()).rotation_weight);
  }
  if (creature.controller->ValueOf(part.channel, *creature.rig) == 0) bent = 0;
  ControlTargetRows& rows = RowsOf(part.ik, goals);
  rows.target.position.Set(lane, goals.legs[leg].ankle.Get(lane));
  rows.target.rotation.Set(lane, goals.legs[leg].foot.Get(lane));
  rows.position_weight[lane] *= bent;
  rows.rotation_weight[lane] *= bent;
}

Hold Reached(int control, const Block& block, int lane, float scale) {
  const FrameRows& reached = block.feedback.control_targets[block.goals.target_of[control]];
  return {ToEigen(reached.position.Get(lane)) * scale, ToEigen(reached.rotation.Get(lane))};
}

void MatchToPose(const Controller::Switch& flipped, const Block& block, int lane,
                 Creature& creature) {
  const Rig& rig = *creature.rig;
  const BodyFrame frame = creature.Frame();
  const Switchable& part = rig.anatomy->handles.parts[flipped.part];
  const auto match = [&](const TargetChange& change) {
    creature.controller.Edit().Match(change, rig, frame);
  };
  const bool in_world = part.ik == kNoControl && flipped.value == 1;
  for (const int fk : part.fk) {
    const Quat turn = Reached(fk, block, lane, creature.scale).rotation;
    match({.control = fk,
           .space = in_world ? Space::kWorld : Space::kModel,
           .rotation = in_world ? Quat(frame.rotation() * turn) : turn});
  }
  if (part.ik == kNoControl || flipped.value == 0) return;

  Hold end = Reached(part.ik, block, lane, creature.scale);
  if (flipped.part < creature.body.leg_count()) {
    FootControls(*creature.controller, rig, flipped.part, creature.body.sole(flipped.part), frame)
        .Unpivot(end.position_m, end.rotation);
  }
  match(
      {.control = part.ik, .position_m = end.position_m.cast<double>(), .rotation = end.rotation});
  if (part.pole == kNoControl) return;
  const Vec3 pole_m = Reached(part.pole, block, lane, creature.scale).position_m;
  match({.control = part.pole, .position_m = pole_m.cast<double>()});
}

}  // namespace

void ClearControlTargets(Goals& goals) {
  for (const ControlTargetRows& rows : goals.control_targets)
    goals.target_of[rows.control] = kNoTarget;
  goals.control_targets.clear();
}

void WriteControlTargets(const Creature& creature, int lane, Goals& goals) {
  const Controller& controller = *creature.controller;
  const Handles& handles = creature.rig->anatomy->handles;
  for (const ControlTarget& control_target : controller.control_targets) {
    WriteHold(control_target.Now(creature.Frame()), creature, lane,
              RowsOf(control_target.control, goals));
  }
  for (int leg = 0; leg < std::ssize(controller.legs); ++leg) AnchorLeg(leg, creature, lane, goals);
  for (const ArmHandles& arm : handles.arms) WriteTouch(arm, creature, lane, goals);
  for (const Controller::Switch& flipped : controller.switches()) {  // So that Pose reports them.
    const Switchable& part = handles.parts[flipped.part];
    for (const int fk : part.fk) RowsOf(fk, goals);
    if (part.ik != kNoControl) RowsOf(part.ik, goals);
    if (part.pole != kNoControl) RowsOf(part.pole, goals);
  }
  for (int i = 0; i < std::ssize(goals.channels); ++i) {
    goals.channels[i][lane] =
        controller.ValueOf(handles.first_declared_channel + i, *creature.rig).value_or(0);
  }
}

void ReadControlTargets(const Block& block, int lane, Creature& creature) {
  Controller& controller = creature.controller.Edit();
  const BodyFrame frame = creature.Frame();
  const std::vector<Switchable>& parts = creature.rig->anatomy->handles.parts;
  for (ControlTarget& control_target : controller.control_targets) {
    control_target.missed_by_m.reset();
    const Hold hold = control_target.Now(frame);
    if (!control_target.holds_position() || hold.position_weight < 0.999f * control_target.weight ||
        creature.rig->controls[control_target.control].kind == ControlKind::kPole)
      continue;
    Hold end = Reached(control_target.control, block, lane, creature.scale);
    for (int leg = 0; leg < std::ssize(controller.legs); ++leg) {
      if (parts[leg].ik != control_target.control) continue;
      FootControls(controller, *creature.rig, leg, creature.body.sole(leg), frame)
          .Unpivot(end.position_m, end.rotation);
    }
    control_target.missed_by_m = (hold.position_m - end.position_m).norm();
  }

  for (const Controller::Switch& flipped : controller.switches())
    MatchToPose(flipped, block, lane, creature);
  controller.FinishSwitches(*creature.rig, frame);
}

void InspectControls(const Block& block, int lane, const Creature& creature,
                     Inspection& inspection) {
  const BodyFrame root = creature.Frame();
  for (const Row3& target : block.feedback.effectors) {
    if (!creature.detail.secondary_motion.on()) break;
    inspection.effectors_m.push_back(root.ToWorld(ToEigen(target.Get(lane)) * creature.scale));
  }
  for (const ControlTarget& control_target : creature.controller->control_targets) {
    if (control_target.weight == 0) continue;
    Hold hold = control_target.Now(root);
    if (block.goals.target_of[control_target.control] != kNoTarget) {
      const Hold reached = Reached(control_target.control, block, lane, creature.scale);
      if (!control_target.has_position) hold.position_m = reached.position_m;
      if (!control_target.has_rotation) hold.rotation = reached.rotation;
    }
    inspection.controls.push_back({control_target.control, root.ToWorld(hold.position_m),
                                   root.rotation() * hold.rotation, control_target.weight,
                                   control_target.missed_by_m.value_or(0)});
  }
  for (const Setting& setting : creature.controller->settings) {
    inspection.channels.push_back({setting.channel, setting.value});
  }
}

}  // namespace footfall
