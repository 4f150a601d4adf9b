// Makes C++ classes known to Godot. Each derives from NativeClass, and has a `kName` and a `kBase`.
#pragma once

#include <tuple>
#include <type_traits>
#include <utility>

#include "client/godot/native/variant.h"

namespace footfall::godot {

class NativeClass {
 public:
  explicit NativeClass(Object object) : object_(object), id_(api.get_instance_id(object)) {}
  NativeClass(const NativeClass&) = delete;
  NativeClass& operator=(const NativeClass&) = delete;

  ObjectId id() const { return id_; }
  Object object() const { return object_; }
  // With the properties and methods of its script.
  Variant self() const { return object_; }

 private:
  Object object_;
  ObjectId id_;
};

// Its address tells the class's objects from all others.
template <typename Class>
inline char class_token;

// Null if the value is no object of that class.
template <typename Class>
Class* NativeOf(const Variant& value) {
  Object object = api.find_object(value.Id());
  return object ? static_cast<Class*>(api.get_binding(object, &class_token<Class>, nullptr))
                : nullptr;
}

template <typename Class>
Object CreateObject(void*, GDExtensionBool notify) {
  static const Name name(Class::kName), base(Class::kBase);
  static constexpr GDExtensionInstanceBindingCallbacks kNoCallbacks = {};
  constexpr int kNotificationPostinitialize = 0;
  Object object = api.construct_object(&base);
  auto* const native = new Class(object);
  api.set_instance(object, &name, native);
  api.set_binding(object, &class_token<Class>, native, &kNoCallbacks);
  // A Variant of a new RefCounted would take its first reference, and free it.
  static const auto notification = api.get_method(&"Object"_name, &"notification"_name, 4023243586);
  const int64_t what = kNotificationPostinitialize;
  const bool reversed = false;
  const void* const arguments[] = {&what, &reversed};
  if (notify) api.ptrcall(notification, object, arguments, nullptr);
  return object;
}

template <typename Class>
void RegisterClass(GDExtensionClassGetVirtual2 get_virtual = nullptr) {
  const Name name(Class::kName), base(Class::kBase);
  const GDExtensionClassCreationInfo5 info = {
      .is_virtual = true,  // The editor offers only the scripts that extend it.
      .is_exposed = true,
      .create_instance_func = CreateObject<Class>,
      .free_instance_func = [](void*, void* native) { delete static_cast<Class*>(native); },
      .get_virtual_func = get_virtual};
  api.register_class(api.library, &name, &base, &info);
}

template <typename Class>
void UnregisterClass() {
  const Name name(Class::kName);
  api.unregister_class(api.library, &name);
}

template <auto kMethod>
struct MethodBinding;

// The method takes only Variants, and gives one or nothing.
template <typename Class, typename Result, typename... Arguments,
          Result (Class::*kMethod)(Arguments...)>
struct MethodBinding<kMethod> {
  static void Call(void*, void* native, const void* const* arguments, GDExtensionInt count,
                   void* result, GDExtensionCallError* error) {
    if (count != sizeof...(Arguments)) {
      *error = {GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, sizeof...(Arguments)};
      return;
    }
    const auto invoke = [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
      return (static_cast<Class*>(native)->*kMethod)(
          *static_cast<const Variant*>(arguments[kIndex])...);
    };
    if constexpr (std::is_void_v<Result>) {
      invoke(std::index_sequence_for<Arguments...>());
    } else {
      *static_cast<Variant*>(result) = invoke(std::index_sequence_for<Arguments...>());
    }
  }

  // Godot always passes Variants to a method that takes any number of arguments.
  static void Register(const char* method_name) {
    constexpr uint32_t kUsageNilIsVariant = 1 << 17;
    Name owner(Class::kName), name(method_name);
    void* empty_string = nullptr;
    GDExtensionPropertyInfo any = {
        GDEXTENSION_VARIANT_TYPE_NIL, &""_name, &""_name, 0, &empty_string, kUsageNilIsVariant};
    const GDExtensionClassMethodInfo info = {
        .name = &name,
        .call_func = Call,
        .method_flags = GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_VARARG,
        .has_return_value = !std::is_void_v<Result>,
        .return_value_info = &any};
    api.register_method(api.library, &owner, &info);
  }
};

template <auto kMethod>
void RegisterMethod(const char* name) {
  MethodBinding<kMethod>::Register(name);
}

}  // namespace footfall::godot
