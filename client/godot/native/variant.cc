#include "client/godot/native/variant.h"

namespace footfall::godot {

Variant::Variant(const char* utf8) {
  void* string = nullptr;
  api.new_string(&string, utf8);
  api.get_wrapper(GDEXTENSION_VARIANT_TYPE_STRING)(this, &string);
  api.get_destructor(GDEXTENSION_VARIANT_TYPE_STRING)(&string);
}

Variant Variant::FromId(ObjectId id) {
  Object object = api.find_object(id);
  return object ? Variant(object) : Variant();
}

Variant Variant::Empty(GDExtensionVariantType type) {
  Variant empty;
  GDExtensionCallError error;
  api.construct(type, &empty, nullptr, 0, &error);
  return empty;
}

void* Variant::Unwrap(GDExtensionVariantType type) const {
  return api.get_type(this) == type ? api.get_unwrapper(type)(const_cast<Variant*>(this)) : nullptr;
}

Variant Variant::FromBytes(const FootfallBytes& bytes) {
  const Variant array = Empty(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY);
  if (bytes.count == 0) return array;
  array.Call("resize"_name, static_cast<int64_t>(bytes.count));
  std::memcpy(api.writable_byte_at(array.Unwrap(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY), 0),
              bytes.data, bytes.count);
  return array;
}

FootfallBytes Variant::Bytes() const {
  const void* const array = Unwrap(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY);
  const size_t count = array ? Call("size"_name).Int() : 0;
  return {count ? api.byte_at(array, 0) : nullptr, count};
}

Affine Variant::Transform() const {
  return (If<Transform3D>() ? *If<Transform3D>() : Transform3D()).ToAffine();
}

std::string Variant::Text() const {
  const void* const string = Unwrap(GDEXTENSION_VARIANT_TYPE_STRING);
  if (string == nullptr) return {};
  std::string text(api.to_utf8(string, nullptr, 0), '\0');
  api.to_utf8(string, text.data(), std::ssize(text));
  return text;
}

std::vector<Variant> Variant::Items() const {
  std::vector<Variant> items(Call("size"_name).Int());
  GDExtensionBool valid, out_of_bounds;
  for (int i = 0; Variant & item : items) api.get_indexed(this, i++, &item, &valid, &out_of_bounds);
  return items;
}

Variant Variant::Get(const Name& key) const {
  Variant value;
  GDExtensionBool valid;
  api.get_named(this, &key, &value, &valid);
  return value;
}

Variant& Variant::Set(const Name& key, const Variant& value) {
  GDExtensionBool valid;
  api.set_named(this, &key, &value, &valid);
  return *this;
}

Variant Variant::CallWith(const Name& method, const void* const* arguments, int count) const {
  Variant result;
  if (api.get_type(this) == GDEXTENSION_VARIANT_TYPE_NIL) return result;
  GDExtensionCallError error;
  api.call(const_cast<Variant*>(this), &method, arguments, count, &result, &error);
  if (error.error != GDEXTENSION_CALL_OK) {
    PrintError("a call into Godot failed. Are the add-on's scripts and library of one version?");
  }
  return result;
}

void PrintError(const std::string& message) {
  api.print_error(("Footfall: " + message).c_str(), "", "", 0, false);
}

}  // namespace footfall::godot
