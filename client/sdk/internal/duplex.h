// A two-way stream that one thread reads while any may write.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>

#include "client/sdk/internal/connection.h"
#include "core/status_macros.h"
#include "grpcpp/support/sync_stream.h"

namespace footfall {

template <typename Request, typename Response>
class Duplex {
 public:
  using Stream = grpc::ClientReaderWriter<Request, Response>;

  Duplex() = default;
  Duplex(const Duplex&) = delete;
  Duplex& operator=(const Duplex&) = delete;
  ~Duplex() {
    if (!stream_) return;
    Cancel();
    for (Response unread; Read(unread).ok();) continue;
  }

  // A stop cancels the stream, even while this waits for a connection.
  template <typename Stub>
  absl::Status Open(const Client& client, const std::string& world,
                    std::unique_ptr<Stream> (Stub::*method)(grpc::ClientContext*),
                    const std::stop_token& stop = {}) {
    connection_ = client.connection();
    FOOTFALL_ASSIGN_OR_RETURN(context_, connection_->ForStream(world));
    on_stop_.emplace(stop, [this] { Cancel(); });
    stream_ = (Stub(connection_->channel()).*method)(context_.get());
    return absl::OkStatus();
  }

  // If the stream has ended, this does nothing, and `Read` says why.
  void Write(const Request& request) {
    const std::lock_guard lock(write_mutex_);
    if (end_.ok()) stream_->Write(request);
  }

  absl::Status Read(Response& response) {
    if (!end_.ok() || stream_->Read(&response)) return end_;
    const std::lock_guard lock(write_mutex_);
    end_ = connection_->Explain(stream_->Finish());
    if (end_.ok()) end_ = StreamEnded();
    return end_;
  }

  void Cancel() { context_->TryCancel(); }

 private:
  std::shared_ptr<const Connection> connection_;
  Connection::Context context_;
  std::unique_ptr<Stream> stream_;
  std::optional<std::stop_callback<std::function<void()>>> on_stop_;
  std::mutex write_mutex_;
  absl::Status end_;  // Only the reader changes it.
};

}  // namespace footfall
