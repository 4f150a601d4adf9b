#include "core/replication/follower.h"

#include <optional>
#include <utility>

#include "core/check_numbers.h"
#include "core/convention/convert.h"
#include "core/replication/asset.h"
#include "core/replication/following/replica_world.h"
#include "core/replication/format/state_record.h"
#include "core/replication/reception.h"

namespace footfall {
namespace replication {
namespace {

// All that has come from one generation of a replicator.
struct Stream {
  explicit Stream(const Packet& first)
      : began_s(TimeOf(first.stamp)), world(first.header.simulation != kSimulationVersion) {}

  // Returns whether the record was a piece of a state.
  bool TakeState(const WireRecord& record) {
    if (record.kind != Kind::kPiece || ReadPiece(record.body)->kind != Kind::kState) return false;
    const std::optional<WireRecord> whole = state_pieces.Add(record);
    if (whole && whole->stamp > state_stamp) {
      state_stamp = whole->stamp;
      state = ReadState(whole->body);
    }
    return true;
  }

  const double began_s;
  PlaybackClock clock;
  ReplicaWorld world;
  Assembler state_pieces;
  Stamp state_stamp = -1;
  std::optional<CreatureState> state;
};

}  // namespace
}  // namespace replication

absl::Status CheckOptions(const FollowerOptions& options) {
  return InRange("delay_s", options.delay_s, 0.0f, 1.0f);
}

struct Follower::State {
  const FollowerOptions options;
  AssetRegistry assets{options.convention};
  std::unique_ptr<replication::Stream> stream;
  std::unique_ptr<replication::Stream>
      replaced;  // It is still shown, until the new one has something.
  replication::Reception reception;
  replication::Packet packet;
  TickOutputs outputs;
  std::vector<Platform> platforms;
  std::vector<CreatureState> states;
};

Follower::Follower(const FollowerOptions& options)
    : state_(std::make_unique<State>(State{options})) {}
Follower::Follower(Follower&& other) noexcept = default;
Follower& Follower::operator=(Follower&& other) noexcept = default;
Follower::~Follower() = default;

absl::StatusOr<std::shared_ptr<const Rig>> Follower::RegisterRig(const Skeleton& skeleton,
                                                                 const RigSpec& spec) {
  return state_->assets.RegisterRig(skeleton, spec);
}

absl::StatusOr<std::shared_ptr<const Clip>> Follower::RegisterClip(const Rig& rig,
                                                                   const ClipSource& source) {
  return state_->assets.RegisterClip(rig, source);
}

CreatureAssets Follower::Register(const CreatureAssets& built) {
  return state_->assets.Register(built);
}

absl::StatusOr<CreatureAssets> Follower::RegisterAsset(std::string_view bytes) {
  FOOTFALL_ASSIGN_OR_RETURN(const CreatureAssets built, BuildAsset(bytes, state_->assets));
  Register(built);
  return built;
}

absl::Status Follower::Receive(std::string_view packet) {
  State& state = *state_;
  replication::Packet& read = state.packet;
  FOOTFALL_RETURN_IF_ERROR(replication::ReadPacket(packet, read));
  using News = replication::Reception::News;
  FOOTFALL_ASSIGN_OR_RETURN(const News news, state.reception.Note(read));
  if (news == News::kNone) return absl::OkStatus();
  if (news == News::kRestart) {
    if (!state.replaced) state.replaced = std::move(state.stream);
    state.stream = std::make_unique<replication::Stream>(read);
  }
  replication::Stream& stream = *state.stream;
  if (news != News::kLate)
    stream.clock.Hear(replication::TimeOf(read.stamp), news == News::kAfterGap);
  for (const replication::WireRecord& record : read.records) {
    if (!stream.TakeState(record)) stream.world.Add(record, read);
  }
  return absl::OkStatus();
}

std::string Follower::Acknowledge() { return state_->reception.Acknowledge(); }

void Follower::Reset() { state_->reception = {}; }

absl::Status Follower::Step(double dt_s, ParallelFor parallel_for) {
  State& state = *state_;
  FOOTFALL_RETURN_IF_ERROR(CheckOptions(state.options));
  FOOTFALL_RETURN_IF_ERROR(InRange("dt_s", dt_s, 0.0, kMaxTickS));
  TickOutputs& outputs = state.outputs;
  state.states.clear();
  if (!state.stream) return absl::OkStatus();
  replication::Stream& stream = *state.stream;
  if (stream.state) state.states.push_back(*std::exchange(stream.state, std::nullopt));

  const replication::PlaybackClock::Advance advance =
      stream.clock.Step(dt_s, state.options.delay_s);
  if (advance.dt_s == 0 || (state.replaced && stream.clock.now_s() < stream.began_s)) {
    outputs.events.clear();
    outputs.failures.clear();
    for (CreaturePose& pose : outputs.poses) pose.cut = false;
    return absl::OkStatus();
  }
  stream.world.Step(stream.clock.now_s(), advance, state.assets, parallel_for, outputs);
  state.platforms.assign(stream.world.platforms().begin(), stream.world.platforms().end());
  state.replaced.reset();
  return absl::OkStatus();
}

absl::Status Follower::Step(double dt_s, TickResult& shown, ParallelFor parallel_for) {
  FOOTFALL_RETURN_IF_ERROR(Step(dt_s, parallel_for));
  state_->assets.Read(outputs(), platforms(), shown);
  shown.states = state_->states;
  for (CreatureState& state : shown.states)
    state.probes = FromCore(state_->options.convention, state.probes);
  return absl::OkStatus();
}

const TickOutputs& Follower::outputs() const { return state_->outputs; }
std::span<const Platform> Follower::platforms() const { return state_->platforms; }
std::span<const CreatureState> Follower::states() const { return state_->states; }

}  // namespace footfall
