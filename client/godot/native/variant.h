// Godot's dynamic value, through which any method can be called by its name.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstring>
#include <string>
#include <vector>

#include "client/godot/native/geometry.h"
#include "client/godot/native/interface.h"

namespace footfall::godot {

using Object = GDExtensionObjectPtr;
using ObjectId = GDObjectInstanceID;

// A StringName that lasts as long as the program. Write one as "get_parent"_name.
struct Name {
  explicit Name(const char* literal) { api.new_name(&interned, literal, true); }
  void* interned = nullptr;
};

template <size_t kSize>
struct Literal {
  constexpr Literal(const char (&from)[kSize]) { std::copy_n(from, kSize, text); }
  char text[kSize];
};

template <Literal kText>
Name& operator""_name() {
  static Name name(kText.text);
  return name;
}

// The types that a Variant holds just as they lie in memory.
template <typename T>
constexpr GDExtensionVariantType kTypeOf =
    std::same_as<T, bool>          ? GDEXTENSION_VARIANT_TYPE_BOOL
    : std::same_as<T, int64_t>     ? GDEXTENSION_VARIANT_TYPE_INT
    : std::same_as<T, double>      ? GDEXTENSION_VARIANT_TYPE_FLOAT
    : std::same_as<T, Vec3>        ? GDEXTENSION_VARIANT_TYPE_VECTOR3
    : std::same_as<T, Quat>        ? GDEXTENSION_VARIANT_TYPE_QUATERNION
    : std::same_as<T, Transform3D> ? GDEXTENSION_VARIANT_TYPE_TRANSFORM3D
    : std::same_as<T, Object>      ? GDEXTENSION_VARIANT_TYPE_OBJECT
                                   : GDEXTENSION_VARIANT_TYPE_NIL;

template <typename T>
concept Plain = kTypeOf<T> != GDEXTENSION_VARIANT_TYPE_NIL;

class Variant {
 public:
  Variant() = default;
  template <Plain T>
  Variant(T value) {
    api.get_wrapper(kTypeOf<T>)(this, &value);
  }
  Variant(int value) : Variant(int64_t{value}) {}
  Variant(uint32_t value) : Variant(int64_t{value}) {}
  Variant(float value) : Variant(double{value}) {}
  Variant(const Affine& value) : Variant(Transform3D::From(value)) {}
  Variant(const char* utf8);
  static Variant Array() { return Empty(GDEXTENSION_VARIANT_TYPE_ARRAY); }
  static Variant Dictionary() { return Empty(GDEXTENSION_VARIANT_TYPE_DICTIONARY); }
  // Null if the object has been freed.
  static Variant FromId(ObjectId id);
  static Variant FromBytes(const FootfallBytes& bytes);

  Variant(const Variant& other) { api.copy(this, &other); }
  Variant& operator=(Variant other) {
    std::swap(words_, other.words_);
    return *this;
  }
  ~Variant() { api.destroy(this); }

  // As GDScript's `if` takes it.
  explicit operator bool() const { return api.booleanize(this); }

  // Null if it holds another type.
  template <Plain T>
  const T* If() const {
    return static_cast<const T*>(Unwrap(kTypeOf<T>));
  }

  // Each gives zero, or nothing, if it holds another type.
  int64_t Int() const { return If<int64_t>() ? *If<int64_t>() : 0; }
  double Float() const { return If<double>() ? *If<double>() : static_cast<double>(Int()); }
  Vec3 Vector() const { return If<Vec3>() ? *If<Vec3>() : Vec3(0, 0, 0); }
  Affine Transform() const;
  ObjectId Id() const { return api.get_object_id(this); }
  std::string Text() const;
  std::vector<Variant> Items() const;
  // Those of a PackedByteArray, which last as long as it does.
  FootfallBytes Bytes() const;

  // The items of a packed array, which must be of this type.
  template <typename T>
  std::vector<T> Packed() const {
    const Variant array = Call("to_byte_array"_name);
    const FootfallBytes bytes = array.Bytes();
    std::vector<T> items(bytes.count / sizeof(T));
    if (!items.empty()) std::memcpy(items.data(), bytes.data, items.size() * sizeof(T));
    return items;
  }

  // A property of an object, or an entry of a dictionary.
  Variant Get(const Name& key) const;
  Variant& Set(const Name& key, const Variant& value);

  // On null, it does nothing.
  Variant Call(const Name& method, const auto&... arguments) const {
    const std::array<Variant, sizeof...(arguments)> values = {Variant(arguments)...};
    std::array<const void*, sizeof...(arguments)> pointers;
    std::ranges::transform(values, pointers.begin(), [](const Variant& value) { return &value; });
    return CallWith(method, pointers.data(), pointers.size());
  }

 private:
  static Variant Empty(GDExtensionVariantType type);
  void* Unwrap(GDExtensionVariantType type) const;
  Variant CallWith(const Name& method, const void* const* arguments, int count) const;

  std::array<uint64_t, 3> words_ = {};  // All zeros are null.
};

void PrintError(const std::string& message);

}  // namespace footfall::godot
