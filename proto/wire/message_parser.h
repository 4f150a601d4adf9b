// Lets a thread parse the messages that gRPC reads on it. gRPC has no option for that, so every
// generated stub includes this.
#pragma once

#include <type_traits>

#include "google/protobuf/message.h"
#include "grpcpp/impl/codegen/proto_utils.h"

namespace footfall {

using MessageParser = grpc::Status(grpc::ByteBuffer& bytes, google::protobuf::Message& message);

// Where it is null, gRPC parses as usual.
inline thread_local MessageParser* thread_message_parser = nullptr;

}  // namespace footfall

namespace grpc {

// The constraint puts this ahead of gRPC's own. A plain `Message` is a reply that is passed on.
template <typename T>
  requires(!std::is_same_v<T, google::protobuf::Message>)
class SerializationTraits<
    T, typename std::enable_if<std::is_base_of<grpc::protobuf::MessageLite, T>::value>::type> {
 public:
  static Status Serialize(const protobuf::MessageLite& message, ByteBuffer* bytes, bool* owned) {
    return GenericSerialize<ProtoBufferWriter, T>(message, bytes, owned);
  }

  static Status Deserialize(ByteBuffer* bytes, protobuf::MessageLite* message) {
    footfall::MessageParser* parse = footfall::thread_message_parser;
    if (parse == nullptr) return GenericDeserialize<ProtoBufferReader, T>(bytes, message);
    return parse(*bytes, static_cast<protobuf::Message&>(*message));
  }
};

}  // namespace grpc
