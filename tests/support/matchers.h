// For tests of the service's edges: statuses, and messages written as text.
#pragma once

#include <gmock/gmock.h>

#include <string>

#include "absl/status/statusor.h"
#include "google/protobuf/text_format.h"
#include "google/protobuf/util/message_differencer.h"

namespace footfall {

inline const absl::Status& StatusOf(const absl::Status& status) { return status; }
template <typename T>
const absl::Status& StatusOf(const absl::StatusOr<T>& result) {
  return result.status();
}

MATCHER(Succeeds, "") {
  *result_listener << StatusOf(arg);
  return StatusOf(arg).ok();
}

MATCHER_P2(FailsWith, code, words, "") {
  const absl::Status& status = StatusOf(arg);
  *result_listener << status;
  return status.code() == code && status.message().find(words) != absl::string_view::npos;
}

inline auto IsInvalid(const std::string& words) {
  return FailsWith(absl::StatusCode::kInvalidArgument, words);
}

MATCHER_P(EqualsProto, expected, "") {
  std::string differences;
  google::protobuf::util::MessageDifferencer differencer;
  differencer.ReportDifferencesToString(&differences);
  const bool equal = differencer.Compare(expected, arg);
  *result_listener << differences;
  return equal;
}

template <typename Message>
Message FromText(const std::string& text) {
  Message message;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &message)) << text;
  return message;
}

}  // namespace footfall
