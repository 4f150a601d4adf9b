#include "proto/session/kept_replies.h"

#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "core/math/digest.h"
#include "proto/session/sole_owner.h"

namespace footfall {

// Fields are written in the order of their numbers, so those two come first.
uint64_t DigestOf(const v1::TickInputs& request, Convention convention) {
  v1::TickInputs head;
  head.set_tick(request.tick());
  head.set_epoch(request.epoch());
  const std::string bytes = request.SerializeAsString();
  return Digest(std::string_view(bytes).substr(head.ByteSizeLong())) +
         static_cast<uint64_t>(convention);
}

std::shared_ptr<v1::TickOutputs> KeptReplies::Keep(uint64_t tick, uint64_t digest) {
  Entry& entry = entries_[tick % kKeptReplies];
  entry.tick = tick;
  entry.digest = digest;
  // A stream whose caller has stopped reading may still hold the old one.
  if (!IsSoleOwner(entry.reply)) {
    entry.reply = std::make_shared<ReusedMessage<v1::TickOutputs>>();
  }
  return {entry.reply, &entry.reply->Renew()};
}

absl::StatusOr<SharedReply> KeptReplies::Find(const v1::TickInputs& request,
                                              Convention convention) const {
  const Entry& entry = entries_[request.tick() % kKeptReplies];
  if (entry.tick != request.tick()) {
    return absl::AlreadyExistsError(absl::StrCat("tick: ", request.tick(),
                                                 " has been applied, and only the last ",
                                                 kKeptReplies, " replies are kept"));
  }
  if (entry.digest == DigestOf(request, convention)) {
    return SharedReply(entry.reply, &**entry.reply);
  }
  return absl::AlreadyExistsError(absl::StrCat(
      "tick: ", request.tick(), " conflicts with the tick of that number that was applied"));
}

std::vector<KeptReply> KeptReplies::Newest(uint64_t last_tick, uint64_t count) const {
  std::vector<KeptReply> newest;
  for (const Entry& entry : entries_) {
    if (entry.tick == 0 || last_tick - entry.tick >= count) continue;
    newest.push_back({entry.tick, entry.digest, {entry.reply, &**entry.reply}});
  }
  return newest;
}

}  // namespace footfall
