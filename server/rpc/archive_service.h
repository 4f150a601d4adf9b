#pragma once

#include "footfall/v1/archive_service.grpc.pb.h"
#include "proto/archive/packer.h"
#include "proto/archive/unpacker.h"
#include "server/hosting/world_directory.h"
#include "server/metrics.h"

namespace footfall {

class ArchiveService final : public v1::ArchiveService::Service {
 public:
  ArchiveService(WorldDirectory& worlds, RigRegistry& rigs, ClipRegistry& clips, Metrics& metrics)
      : worlds_(worlds), rigs_(rigs), clips_(clips), metrics_(metrics) {}

  grpc::Status SaveWorld(grpc::ServerContext* context, const v1::SaveWorldRequest* request,
                         grpc::ServerWriter<v1::SaveWorldResponse>* stream) override;
  grpc::Status LoadWorld(grpc::ServerContext* context,
                         grpc::ServerReader<v1::LoadWorldRequest>* stream,
                         v1::LoadWorldResponse* response) override;
  grpc::Status RecordWorld(grpc::ServerContext* context, const v1::RecordWorldRequest* request,
                           grpc::ServerWriter<v1::RecordWorldResponse>* stream) override;

 private:
  Packer PackerFor(const ServedWorld& world, PieceSink sink) const;

  // Adds the world with its rigs and clips, or nothing.
  absl::StatusOr<std::shared_ptr<ServedWorld>> Admit(const WorldKey& key, const Unpacker& archive,
                                                     Session session);

  WorldDirectory& worlds_;
  RigRegistry& rigs_;
  ClipRegistry& clips_;
  Metrics& metrics_;
};

}  // namespace footfall
