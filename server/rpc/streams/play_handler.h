// One call of Play.
#pragma once

#include <memory>
#include <optional>

#include "core/math/convention.h"
#include "footfall/v1/play_service.pb.h"
#include "server/play/lobby.h"
#include "server/rpc/streams/stream_handler.h"
#include "server/worlds/served_world.h"

namespace footfall {

class PlayHandler final : public StreamHandler<v1::PlayRequest, v1::PlayResponse> {
 public:
  PlayHandler(std::shared_ptr<ServedWorld> world, Convention convention, WakeCallback wake);
  ~PlayHandler() override;

  absl::Status OnRequest(const v1::PlayRequest& request) override;
  absl::Status FillOutbox(Outbox& outbox) override;
  bool over() const override { return left_; }

 private:
  absl::Status Join(const v1::PlayerJoin& join);

  const std::shared_ptr<ServedWorld> world_;
  const Convention convention_;  // Only of commands, since no response has geometry.
  const WakeCallback wake_;
  std::optional<Lobby::Seat> seat_;           // From the join on.
  std::optional<v1::PlayerWelcome> welcome_;  // Until it is sent.
  bool left_ = false;
};

}  // namespace footfall
