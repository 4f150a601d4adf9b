#include "client/sdk/internal/retries.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "proto/wire/call.h"

namespace footfall {

// A token may be renewed. gRPC gives the last three for a stream that is reset or cut short.
bool MayPass(const absl::Status& status) {
  if (IsMarkedFinal(status)) return false;
  return absl::IsUnauthenticated(status) || absl::IsUnavailable(status) ||
         absl::IsDeadlineExceeded(status) || absl::IsResourceExhausted(status) ||
         absl::IsCancelled(status) || absl::IsInternal(status) || absl::IsUnknown(status);
}

absl::Status CheckResumeOptions(const ResumeOptions& options) {
  for (const auto& [name, time] : {std::pair{"give_up_after", options.give_up_after},
                                   std::pair{"reply_timeout", options.reply_timeout}}) {
    if (time.count() < 1 || time > std::chrono::days(1))
      return absl::InvalidArgumentError(absl::StrCat(name, ": must be from 1 ms to a day"));
  }
  return absl::OkStatus();
}

void NoteCut(const absl::Status& why, LinkState& link) {
  if (link.status.ok()) link.last_cut = why;
  link.status = why;
}

void NoteStream(LinkState& link) {
  if (!link.status.ok()) ++link.resumes;
  link.status = absl::OkStatus();
}

absl::StatusOr<Retries::Clock::duration> Retries::After(const absl::Status& end) {
  if (!MayPass(end)) return end;
  pause_ = began_ ? std::min<Clock::duration>(pause_ * 3 / 2, kLongestPause) : kFirstPause;
  if (!began_) began_ = Clock::now();
  if (give_up_after_ && Clock::now() - *began_ >= *give_up_after_) {
    return absl::Status(end.code(), absl::StrCat("gave up after ", give_up_after_->count(),
                                                 " ms: ", end.message()));
  }
  // At random, so that the clients of one node do not all come back at once.
  std::uniform_int_distribution<Clock::rep> jitter(0, pause_.count() / 3);
  return pause_ - Clock::duration(jitter(random_));
}

}  // namespace footfall
