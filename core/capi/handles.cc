#include "core/capi/handles.h"

#include <array>
#include <atomic>

namespace footfall::capi {
namespace {

struct Slot {
  std::atomic<uintptr_t> serial;  // Zero while it is free.
  Object* object;
};

// A serial number is kept in the slot that it names, modulo their count.
std::array<Slot, kMaxHandles> slots;
std::atomic<uintptr_t> last_serial;
std::atomic<int> live_count;

}  // namespace

absl::StatusOr<uintptr_t> AddObject(std::unique_ptr<Object> object) {
  if (++live_count > kMaxHandles) {
    --live_count;
    return absl::ResourceExhaustedError(
        absl::StrCat(object->kind, ": ", kMaxHandles, " handles are alive; destroy some"));
  }
  while (true) {
    const uintptr_t serial = ++last_serial;
    Slot& slot = slots[serial % kMaxHandles];
    if (uintptr_t free = 0; serial != 0 && slot.serial.compare_exchange_strong(free, serial)) {
      slot.object = object.release();
      return serial;
    }
  }
}

absl::StatusOr<Object*> FindObject(absl::string_view field, uintptr_t serial, const char* kind) {
  const auto refuse = [field](const auto&... why) {
    return absl::Status(kInvalidHandle, absl::StrCat(field, ": ", why...));
  };
  if (serial == 0) return refuse("is null");
  const Slot& slot = slots[serial % kMaxHandles];
  if (slot.serial != serial) return refuse("has been destroyed, or was never a handle");
  if (slot.object->kind != kind) return refuse("is no ", kind, ", but a ", slot.object->kind);
  return slot.object;
}

void RemoveObject(uintptr_t serial) {
  Slot& slot = slots[serial % kMaxHandles];
  const std::unique_ptr<Object> object(std::exchange(slot.object, nullptr));
  slot.serial = 0;
  --live_count;
}

}  // namespace footfall::capi
