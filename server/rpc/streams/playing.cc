#include "server/rpc/streams/playing.h"

#include <utility>

#include "core/status_macros.h"
#include "proto/wire/convention.h"
#include "proto/wire/fields.h"

namespace footfall {

Playing::Playing(std::shared_ptr<ServedWorld> world, Convention convention, Bell bell)
    : world_(std::move(world)), convention_(convention), bell_(std::move(bell)) {}

Playing::~Playing() {
  if (seat_) world_->lobby().Disconnect(*seat_);
}

absl::Status Playing::Hear(const v1::PlayRequest& request) {
  if (request.has_join() == seat_.has_value()) {
    return FieldError("join", "must be the first request, and only the first");
  }
  if (request.has_join()) return Join(request.join());
  if (request.has_command()) {
    v1::PlayerCommand copy;
    return world_->lobby().Command(*seat_, ToCore(convention_, request.command(), copy));
  }
  if (!request.has_leave()) return FieldError("kind", "not set");
  left_ = true;
  return world_->lobby().Leave(*seat_);
}

absl::Status Playing::Speak(Outbox& outbox) {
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

absl::Status Playing::Join(const v1::PlayerJoin& join) {
  FOOTFALL_RETURN_IF_ERROR(world_->CheckHosted());
  FOOTFALL_ASSIGN_OR_RETURN(welcome_, world_->lobby().Join(join.resume_token(), bell_));
  seat_ = {welcome_->player(), &bell_};
  return absl::OkStatus();
}

}  // namespace footfall
