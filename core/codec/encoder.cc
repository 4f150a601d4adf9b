#include "core/codec/encoder.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "core/codec/encoding/batch_encoder.h"
#include "core/codec/encoding/stages.h"

namespace footfall {
namespace {

using codec::BatchEncoder;

// Where the world keeps a block's joints, and its rig's id.
using BlockName = std::pair<const FrameRows*, uint64_t>;

BlockName BlockOf(const CreaturePose& pose) { return {pose.joints.rows(), pose.rig->id}; }

struct Slot {
  BatchEncoder::Member& member() const { return batch->members[lane]; }

  CreatureId id = 0;
  BlockName block;
  int lane = 0;
  BatchEncoder* batch = nullptr;
};

}  // namespace

// Each creature sits in the lane in which the world has it, so its joints are read where they are.
struct PoseEncoder::State {
  using Arrivals =
      std::vector<std::pair<size_t, BatchEncoder::MovingLane>>;  // By the index of the pose.

  // Takes out those that have gone or changed lanes.
  Arrivals Follow(std::span<const CreaturePose> poses) {
    Arrivals arrivals;
    slots.swap(last_slots);
    slots.clear();
    auto last = last_slots.begin();
    for (const CreaturePose& pose : poses) {
      for (; last != last_slots.end() && last->id < pose.id; ++last) Leave(*last);
      Slot& slot = slots.emplace_back(Slot{pose.id, BlockOf(pose), pose.joints.lane()});
      BatchEncoder::MovingLane traveller;
      if (last != last_slots.end() && last->id == pose.id) {
        const Slot& before = *last++;
        if (before.block == slot.block && before.lane == slot.lane) {
          slot.batch = before.batch;
          continue;
        }
        if (BatchEncoder::MovingLane left = Leave(before); before.block.second == pose.rig->id)
          traveller = std::move(left);
      }
      arrivals.emplace_back(slots.size() - 1, std::move(traveller));
    }
    for (; last != last_slots.end(); ++last) Leave(*last);
    return arrivals;
  }

  BatchEncoder::MovingLane Leave(const Slot& slot) {
    regroups = true;
    return slot.batch->Release(slot.lane);
  }

  void Admit(std::span<const CreaturePose> poses, Arrivals arrivals) {
    for (auto& [index, traveller] : arrivals) {
      Slot& slot = slots[index];
      std::shared_ptr<const codec::RigPlan>& plan = plans[slot.block.second];
      if (!plan) plan = std::make_shared<const codec::RigPlan>(*poses[index].rig);
      slot.batch = &batches.try_emplace(slot.block, plan, slot.block.first).first->second;
      slot.batch->Admit(slot.lane, std::move(traveller));
      regroups = true;
    }
  }

  void ListBatches() {
    std::erase_if(batches, [](const auto& entry) {
      return std::ranges::none_of(entry.second.poses, std::identity());
    });
    std::erase_if(plans, [](const auto& entry) { return entry.second.use_count() == 1; });
    batch_list.clear();
    for (auto& [block, batch] : batches) batch_list.push_back(&batch);
  }

  codec::EncoderStages stages;
  std::map<uint64_t, std::shared_ptr<const codec::RigPlan>> plans;
  std::map<BlockName, BatchEncoder> batches;
  std::vector<BatchEncoder*> batch_list;
  std::vector<Slot> slots;  // One for each pose.
  std::vector<Slot> last_slots;
  bool regroups = false;
};

PoseEncoder::PoseEncoder(const InstructionSet& instruction_set)
    : state_(std::make_unique<State>(State{codec::StagesFor(instruction_set)})) {}
PoseEncoder::PoseEncoder(PoseEncoder&& other) noexcept = default;
PoseEncoder& PoseEncoder::operator=(PoseEncoder&& other) noexcept = default;
PoseEncoder::~PoseEncoder() = default;

void PoseEncoder::Encode(std::span<const CreaturePose> poses, ParallelFor parallel_for) {
  State& state = *state_;
  state.Admit(poses, state.Follow(poses));
  for (size_t i = 0; i < poses.size(); ++i)
    state.slots[i].batch->poses[state.slots[i].lane] = &poses[i];
  if (std::exchange(state.regroups, false)) state.ListBatches();
  parallel_for(static_cast<int>(state.batch_list.size()),
               [&](int i) { state.batch_list[i]->Encode(state.stages); });
}

const std::shared_ptr<const std::string>& PoseEncoder::key(size_t index) const {
  return state_->slots[index].member().key;
}

std::string_view PoseEncoder::delta(size_t index) const {
  return state_->slots[index].member().delta;
}

}  // namespace footfall
