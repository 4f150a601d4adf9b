#include "proto/session/hosted_ground.h"

#include <utility>
#include <vector>

#include "core/status_macros.h"
#include "proto/wire/fields.h"
#include "proto/wire/ground.h"

namespace footfall {
namespace {

absl::StatusOr<std::unique_ptr<Ground>> BuildPart(const v1::GroundPart& part) {
  if (part.has_heightfield()) return BuildGround(FromProto(part.heightfield()));
  FOOTFALL_ASSIGN_OR_RETURN(TriangleMesh mesh, FromProto(part.triangles()));
  return BuildGround(std::move(mesh));
}

}  // namespace

absl::StatusOr<std::shared_ptr<const HostedGround>> BuildHostedGround(v1::Ground source) {
  if (source.parts().empty()) return nullptr;
  std::vector<std::unique_ptr<Ground>> parts;
  for (int i = 0; i < source.parts_size(); ++i) {
    absl::StatusOr<std::unique_ptr<Ground>> part = BuildPart(source.parts(i));
    if (!part.ok()) return InItem("parts", i, part.status());
    parts.push_back(*std::move(part));
  }
  return std::make_shared<const HostedGround>(
      HostedGround{.source = std::move(source), .solid = JoinGrounds(std::move(parts))});
}

}  // namespace footfall
