// What all conversions share: geometry, lists, and errors that name their field.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "core/check_numbers.h"
#include "core/field_errors.h"
#include "core/math/types.h"
#include "footfall/v1/geometry.pb.h"

namespace footfall {

template <typename T>
using Repeated = google::protobuf::RepeatedPtrField<T>;

inline Vec3 FromProto(const v1::Vec3& vector) { return {vector.x(), vector.y(), vector.z()}; }
inline Point FromProto(const v1::Point& point) { return {point.x(), point.y(), point.z()}; }
inline Quat FromProto(const v1::Quat& quat) { return {quat.w(), quat.x(), quat.y(), quat.z()}; }

// Serves Vec3, Point and the vector part of Quat.
template <typename Vector, typename Message>
void SetXyz(const Vector& vector, Message& out) {
  out.set_x(vector.x());
  out.set_y(vector.y());
  out.set_z(vector.z());
}

inline void ToProto(const Vec3& vector, v1::Vec3& out) { SetXyz(vector, out); }
inline void ToProto(const Point& point, v1::Point& out) { SetXyz(point, out); }
inline void ToProto(const Quat& quat, v1::Quat& out) {
  SetXyz(quat, out);
  out.set_w(quat.w());
}

inline Quat RotationIf(bool present, const v1::Quat& quat) {
  return present ? FromProto(quat) : Quat(Quat::Identity());
}

void Pack(std::span<const Vec3> vectors, google::protobuf::RepeatedField<float>& out);
absl::StatusOr<std::vector<Vec3>> Unpack(absl::string_view field,
                                         const google::protobuf::RepeatedField<float>& packed);

template <typename Number>
std::span<const Number> AsSpan(const google::protobuf::RepeatedField<Number>& numbers) {
  return {numbers.data(), static_cast<size_t>(numbers.size())};
}

template <typename T>
std::optional<T> OptionalIf(bool present, const T& value) {
  return present ? std::optional<T>(value) : std::nullopt;
}

// Spells out a name that is not UTF-8, for which its whole message would be refused unread.
std::string AsText(const std::string& name);

// Core enums count from 0. Those on the wire count from 1, after their unspecified value.
template <typename Wire, typename Core>
constexpr Wire WireEnum(Core value) {
  return static_cast<Wire>(static_cast<int>(value) + 1);
}
template <typename Core>
constexpr Core CoreEnum(int wire_value) {
  return static_cast<Core>(wire_value - 1);
}

// For what a server sends, which may be newer than its reader.
template <typename Core>
constexpr Core CoreEnumOr(Core unknown, int wire_value, int last) {
  return wire_value >= 1 && wire_value <= last ? CoreEnum<Core>(wire_value) : unknown;
}

// Keeps the code.
inline absl::Status WithPrefix(absl::string_view prefix, const absl::Status& status) {
  return status.ok() ? status : absl::Status(status.code(), absl::StrCat(prefix, status.message()));
}

// Appends what `read` makes of each message, if there are no more than `most`.
template <typename Message, typename Item>
absl::Status ReadList(absl::string_view field, const Repeated<Message>& messages, size_t most,
                      absl::StatusOr<Item> (*read)(const Message&), std::vector<Item>& items) {
  if (absl::Status status = CheckCount(field, messages.size(), most); !status.ok()) return status;
  for (int i = 0; i < messages.size(); ++i) {
    absl::StatusOr<Item> item = read(messages[i]);
    if (!item.ok()) return InItem(field, i, item.status());
    items.push_back(*std::move(item));
  }
  return absl::OkStatus();
}

}  // namespace footfall
