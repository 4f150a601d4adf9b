// A handle is a serial number in the guise of a pointer. It is looked up and never followed, so one
// that is stale or made up is only an error.
#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "core/capi/call.h"

namespace footfall::capi {

inline constexpr int kMaxHandles = 65'536;

// Each class of object has a `kKind`, whose address tells it from the others.
struct Object {
  explicit Object(const char* its_kind) : kind(its_kind) {}
  virtual ~Object() = default;

  const char* const kind;
};

// These are safe on any thread, and take no lock.
absl::StatusOr<uintptr_t> AddObject(std::unique_ptr<Object> object);
absl::StatusOr<Object*> FindObject(absl::string_view field, uintptr_t serial, const char* kind);
void RemoveObject(uintptr_t serial);

template <typename Handle>
absl::Status Create(absl::string_view field, std::unique_ptr<Object> object, Handle* handle) {
  FOOTFALL_RETURN_IF_ERROR(CheckGiven(field, handle));
  FOOTFALL_ASSIGN_OR_RETURN(const uintptr_t serial, AddObject(std::move(object)));
  *handle = reinterpret_cast<Handle>(serial);  // NOLINT(performance-no-int-to-ptr)
  return absl::OkStatus();
}

template <typename Class>
absl::StatusOr<Class*> Find(const void* handle, absl::string_view field = Class::kKind) {
  FOOTFALL_ASSIGN_OR_RETURN(Object* const object,
                            FindObject(field, reinterpret_cast<uintptr_t>(handle), Class::kKind));
  return static_cast<Class*>(object);
}

// The usual call: it finds its object, and does `work` on it.
template <typename Class>
FootfallStatus With(const void* handle, auto work) {
  return Guard([&]() -> absl::Status {
    FOOTFALL_ASSIGN_OR_RETURN(Class* const object, Find<Class>(handle));
    return work(*object);
  });
}

template <typename Class>
FootfallStatus Destroy(const void* handle) {
  if (handle == nullptr) return FOOTFALL_OK;
  return With<Class>(handle, [&](const Class& /*object*/) {
    RemoveObject(reinterpret_cast<uintptr_t>(handle));
    return absl::OkStatus();
  });
}

}  // namespace footfall::capi
