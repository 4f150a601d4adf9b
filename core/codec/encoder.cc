#include "core/codec/encoder.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "core/codec/encoding/squad.h"
#include "core/codec/encoding/stages.h"

namespace footfall {
namespace {

using codec::Squad;

// Where the world keeps a block's joints, and its rig's id.
using BlockName = std::pair<const FrameRows*, uint64_t>;

BlockName BlockOf(const CreaturePose& pose) { return {pose.joints.rows(), pose.rig->id}; }

struct Seat {
  Squad::Member& member() const { return squad->members[lane]; }

  CreatureId id = 0;
  BlockName block;
  int lane = 0;
  Squad* squad = nullptr;
};

}  // namespace

// Each creature sits in the lane in which the world has it, so its joints are read where they are.
struct PoseEncoder::State {
  using Arrivals = std::vector<std::pair<size_t, Squad::Traveller>>;  // By the index of the pose.

  // Takes out those that have gone or changed lanes.
  Arrivals Follow(std::span<const CreaturePose> poses) {
    Arrivals arrivals;
    seats.swap(last_seats);
    seats.clear();
    auto last = last_seats.begin();
    for (const CreaturePose& pose : poses) {
      for (; last != last_seats.end() && last->id < pose.id; ++last) Leave(*last);
      Seat& seat = seats.emplace_back(Seat{pose.id, BlockOf(pose), pose.joints.lane()});
      Squad::Traveller traveller;
      if (last != last_seats.end() && last->id == pose.id) {
        const Seat& before = *last++;
        if (before.block == seat.block && before.lane == seat.lane) {
          seat.squad = before.squad;
          continue;
        }
        if (Squad::Traveller left = Leave(before); before.block.second == pose.rig->id)
          traveller = std::move(left);
      }
      arrivals.emplace_back(seats.size() - 1, std::move(traveller));
    }
    for (; last != last_seats.end(); ++last) Leave(*last);
    return arrivals;
  }

  Squad::Traveller Leave(const Seat& seat) {
    regroups = true;
    return seat.squad->Release(seat.lane);
  }

  void Admit(std::span<const CreaturePose> poses, Arrivals arrivals) {
    for (auto& [index, traveller] : arrivals) {
      Seat& seat = seats[index];
      std::shared_ptr<const codec::RigPlan>& plan = plans[seat.block.second];
      if (!plan) plan = std::make_shared<const codec::RigPlan>(*poses[index].rig);
      seat.squad = &squads.try_emplace(seat.block, plan, seat.block.first).first->second;
      seat.squad->Admit(seat.lane, std::move(traveller));
      regroups = true;
    }
  }

  void ListSquads() {
    std::erase_if(squads, [](const auto& entry) {
      return std::ranges::none_of(entry.second.poses, std::identity());
    });
    std::erase_if(plans, [](const auto& entry) { return entry.second.use_count() == 1; });
    squad_list.clear();
    for (auto& [block, squad] : squads) squad_list.push_back(&squad);
  }

  codec::SquadStages stages;
  std::map<uint64_t, std::shared_ptr<const codec::RigPlan>> plans;
  std::map<BlockName, Squad> squads;
  std::vector<Squad*> squad_list;
  std::vector<Seat> seats;  // One for each pose.
  std::vector<Seat> last_seats;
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
    state.seats[i].squad->poses[state.seats[i].lane] = &poses[i];
  if (std::exchange(state.regroups, false)) state.ListSquads();
  parallel_for(static_cast<int>(state.squad_list.size()),
               [&](int i) { state.squad_list[i]->Encode(state.stages); });
}

const std::shared_ptr<const std::string>& PoseEncoder::key(size_t index) const {
  return state_->seats[index].member().key;
}

std::string_view PoseEncoder::delta(size_t index) const {
  return state_->seats[index].member().delta;
}

}  // namespace footfall
