// footfall_replicator_*
#include "core/replication/replicator.h"

#include "core/capi/creature_state.h"
#include "core/capi/world.h"
#include "core/replication/encoder.h"

namespace footfall::capi {
namespace {

// What the replicators of one world share.
struct Frames final : StepListener {
  void OnStep(const GroundedWorld& world, ParallelFor parallel_for) override {
    newest = encoder.Encode(world.world, world.outputs, parallel_for);
  }

  ReplicationEncoder encoder = ReplicationEncoder();
  std::shared_ptr<const ReplicationFrame> newest;
};

struct ReplicatorObject : Object {
  static constexpr char kKind[] = "replicator";

  explicit ReplicatorObject(Convention its_convention)
      : Object(kKind), convention(its_convention) {}

  absl::Status Change(const FootfallReplicatorDef* def) {
    const FootfallReplicatorDef defaults = footfall_default_replicator_def();
    FOOTFALL_ASSIGN_OR_RETURN(const auto given, ReadStruct("def", def ? def : &defaults, defaults));
    Interest interest = {.max_rate_hz = given.rate_hz};
    FOOTFALL_RETURN_IF_ERROR(CopyArray("creatures", given.creatures, given.creature_count,
                                       kMaxCreatures, interest.creatures));
    if (given.radius_m != 0)
      interest.region = {FromC(given.centre_m), given.radius_m, given.around};
    return replicator.SetOptions({ToCore(convention, interest), given.bytes_per_s});
  }

  const Convention convention;
  std::shared_ptr<Frames> frames;
  Replicator replicator;
  std::vector<FootfallBytes> packets;
};

}  // namespace

extern "C" {

FootfallStatus footfall_replicator_create(FootfallWorld world, const FootfallReplicatorDef* def,
                                          FootfallReplicator* replicator) {
  return WithSimulated(world, [&](SimulatedWorld& source) {
    auto object = std::make_unique<ReplicatorObject>(source.convention);
    FOOTFALL_RETURN_IF_ERROR(object->Change(def));
    object->frames = std::static_pointer_cast<Frames>(source.replication.lock());
    if (object->frames == nullptr) source.replication = object->frames = std::make_shared<Frames>();
    return Create("replicator", std::move(object), replicator);
  });
}

FootfallStatus footfall_replicator_destroy(FootfallReplicator replicator) {
  return Destroy<ReplicatorObject>(replicator);
}

FootfallStatus footfall_replicator_change(FootfallReplicator replicator,
                                          const FootfallReplicatorDef* def) {
  return With<ReplicatorObject>(replicator,
                                [&](ReplicatorObject& object) { return object.Change(def); });
}

FootfallStatus footfall_replicator_write(FootfallReplicator replicator,
                                         const FootfallBytes** packets, int32_t* packet_count) {
  return With<ReplicatorObject>(replicator, [&](ReplicatorObject& object) {
    FOOTFALL_RETURN_IF_ERROR(CheckGiven("packets", packets));
    FOOTFALL_RETURN_IF_ERROR(CheckGiven("packet_count", packet_count));
    object.packets.clear();
    if (const ReplicationFrame* frame = object.frames->newest.get()) {
      for (const std::string& packet : object.replicator.Write(*frame)) {
        object.packets.push_back({packet.data(), packet.size()});
      }
    }
    *packets = object.packets.data();
    *packet_count = static_cast<int32_t>(object.packets.size());
    return absl::OkStatus();
  });
}

FootfallStatus footfall_replicator_receive(FootfallReplicator replicator, const void* bytes,
                                           size_t byte_count) {
  return With<ReplicatorObject>(replicator, [&](ReplicatorObject& object) {
    FOOTFALL_ASSIGN_OR_RETURN(const std::string_view reply, ReadBytes("bytes", bytes, byte_count));
    return object.replicator.Receive(reply);
  });
}

FootfallStatus footfall_replicator_send_state(FootfallReplicator replicator,
                                              const FootfallCreatureState* state) {
  return With<ReplicatorObject>(replicator, [&](ReplicatorObject& object) {
    FOOTFALL_ASSIGN_OR_RETURN(const CreatureState read, ReadState(state, object.convention));
    return object.replicator.SendState(read);
  });
}

}  // extern "C"
}  // namespace footfall::capi
