#include "server/rpc/streams/play_handler.h"

#include <utility>

#include "core/status_macros.h"
#include "proto/wire/fields.h"

namespace footfall {

PlayHandler::PlayHandler(std::shared_ptr<ServedWorld> world, Convention convention,
                         WakeCallback wake)
    : world_(std::move(world)), convention_(convention), wake_(std::move(wake)) {}

PlayHandler::~PlayHandler() {
  if (seat_) world_->lobby().Disconnect(*seat_);
}

absl::Status PlayHandler::OnRequest(const v1::PlayRequest& request) {
  if (request.has_join() == seat_.has_value()) {
    return FieldError("join", "must be the first request, and only the first");
  }
  if (request.has_join()) return Join(request.join());
  if (request.has_command()) return world_->lobby().Command(*seat_, request.command());
  if (!request.has_leave()) return FieldError("kind", "not set");
  left_ = true;
  return world_->lobby().Leave(*seat_);
}

absl::Status PlayHandler::FillOutbox(Outbox& outbox) {
  if (!seat_) return absl::OkStatus();
  v1::PlayResponse response;
  if (welcome_) {
    *response.mutable_welcome() = *std::exchange(welcome_, std::nullopt);
  } else {
    FOOTFALL_ASSIGN_OR_RETURN(auto acknowledgement, world_->lobby().TakeAcknowledgement(*seat_));
    if (!acknowledgement) return absl::OkStatus();
    *response.mutable_acknowledgement() = *std::move(acknowledgement);
  }
  outbox.push_back(std::make_shared<const v1::PlayResponse>(std::move(response)));
  return absl::OkStatus();
}

absl::Status PlayHandler::Join(const v1::PlayerJoin& join) {
  FOOTFALL_RETURN_IF_ERROR(world_->CheckHosted());
  FOOTFALL_ASSIGN_OR_RETURN(welcome_, world_->lobby().Join(join.resume_token(), wake_));
  seat_ = {welcome_->player(), &wake_, convention_};
  return absl::OkStatus();
}

}  // namespace footfall
