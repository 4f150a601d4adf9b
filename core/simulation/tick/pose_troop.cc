#include "core/simulation/tick/pose_troop.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/simulation/goals/custody_goals.h"
#include "core/simulation/goals/goals.h"
#include "core/simulation/goals/grip_goals.h"
#include "core/simulation/goals/layer_goals.h"

namespace footfall {
namespace {

bool NeedsNoPosing(const Creature& creature) {
  return !creature.detail.motion.on() && creature.custody->idle() && creature.controller->idle();
}

bool FillsEveryLane(std::span<const Creature> creatures) {
  const auto moves = [](const Creature& creature) { return creature.detail.motion.on(); };
  return std::ranges::count_if(creatures, moves) == kBlockSize;
}

// Spare lanes ask for nothing, so that they keep no stage running.
void WriteDetail(std::span<const Creature> creatures, Goals& goals) {
  goals.dimmed = !std::ranges::all_of(creatures, &Detail::whole, &Creature::detail);
  if (!goals.dimmed) return;
  goals.finery = goals.motion = {};
  for (size_t lane = 0; lane < creatures.size(); ++lane) {
    goals.finery[lane] = creatures[lane].detail.finery.share();
    goals.motion[lane] = creatures[lane].detail.motion.share();
  }
}

void WriteLane(const Creature& creature, int lane, Block& block) {
  if (creature.detail.motion.on()) {
    WriteGoals(creature, lane, block.goals);
    WriteLayers(creature, lane, block.goals);
  }
  WriteGrips(creature, lane, block.goals);
  if (!creature.custody->idle()) WriteCustody(creature, lane, block);
}

void ReadLane(const Block& block, int lane, Creature& creature) {
  if (creature.detail.motion.on()) ReadFeedback(block.feedback, lane, creature);
  if (creature.controller) ReadGrips(block, lane, creature);
  if (!creature.custody->idle()) ReadCustody(block.feedback, lane, creature);
}

}  // namespace

void PoseTroop(const InstructionSet& instruction_set, const StageWatch& watch, Troop& troop) {
  watch.Enter(TickStage::kGoals);
  const bool at_ease = std::ranges::all_of(troop.creatures, NeedsNoPosing);
  if (std::exchange(troop.at_ease, at_ease) && at_ease) return;

  Block& block = troop.block;
  std::array<LegGoals, kMaxLegs> legs;
  block.goals.legs = std::span(legs).first(troop.resting_legs.size());
  if (!FillsEveryLane(troop.creatures)) std::ranges::copy(troop.resting_legs, legs.begin());
  ClearLayers(block.goals);
  ClearGrips(block.goals);
  block.goals.handed.clear();
  WriteDetail(troop.creatures, block.goals);
  for (int lane = 0; lane < std::ssize(troop.creatures); ++lane) {
    WriteLane(troop.creatures[lane], lane, block);
  }
  block.feedback.grips.resize(block.goals.grips.size());
  instruction_set.pose_block(block, watch);
  block.goals.legs = {};
  watch.Enter(TickStage::kGoals);
  for (int lane = 0; lane < std::ssize(troop.creatures); ++lane) {
    ReadLane(block, lane, troop.creatures[lane]);
  }
}

}  // namespace footfall
