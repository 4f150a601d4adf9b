#include "proto/session/kept_replies.h"

#include <atomic>

#include "absl/strings/str_cat.h"

namespace footfall {
namespace {

// A writer that has taken over may send the same tick under its own epoch.
std::string ContentOf(v1::TickInputs request) {
  request.clear_tick();
  request.clear_epoch();
  return request.SerializeAsString();
}

}  // namespace

std::shared_ptr<v1::TickOutputs> KeptReplies::Keep(uint64_t tick, const v1::TickInputs& request) {
  Entry& entry = entries_[tick % kKeptReplies];
  entry.tick = tick;
  request.SerializeToString(&entry.request);
  // A stream whose caller has stopped reading may still hold the old one.
  if (entry.reply.use_count() != 1) {
    entry.reply = std::make_shared<ReusedMessage<v1::TickOutputs>>();
  }
  std::atomic_thread_fence(std::memory_order_acquire);
  return {entry.reply, &entry.reply->Renew()};
}

absl::StatusOr<SharedReply> KeptReplies::Find(const v1::TickInputs& request) const {
  const Entry& entry = entries_[request.tick() % kKeptReplies];
  if (entry.tick != request.tick()) {
    return absl::AlreadyExistsError(absl::StrCat("tick: ", request.tick(),
                                                 " has been applied, and only the last ",
                                                 kKeptReplies, " replies are kept"));
  }
  v1::TickInputs applied;
  applied.ParseFromString(entry.request);
  if (ContentOf(applied) == ContentOf(request)) return SharedReply(entry.reply, &**entry.reply);
  return absl::AlreadyExistsError(absl::StrCat(
      "tick: ", request.tick(), " conflicts with the tick of that number that was applied"));
}

std::vector<KeptReply> KeptReplies::Newest(uint64_t last_tick, uint64_t count) const {
  std::vector<KeptReply> newest;
  for (const Entry& entry : entries_) {
    if (entry.tick == 0 || last_tick - entry.tick >= count) continue;
    newest.push_back({entry.tick, entry.request, {entry.reply, &**entry.reply}});
  }
  return newest;
}

}  // namespace footfall
