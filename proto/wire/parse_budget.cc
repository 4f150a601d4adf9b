#include "proto/wire/parse_budget.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/message.h"
#include "google/protobuf/wire_format.h"

namespace footfall {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using google::protobuf::internal::WireFormat;
using google::protobuf::internal::WireFormatLite;

constexpr size_t kAllocationBytes = 16;  // A pointer to an object, and the allocator's rounding.
constexpr size_t kListBytes = 48;        // The first block of a list.
constexpr size_t kStringBytes = sizeof(std::string) + kAllocationBytes;

struct MessageCosts;

// The bytes of memory that one tag on the wire takes. The defaults are an unknown field's.
struct TagCost {
  const char* field = "(unknown field)";
  size_t item = 2 * sizeof(google::protobuf::UnknownField) + kStringBytes;
  size_t list = kListBytes;  // For the first of a run.
  size_t per_byte = 1;       // Of a string or a packed list.
  const MessageCosts* message = nullptr;
};

struct MessageCosts {
  std::vector<TagCost> by_tag;
  size_t most_per_wire_byte = 0;
};

using CostTable = std::map<const Descriptor*, MessageCosts>;

const MessageCosts& CostsIn(CostTable& table, const Descriptor& type);

// With the room that a list leaves to grow.
size_t BytesOfAListedNumber(const FieldDescriptor& field) {
  const bool wide = field.cpp_type() == FieldDescriptor::CPPTYPE_INT64 ||
                    field.cpp_type() == FieldDescriptor::CPPTYPE_UINT64 ||
                    field.cpp_type() == FieldDescriptor::CPPTYPE_DOUBLE;
  return wide ? 12 : 6;
}

TagCost CostOfOne(CostTable& table, const FieldDescriptor& field) {
  TagCost cost = {field.name().c_str(), 0, field.is_repeated() ? kListBytes : 0};
  if (const Descriptor* type = field.message_type()) {
    auto* factory = google::protobuf::MessageFactory::generated_factory();
    cost.item = factory->GetPrototype(type)->SpaceUsedLong() + kAllocationBytes;
    cost.message = &CostsIn(table, *type);
  } else if (field.cpp_type() == FieldDescriptor::CPPTYPE_STRING) {
    cost.item = kStringBytes;
  } else if (field.is_repeated()) {
    cost.item = BytesOfAListedNumber(field);
  }
  return cost;
}

// Each byte of a packed list of varints may be a number.
TagCost CostOfPacked(const FieldDescriptor& field) {
  const bool varints =
      WireFormat::WireTypeForFieldType(field.type()) == WireFormatLite::WIRETYPE_VARINT;
  return {field.name().c_str(), 0, kListBytes, varints ? BytesOfAListedNumber(field) : 2};
}

// No message of the API holds one of its own type.
const MessageCosts& CostsIn(CostTable& table, const Descriptor& type) {
  const auto [entry, is_new] = table.try_emplace(&type);
  MessageCosts& costs = entry->second;
  if (!is_new) return costs;
  costs.by_tag.resize(1);
  for (int i = 0; i < type.field_count(); ++i) {
    const FieldDescriptor& field = *type.field(i);
    const auto set = [&](WireFormatLite::WireType wire_type, const TagCost& cost) {
      const size_t tag = WireFormatLite::MakeTag(field.number(), wire_type);
      costs.by_tag.resize(std::max(costs.by_tag.size(), tag + 1));
      costs.by_tag[tag] = cost;
    };
    set(WireFormat::WireTypeForFieldType(field.type()), CostOfOne(table, field));
    if (field.is_packable()) set(WireFormatLite::WIRETYPE_LENGTH_DELIMITED, CostOfPacked(field));
  }
  for (const TagCost& cost : costs.by_tag) {  // An item takes at least two bytes on the wire.
    costs.most_per_wire_byte =
        std::max({costs.most_per_wire_byte, (cost.item + cost.list) / 2,
                  cost.message ? cost.message->most_per_wire_byte : cost.per_byte});
  }
  return costs;
}

const MessageCosts& CostsOf(const Descriptor& type) {
  static std::mutex mutex;
  static CostTable table;
  const std::lock_guard lock(mutex);
  return CostsIn(table, type);
}

// Walks the tags of a message, and stops at the first that is malformed or cannot be paid for.
class CostScan {
 public:
  CostScan(google::protobuf::io::ZeroCopyInputStream& bytes, size_t& left)
      : in_(&bytes), left_(left) {}

  bool ScanMessage(const MessageCosts& costs, int size) {
    const auto outer = in_.PushLimit(size);
    for (uint32_t before = 0, tag = 0; (tag = in_.ReadTag()) != 0; before = tag) {
      const TagCost& cost = costs.by_tag[tag < costs.by_tag.size() ? tag : 0];
      if (Pay(cost.item + (tag == before ? 0 : cost.list)) && ScanValue(tag, cost)) continue;
      path_.insert(path_.begin(), cost.field);
      return false;
    }
    const bool whole = in_.BytesUntilLimit() == 0;
    in_.PopLimit(outer);
    return whole;
  }

  bool overspent() const { return overspent_; }
  std::string path() const { return absl::StrJoin(path_, "."); }

 private:
  bool ScanValue(uint32_t tag, const TagCost& cost) {
    uint64_t number = 0;
    int size = 0;
    switch (WireFormatLite::GetTagWireType(tag)) {
      case WireFormatLite::WIRETYPE_VARINT:
        return in_.ReadVarint64(&number);
      case WireFormatLite::WIRETYPE_FIXED32:
        return in_.Skip(sizeof(uint32_t));
      case WireFormatLite::WIRETYPE_FIXED64:
        return in_.Skip(sizeof(uint64_t));
      case WireFormatLite::WIRETYPE_LENGTH_DELIMITED:
        if (!in_.ReadVarintSizeAsInt(&size) || size > in_.BytesUntilLimit()) return false;
        if (cost.message) return ScanMessage(*cost.message, size);
        return Pay(cost.per_byte * size) && in_.Skip(size);
      default:  // proto3 has no groups.
        return false;
    }
  }

  bool Pay(size_t bytes) {
    overspent_ = bytes > left_;
    if (!overspent_) left_ -= bytes;
    return !overspent_;
  }

  google::protobuf::io::CodedInputStream in_;
  size_t& left_;
  bool overspent_ = false;
  std::vector<const char*> path_;
};

}  // namespace

bool ParseBudget::SurelyHolds(const Descriptor& type, size_t size) {
  return CostsOf(type).most_per_wire_byte * size <= kSpareParsedBytes;
}

absl::Status ParseBudget::Charge(const Descriptor& type,
                                 google::protobuf::io::ZeroCopyInputStream& bytes, size_t size) {
  left_ += kParsedBytesPerWireByte * size;
  CostScan scan(bytes, left_);
  if (scan.ScanMessage(CostsOf(type), static_cast<int>(size))) return absl::OkStatus();
  if (!scan.overspent()) return UnreadableMessage(type);
  return absl::InvalidArgumentError(absl::StrCat(
      scan.path(), ": too many items; in memory a request may take ", kParsedBytesPerWireByte,
      " times its size, and ", kSpareParsedBytes >> 20, " MiB more"));
}

absl::Status UnreadableMessage(const Descriptor& type) {
  return absl::InvalidArgumentError(
      absl::StrCat("not a ", type.full_name(), ": it is malformed, or a string is not UTF-8"));
}

}  // namespace footfall
