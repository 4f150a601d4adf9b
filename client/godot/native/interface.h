// Godot's C interface. The build has Godot write the header.
#pragma once

#include <gdextension_interface.h>

namespace footfall::godot {

struct Interface {
  // Whatever kind of function pointer it is assigned to.
  struct Function {
    template <typename Pointer>
    operator Pointer() const {
      return reinterpret_cast<Pointer>(address);
    }
    GDExtensionInterfaceFunctionPtr address;
  };
  Function Find(const char* name) const { return {get_address ? get_address(name) : nullptr}; }

  GDExtensionInterfaceGetProcAddress get_address = nullptr;
  GDExtensionClassLibraryPtr library = nullptr;

  GDExtensionInterfacePrintError print_error = Find("print_error");
  GDExtensionInterfaceGlobalGetSingleton get_singleton = Find("global_get_singleton");

  GDExtensionInterfaceStringNameNewWithLatin1Chars new_name =
      Find("string_name_new_with_latin1_chars");
  GDExtensionInterfaceStringNewWithUtf8Chars new_string = Find("string_new_with_utf8_chars");
  GDExtensionInterfaceStringToUtf8Chars to_utf8 = Find("string_to_utf8_chars");
  GDExtensionInterfaceVariantGetPtrDestructor get_destructor = Find("variant_get_ptr_destructor");
  GDExtensionInterfacePackedByteArrayOperatorIndexConst byte_at =
      Find("packed_byte_array_operator_index_const");
  GDExtensionInterfacePackedByteArrayOperatorIndex writable_byte_at =
      Find("packed_byte_array_operator_index");

  GDExtensionInterfaceGetVariantFromTypeConstructor get_wrapper =
      Find("get_variant_from_type_constructor");
  GDExtensionInterfaceGetVariantGetInternalPtrFunc get_unwrapper =
      Find("variant_get_ptr_internal_getter");
  GDExtensionInterfaceVariantConstruct construct = Find("variant_construct");
  GDExtensionInterfaceVariantNewCopy copy = Find("variant_new_copy");
  GDExtensionInterfaceVariantDestroy destroy = Find("variant_destroy");
  GDExtensionInterfaceVariantGetType get_type = Find("variant_get_type");
  GDExtensionInterfaceVariantBooleanize booleanize = Find("variant_booleanize");
  GDExtensionInterfaceVariantCall call = Find("variant_call");
  GDExtensionInterfaceVariantGetNamed get_named = Find("variant_get_named");
  GDExtensionInterfaceVariantSetNamed set_named = Find("variant_set_named");
  GDExtensionInterfaceVariantGetIndexed get_indexed = Find("variant_get_indexed");
  GDExtensionInterfaceVariantGetObjectInstanceId get_object_id =
      Find("variant_get_object_instance_id");

  GDExtensionInterfaceObjectGetInstanceFromId find_object = Find("object_get_instance_from_id");
  GDExtensionInterfaceObjectGetInstanceId get_instance_id = Find("object_get_instance_id");
  GDExtensionInterfaceObjectSetInstance set_instance = Find("object_set_instance");
  GDExtensionInterfaceObjectSetInstanceBinding set_binding = Find("object_set_instance_binding");
  GDExtensionInterfaceObjectGetInstanceBinding get_binding = Find("object_get_instance_binding");
  GDExtensionInterfaceObjectMethodBindPtrcall ptrcall = Find("object_method_bind_ptrcall");

  GDExtensionInterfaceClassdbGetMethodBind get_method = Find("classdb_get_method_bind");
  GDExtensionInterfaceClassdbConstructObject2 construct_object = Find("classdb_construct_object2");
  GDExtensionInterfaceClassdbRegisterExtensionClass5 register_class =
      Find("classdb_register_extension_class5");
  GDExtensionInterfaceClassdbRegisterExtensionClassMethod register_method =
      Find("classdb_register_extension_class_method");
  GDExtensionInterfaceClassdbUnregisterExtensionClass unregister_class =
      Find("classdb_unregister_extension_class");
};

inline Interface api;

}  // namespace footfall::godot
