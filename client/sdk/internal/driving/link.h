// A thread that carries ticks from a mailbox to a world, and their results back.
#pragma once

#include <memory>
#include <span>

#include "client/sdk/driver.h"
#include "client/sdk/internal/driving/mailbox.h"

namespace footfall {

class Link {
 public:
  virtual ~Link() = default;

  // Says that the mailbox has a new tick. It never blocks.
  virtual void Wake() = 0;

  virtual absl::StatusOr<std::shared_ptr<const Rig>> RegisterRig(const Skeleton& skeleton,
                                                                 const RigSpec& spec) = 0;
  virtual absl::StatusOr<std::shared_ptr<const Clip>> RegisterClip(const Rig& rig,
                                                                   const ClipSource& source) = 0;
  virtual absl::StatusOr<CreatureAssets> RegisterCreature(std::string_view file_bytes) = 0;
  virtual absl::Status UploadGround(std::span<const GroundPart> parts) = 0;
};

// The mailbox must outlive its link. `world` is what claiming it gave.
std::unique_ptr<Link> LinkToServer(const Client& client, const WorldInfo& world,
                                   const DriverOptions& options, Mailbox& mailbox);
std::unique_ptr<Link> LinkInProcess(const InProcessOptions& process, const DriverOptions& options,
                                    Mailbox& mailbox);

}  // namespace footfall
