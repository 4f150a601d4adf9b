#pragma once

#include <set>
#include <string>
#include <vector>

#include "tests/support/matchers.h"

namespace footfall {

inline void CollectFields(const google::protobuf::Message& message, std::set<std::string>& known,
                          std::set<std::string>& set) {
  const auto& type = *message.GetDescriptor();
  const auto& reflection = *message.GetReflection();
  for (int i = 0; i < type.field_count(); ++i) known.insert(type.field(i)->full_name());
  std::vector<const google::protobuf::FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  for (const auto* field : fields) {
    set.insert(field->full_name());
    if (field->message_type() == nullptr) continue;
    if (!field->is_repeated()) {
      CollectFields(reflection.GetMessage(message, field), known, set);
      continue;
    }
    for (int i = 0; i < reflection.FieldSize(message, field); ++i) {
      CollectFields(reflection.GetRepeatedMessage(message, field, i), known, set);
    }
  }
}

// Fields that are set nowhere in the message. A round trip of a message with none covers every
// field, including one that is added later.
inline std::set<std::string> UnsetFields(const google::protobuf::Message& message) {
  std::set<std::string> known;
  std::set<std::string> set;
  CollectFields(message, known, set);
  std::erase_if(known, [&](const std::string& name) { return set.contains(name); });
  return known;
}

}  // namespace footfall
