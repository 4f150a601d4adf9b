// The structs that several calls share, to and from the core's. None changes its convention here.
#pragma once

#include <vector>

#include "core/capi/call.h"
#include "core/convention/convert.h"

namespace footfall::capi {

inline Vec3 FromC(const FootfallVec3& v) { return {v.x, v.y, v.z}; }
inline Point FromC(const FootfallPoint& p) { return {p.x, p.y, p.z}; }
inline Quat FromC(const FootfallQuat& q) { return {q.w, q.x, q.y, q.z}; }
inline Transform FromC(const FootfallTransform& t) {
  return {FromC(t.translation), FromC(t.rotation), FromC(t.scale)};
}
inline Root FromC(const FootfallRoot& root) {
  const Quat tilt = FromC(root.tilt);
  return {FromC(root.position_m), root.yaw_rad, root.platform,
          tilt.coeffs().isZero(0) ? Quat(Quat::Identity()) : tilt};
}
inline Probe FromC(const FootfallProbe& probe) {
  return {probe.creature,         probe.id,       FromC(probe.origin_m),
          FromC(probe.direction), probe.length_m, probe.radius_m};
}

inline FootfallVec3 ToC(const Vec3& v) { return {v.x(), v.y(), v.z()}; }
inline FootfallPoint ToC(const Point& p) { return {p.x(), p.y(), p.z()}; }
inline FootfallQuat ToC(const Quat& q) { return {q.x(), q.y(), q.z(), q.w()}; }
inline FootfallTransform ToC(const Transform& t) {
  return {ToC(t.rotation), ToC(t.translation), ToC(t.scale)};
}
inline FootfallRoot ToC(const Root& root) {
  return {ToC(root.position_m), root.yaw_rad, root.platform, ToC(root.tilt)};
}
inline FootfallProbe ToC(const Probe& probe) {
  return {sizeof(FootfallProbe), probe.radius_m,       probe.creature, probe.id,
          ToC(probe.origin_m),   ToC(probe.direction), probe.length_m};
}

inline absl::StatusOr<Convention> ReadConvention(FootfallConvention convention) {
  return ReadEnum("convention", convention, Convention::kUnity);
}

inline absl::Status CheckFinite(absl::string_view field, std::span<const FootfallTransform> pose) {
  for (size_t j = 0; j < pose.size(); ++j) {
    const auto& [q, t, s] = pose[j];
    if (std::isfinite((q.x + q.y + q.z + q.w) + (t.x + t.y + t.z) + (s.x + s.y + s.z))) continue;
    return FieldError(absl::StrCat(field, "[", j, "]"), "not finite");
  }
  return absl::OkStatus();
}

// Gives it in the core's convention.
inline absl::StatusOr<Sample> ReadSample(const FootfallSample& given, Convention convention) {
  FOOTFALL_ASSIGN_OR_RETURN(const Contact contact,
                            ReadEnum("contact", given.contact, Contact::kStartedInside));
  const Vec3 normal = FromC(given.normal);
  return ToCore(convention, Sample{.creature = given.creature,
                                   .probe = given.probe,
                                   .contact = contact,
                                   .point_m = FromC(given.point_m),
                                   .normal = normal == Vec3::Zero() ? UpOf(convention) : normal,
                                   .surface = given.surface,
                                   .platform = given.platform,
                                   .object = given.object,
                                   .object_mass_kg = given.object_mass_kg,
                                   .object_velocity_mps = FromC(given.object_velocity_mps)});
}

// Overwrites `items` with the caller's numbers, vectors or transforms.
template <typename Given, typename Item>
absl::Status CopyArray(absl::string_view field, const Given* given, int64_t count, int64_t most,
                       std::vector<Item>& items) {
  FOOTFALL_ASSIGN_OR_RETURN(const std::span<const Given> array,
                            ReadArray(field, given, count, most));
  if constexpr (std::is_arithmetic_v<Given>) {
    items.assign(array.begin(), array.end());
  } else {
    items.resize(array.size());
    for (size_t i = 0; i < array.size(); ++i) items[i] = FromC(array[i]);
  }
  return absl::OkStatus();
}

// A list that the caller reads in place, laid out at the size that it knows the items by.
template <typename Struct>
class OutputList {
 public:
  const Struct* Fill(uint32_t item_size, const auto& items, auto to_c) {
    structs_.resize(items.size());
    for (size_t i = 0; i < items.size(); ++i)
      WriteItem<Struct>(to_c(items[i]), item_size, i, structs_.data());
    return structs_.data();
  }

 private:
  std::vector<Struct> structs_;
};

}  // namespace footfall::capi
