#include "client/sdk/resuming_watch.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <iterator>
#include <mutex>
#include <thread>
#include <utility>

#include "absl/strings/str_cat.h"
#include "client/sdk/internal/connection.h"
#include "client/sdk/internal/retries.h"
#include "core/status_macros.h"

namespace footfall {

struct ResumingWatch::State {
  // Silence is counted in beats, so that a process that was suspended does not blame the server.
  static constexpr int kBeatsPerTimeout = 4;

  State(Client given, std::string name, WatchOptions watching, const ResumeOptions& resuming)
      : client(std::move(given)),
        world(std::move(name)),
        reply_timeout(resuming.reply_timeout),
        retries(resuming.give_up_after),
        options(std::move(watching)) {}

  ~State() { Cancel(); }

  absl::Status Connect(const Client& through) {
    std::unique_lock lock(mutex);
    if (cancelled) return absl::CancelledError();
    stop = {};
    interest_is_new = false;
    const WatchOptions joining = options;
    const std::stop_token token = stop.get_token();
    lock.unlock();
    silent_beats = 0;
    FOOTFALL_ASSIGN_OR_RETURN(WatchStream opened, WatchStream::Open(through, world, joining, token,
                                                                    [this] { silent_beats = 0; }));
    stream_is_new = true;
    restarted |= has_shown && !opened.resumed();
    lock.lock();
    stream = std::make_shared<WatchStream>(std::move(opened));
    changed.notify_all();
    return absl::OkStatus();
  }

  absl::StatusOr<WatchedFrame> Receive() {
    while (status.ok()) {
      silent_beats = 0;
      receiving = true;
      absl::StatusOr<WatchedFrame> frame = Try();
      receiving = false;
      if (frame.ok()) return frame;
      status = PauseAfter(frame.status());
    }
    return status;
  }

  absl::StatusOr<WatchedFrame> Try() {
    if (!stream) FOOTFALL_RETURN_IF_ERROR(Connect(client.Reconnected()));
    FOOTFALL_ASSIGN_OR_RETURN(WatchedFrame frame, stream->Receive());
    Splice(frame);
    retries.Reset();
    const std::lock_guard lock(mutex);
    options.resume = stream->cursor();
    NoteStream(link);
    return frame;
  }

  // A new stream knows nothing of what the last had in view.
  void Splice(WatchedFrame& frame) {
    std::vector<CreatureId> stayed;
    if (!stream_is_new)
      std::ranges::set_difference(in_view, frame.left, std::back_inserter(stayed));
    std::vector<CreatureId> ids;
    std::ranges::set_union(stayed, frame.entered, std::back_inserter(ids));
    if (std::exchange(stream_is_new, false)) {
      frame.entered.clear();
      std::ranges::set_difference(ids, in_view, std::back_inserter(frame.entered));
      std::ranges::set_difference(in_view, ids, std::back_inserter(frame.left));
      frame.restarted = std::exchange(restarted, false) || frame.tick < tick;
    }
    in_view = std::move(ids);
    tick = frame.tick;
    has_shown = true;
  }

  // Gives the error to end with, if there is to be no other try.
  absl::Status PauseAfter(absl::Status end) {
    std::unique_lock lock(mutex);
    stream = nullptr;
    if (cancelled) return absl::CancelledError("the watch was cancelled");
    if (stop.stop_requested() && absl::IsCancelled(end)) {
      end = client.connection()->Explain(
          {grpc::DEADLINE_EXCEEDED, absl::StrCat("no reply in ", reply_timeout.count(), " ms")});
    }
    NoteCut(end, link);
    FOOTFALL_ASSIGN_OR_RETURN(const Retries::Clock::duration pause, retries.After(end));
    changed.wait_for(lock, pause, [&] { return cancelled; });
    return absl::OkStatus();
  }

  // A world may stand still, and a proxy answers pings for a server that is dead. So a silent
  // stream is sent its interest again, which a live server answers with a frame.
  void Guard() {
    const auto beat = Retries::Clock::duration(reply_timeout) / kBeatsPerTimeout;
    std::unique_lock lock(mutex);
    for (auto next_beat = Retries::Clock::now() + beat; !cancelled;) {
      changed.wait_until(lock, next_beat, [&] { return cancelled || (interest_is_new && stream); });
      if (Retries::Clock::now() >= next_beat) {
        next_beat = Retries::Clock::now() + beat;
        const int beats = receiving ? ++silent_beats : 0;
        if (beats == kBeatsPerTimeout) interest_is_new = true;
        if (beats == 2 * kBeatsPerTimeout) stop.request_stop();
      }
      if (!stream || !std::exchange(interest_is_new, false)) continue;
      const std::shared_ptr<WatchStream> current = stream;
      const Interest interest = options.interest;
      lock.unlock();
      current->SetInterest(interest);
      lock.lock();
    }
  }

  void Cancel() {
    const std::lock_guard lock(mutex);
    cancelled = true;
    stop.request_stop();
    changed.notify_all();
  }

  const Client client;
  const std::string world;
  const std::chrono::milliseconds reply_timeout;

  // These are the receiving thread's own.
  Retries retries;
  absl::Status status;
  std::vector<CreatureId> in_view;
  uint64_t tick = 0;
  bool has_shown = false;
  bool stream_is_new = false;
  bool restarted = false;

  std::atomic<bool> receiving = false;
  std::atomic<int> silent_beats = 0;

  std::mutex mutex;  // Guards the rest.
  std::condition_variable changed;
  WatchOptions options;                 // For the next stream.
  std::shared_ptr<WatchStream> stream;  // Only the receiving thread changes it.
  std::stop_source stop;                // Of that stream.
  LinkState link;
  bool interest_is_new = false;
  bool cancelled = false;
  std::jthread guard;  // Last, so that it stops first.
};

absl::StatusOr<ResumingWatch> ResumingWatch::Open(const Client& client, const std::string& world,
                                                  const WatchOptions& options,
                                                  const ResumeOptions& resuming) {
  FOOTFALL_RETURN_IF_ERROR(CheckResumeOptions(resuming));
  auto state = std::make_unique<State>(client, world, options, resuming);
  FOOTFALL_RETURN_IF_ERROR(state->Connect(client));
  state->guard = std::jthread(&State::Guard, state.get());
  return ResumingWatch(std::move(state));
}

ResumingWatch::ResumingWatch(std::unique_ptr<State> state) : state_(std::move(state)) {}
ResumingWatch::ResumingWatch(ResumingWatch&& other) noexcept = default;
ResumingWatch& ResumingWatch::operator=(ResumingWatch&& other) noexcept = default;
ResumingWatch::~ResumingWatch() = default;

absl::StatusOr<WatchedFrame> ResumingWatch::Receive() { return state_->Receive(); }

void ResumingWatch::SetInterest(const Interest& interest) {
  const std::lock_guard lock(state_->mutex);
  state_->options.interest = interest;
  state_->interest_is_new = true;
  state_->changed.notify_all();
}

LinkState ResumingWatch::link() const {
  const std::lock_guard lock(state_->mutex);
  return state_->link;
}

void ResumingWatch::Cancel() { state_->Cancel(); }

}  // namespace footfall
