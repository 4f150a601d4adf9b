// State that few creatures use. It takes one pointer until it is first edited, and until then it
// reads as a fresh `T`.
#pragma once

#include <memory>

namespace footfall {

template <typename T>
class Boxed {
 public:
  explicit operator bool() const { return value_ != nullptr; }
  const T& operator*() const { return value_ ? *value_ : Fresh(); }
  const T* operator->() const { return &**this; }

  T& Edit() {
    if (!value_) value_ = std::make_unique<T>();
    return *value_;
  }

  // Keeps the memory.
  void Clear() {
    if (value_) *value_ = T();
  }

 private:
  static const T& Fresh() {
    static const T kFresh{};
    return kFresh;
  }

  std::unique_ptr<T> value_;
};

}  // namespace footfall
