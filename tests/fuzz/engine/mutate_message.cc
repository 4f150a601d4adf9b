#include <algorithm>
#include <functional>
#include <vector>

#include "tests/fuzz/engine/mutators.h"
#include "tests/fuzz/targets/cast.h"

namespace footfall::fuzz {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::Reflection;

// A name from the same rig as `old`, mostly, since any other is refused at once.
std::string NameAfter(const std::string& old, Rng& rng) {
  if (rng.OneIn(12)) return std::string(rng.OneIn(2) ? 0 : rng.Below(300), 'x');
  const auto& rigs = TheCast().rigs;
  const Rig* rig = rigs[rng.Below(rng.OneIn(4) ? rigs.size() : 2)].get();
  const auto has_old = [&](const auto& items) {
    return std::ranges::any_of(items, [&](const auto& item) { return item.name == old; });
  };
  if (has_old(rig->controls) || rng.OneIn(10)) return rng.AnyOf(rig->controls).name;
  if (!rig->channels.empty() && (has_old(rig->channels) || rng.OneIn(10))) {
    return rng.AnyOf(rig->channels).name;
  }
  return rng.AnyOf(rig->skeleton.joints).name;
}

void MutateScalar(Message& message, const FieldDescriptor* field, Rng& rng) {
  const Reflection& access = *message.GetReflection();
  const int size = field->is_repeated() ? access.FieldSize(message, field) : 0;
  const int index = static_cast<int>(rng.Below(size + 1));
  const auto change = [&](auto get, auto set, auto get_item, auto set_item, auto add, auto after) {
    if (!field->is_repeated()) {
      (access.*set)(&message, field, after((access.*get)(message, field)));
    } else if (index < size) {
      (access.*set_item)(&message, field, index, after((access.*get_item)(message, field, index)));
    } else {
      (access.*add)(&message, field, after({}));
    }
  };
  const auto count = [&](uint64_t old) { return rng.CountAfter(old); };
  const auto number = [&](double old) { return rng.NumberAfter(old); };
  const auto choice = [&](int /*old*/) { return rng.Below(field->enum_type()->value_count() + 1); };
  const auto text = [&](const std::string& old) {
    return field->type() == FieldDescriptor::TYPE_BYTES ? MutateSnapshot(old, rng)
                                                        : NameAfter(old, rng);
  };
#define FOOTFALL_CHANGE(type, accessor, after)                                            \
  case FieldDescriptor::CPPTYPE_##type:                                                   \
    return change(&Reflection::Get##accessor, &Reflection::Set##accessor,                 \
                  &Reflection::GetRepeated##accessor, &Reflection::SetRepeated##accessor, \
                  &Reflection::Add##accessor, after)
  switch (field->cpp_type()) {
    FOOTFALL_CHANGE(INT32, Int32, count);
    FOOTFALL_CHANGE(INT64, Int64, count);
    FOOTFALL_CHANGE(UINT32, UInt32, count);
    FOOTFALL_CHANGE(UINT64, UInt64, count);
    FOOTFALL_CHANGE(FLOAT, Float, number);
    FOOTFALL_CHANGE(DOUBLE, Double, number);
    FOOTFALL_CHANGE(BOOL, Bool, std::logical_not<bool>());
    FOOTFALL_CHANGE(ENUM, EnumValue, choice);
    FOOTFALL_CHANGE(STRING, String, text);
    case FieldDescriptor::CPPTYPE_MESSAGE:
      break;
  }
#undef FOOTFALL_CHANGE
}

Message& AnyChild(Message& message, const FieldDescriptor* field, Rng& rng) {
  const Reflection& access = *message.GetReflection();
  if (!field->is_repeated()) return *access.MutableMessage(&message, field);
  const int size = access.FieldSize(message, field);
  if (size == 0) return *access.AddMessage(&message, field);
  Message& item = *access.MutableRepeatedMessage(&message, field, rng.Below(size));
  if (!rng.OneIn(5)) return item;
  Message& copy = *access.AddMessage(&message, field);
  copy.CopyFrom(item);
  return copy;
}

}  // namespace

void MutateMessage(Message& message, Rng& rng) {
  const Reflection& access = *message.GetReflection();
  const google::protobuf::Descriptor& type = *message.GetDescriptor();
  if (type.field_count() == 0) return;
  std::vector<const FieldDescriptor*> present;
  access.ListFields(message, &present);
  const bool adds = present.empty() || rng.OneIn(type.real_oneof_decl_count() > 0 ? 30 : 3);
  const FieldDescriptor* field =
      adds ? type.field(rng.Below(type.field_count())) : rng.AnyOf(present);
  if (!adds && rng.OneIn(15)) {
    field->is_repeated() ? access.RemoveLast(&message, field) : access.ClearField(&message, field);
  } else if (field->message_type() == nullptr) {
    MutateScalar(message, field, rng);
  } else {
    Message& child = AnyChild(message, field, rng);
    do MutateMessage(child, rng);
    while (rng.OneIn(3));
  }
}

}  // namespace footfall::fuzz
