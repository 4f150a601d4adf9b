#include "proto/session/hosted_ground.h"

#include <utility>
#include <vector>

#include "core/convention/convert.h"
#include "core/status_macros.h"
#include "proto/wire/ground.h"

namespace footfall {

absl::StatusOr<std::shared_ptr<const HostedGround>> BuildHostedGround(v1::Ground source,
                                                                      Convention convention) {
  if (source.parts().empty()) return nullptr;
  FOOTFALL_ASSIGN_OR_RETURN(std::vector<GroundPart> parts, ReadGround(source));
  if (convention != Convention::kGltf) {
    parts = ToCore(convention, std::move(parts));
    source = WriteGround(parts);
  }
  FOOTFALL_ASSIGN_OR_RETURN(std::unique_ptr<Ground> solid, BuildGround(std::move(parts)));
  return std::make_shared<const HostedGround>(HostedGround{std::move(source), std::move(solid)});
}

}  // namespace footfall
