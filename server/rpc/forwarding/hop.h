// A call that holds a thread, passed on to the owner of its world by that same thread.
#pragma once

#include <functional>
#include <memory>

#include "grpcpp/server_context.h"
#include "grpcpp/support/sync_stream.h"
#include "proto/wire/reused_message.h"
#include "server/rpc/forwarding/peers.h"

namespace footfall {

class Hop {
 public:
  // It has the caller's deadline, and ends if the caller goes.
  Hop(Peers& peers, const grpc::ServerContext& from, const RpcMethod& method, const Caller& caller);
  Hop(const Hop&) = delete;
  Hop& operator=(const Hop&) = delete;
  ~Hop();

  // Once one of these fails, `Finish` says why.
  bool Write(const google::protobuf::Message& request);
  bool Read(google::protobuf::Message& response);

  void WriteLast(const google::protobuf::Message& request);
  void EndWrites() { relay_->EndRequests(); }

  absl::Status Finish();
  absl::Status Abandon();

 private:
  const std::shared_ptr<grpc::CompletionQueue> queue_ = std::make_shared<grpc::CompletionQueue>();
  const std::shared_ptr<Relay> relay_;
};

// Carries one call's messages over a hop. There is one for each shape of call.
using Carrier = std::function<absl::Status(Hop&)>;

inline Carrier Carry(const google::protobuf::Message* request,
                     google::protobuf::Message* response) {
  return [=](Hop& hop) {
    hop.WriteLast(*request);
    hop.Read(*response);
    return hop.Finish();
  };
}

template <typename Request>
Carrier Carry(grpc::ServerReader<Request>* requests, google::protobuf::Message* response) {
  return [=](Hop& hop) {
    for (Request request; requests->Read(&request) && hop.Write(request);) continue;
    hop.EndWrites();
    hop.Read(*response);
    return hop.Finish();
  };
}

template <typename Response>
Carrier Carry(const google::protobuf::Message* request, grpc::ServerWriter<Response>* responses) {
  return [=](Hop& hop) {
    hop.WriteLast(*request);
    for (Response response; hop.Read(response);) {
      if (!responses->Write(response)) return hop.Abandon();
    }
    return hop.Finish();
  };
}

// For a stream on which each request is answered in turn, until a response has no `more`.
template <typename Request, typename Response>
Carrier Carry(grpc::ServerReaderWriter<Response, Request>* stream) {
  return [=](Hop& hop) {
    ReusedMessage<Response> response;
    for (ReusedMessage<Request> request; stream->Read(&request.Renew());) {
      hop.Write(*request);
      do {
        if (!hop.Read(response.Renew())) return hop.Finish();
        if (!stream->Write(*response)) return hop.Abandon();
      } while (response->more());
    }
    return hop.Finish();
  };
}

}  // namespace footfall
