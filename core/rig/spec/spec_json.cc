#include "core/rig/spec/spec_json.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "core/rig/spec/spec_reader.h"
#include "core/skeleton/misspelt.h"
#include "core/text.h"

namespace footfall {
namespace {

using Json = nlohmann::json;

constexpr size_t kMaxJsonDepth = 32;  // A spec needs 8.
constexpr char kSpecExample[] = R"({"head": "Head"})";

// Stored specs may use what Protobuf's parser forgives: trailing commas, single quotes, bare keys,
// loose escapes, and numbers such as `1.`. This rewrites each token as nlohmann's parser needs it.
struct StrictJson {
  explicit StrictJson(absl::string_view loose) {
    for (absl::string_view rest = loose; !rest.empty();) {
      const size_t offset = loose.size() - rest.size();
      rest.remove_prefix(rest[0] == '"' || rest[0] == '\'' ? AddString(rest) : AddToken(rest));
      offsets.resize(text.size(), offset);
      rest = absl::StripLeadingAsciiWhitespace(rest);
    }
    offsets.push_back(loose.size());
  }

  // Each of these returns how many bytes it took.
  size_t AddString(absl::string_view rest) {
    text += '"';
    for (size_t i = 1; i < rest.size(); ++i) {
      if (rest[i] == rest[0]) {
        text += '"';
        return i + 1;
      }
      const bool escaped = rest[i] == '\\' && i + 1 < rest.size();
      if (escaped) ++i;
      const char c = escaped && rest[i] == 'v' ? '\v' : rest[i];
      if (absl::ascii_iscntrl(c) || c == '"' || c == '\\') {
        absl::StrAppendFormat(&text, "\\u%04x", c);
        continue;
      }
      if (escaped && absl::StrContains("bfnrtu", c)) text += '\\';
      text += c;
    }
    return rest.size();
  }

  size_t AddToken(absl::string_view rest) {
    const auto in_word = [](char c) {
      return absl::ascii_isalnum(c) || absl::StrContains("_.+-", c);
    };
    const size_t size = std::max<size_t>(1, std::ranges::find_if_not(rest, in_word) - rest.begin());
    const absl::string_view token = rest.substr(0, size);
    const absl::string_view next =
        absl::StripLeadingAsciiWhitespace(rest.substr(size)).substr(0, 1);
    const bool may_trail = token == "," && !text.ends_with("[ ") && !text.ends_with("{ ");
    if (may_trail && (next == "]" || next == "}")) return size;
    if (double number = 0; absl::SimpleAtod(token, &number) && std::isfinite(number)) {
      absl::StrAppend(&text, numbers.size(), " ");
      numbers.push_back(number + 0);  // A zero with a sign would give the rig another id.
    } else if (in_word(token[0]) && next == ":") {
      absl::StrAppend(&text, "\"", token, "\"");
    } else {
      const bool known =
          !in_word(token[0]) || token == "true" || token == "false" || token == "null";
      absl::StrAppend(&text, known ? token : "?", " ");
    }
    return size;
  }

  std::string text;
  std::vector<uint32_t> offsets;  // For each byte of `text`, where its token was.
  std::vector<double> numbers;    // `text` has their indices, as nlohmann reads by the C locale.
};

// Unlike nlohmann's own, this reports a fault without throwing, and refuses a repeated key.
struct JsonBuilder final : nlohmann::json_sax<Json> {
  JsonBuilder(absl::string_view loose, Json& root) : loose(loose), strict(loose), slot(&root) {}

  bool null() override { return Add(nullptr); }
  bool boolean(bool value) override { return Add(value); }
  bool number_unsigned(number_unsigned_t index) override { return Add(strict.numbers[index]); }
  bool number_integer(number_integer_t) override { return false; }
  bool number_float(double, const std::string&) override { return false; }
  bool string(std::string& value) override { return Add(std::move(value)); }
  bool binary(binary_t&) override { return false; }
  bool start_object(size_t) override { return Add(Json::object()); }
  bool start_array(size_t) override { return Add(Json::array()); }
  bool end_array() override { return end_object(); }
  bool end_object() override {
    open.pop_back();
    return true;
  }

  bool key(std::string& name) override {
    if (open.back()->contains(name)) {
      return Refuse(absl::StrCat("'", name.substr(0, kMaxJointNameBytes), "' is already set"));
    }
    slot = &(*open.back())[name];
    return true;
  }

  bool parse_error(size_t bytes_read, const std::string&, const Json::exception& error) override {
    const size_t offset = strict.offsets[std::min(bytes_read - 1, strict.text.size())];
    const absl::string_view before = loose.substr(0, offset);
    absl::string_view problem = error.what();  // "[its id] its place - problem; last read: ..."
    problem = problem.substr(0, problem.find("; last read"));
    return Refuse(absl::StrFormat("at line %d, column %d: %s", std::ranges::count(before, '\n') + 1,
                                  offset - before.rfind('\n'),
                                  problem.substr(problem.find(" - ") + 3)));
  }

  bool Add(Json value) {
    if (!open.empty() && open.back()->is_array()) slot = &open.back()->emplace_back();
    *slot = std::move(value);
    if (slot->is_structured()) open.push_back(slot);
    return open.size() <= kMaxJsonDepth || Refuse("it is nested too deeply");
  }

  bool Refuse(absl::string_view problem) {
    status = FieldError("not JSON in UTF-8", problem, ". An example is ", kSpecExample);
    return false;
  }

  absl::string_view loose;
  StrictJson strict;
  Json* slot;               // For the next value.
  std::vector<Json*> open;  // The objects and lists around it.
  absl::Status status;
};

// A `Source` for `SpecReader`. As in Protobuf's JSON, a name may be in camelCase, a number or a
// bool may be in quotes, an enum may be a number, and null is the same as absent.
class JsonSource {
 public:
  explicit JsonSource(const Json& json) : json_(&json) {}

  absl::Status Get(const std::string& path, std::string& name) const {
    if (!json_->is_string()) return FieldError(path, "expected a name in quotes");
    name = Text();
    return absl::OkStatus();
  }

  absl::Status Get(const std::string& path, bool& value) const {
    value = *json_ == true;
    if (json_->is_boolean() || absl::SimpleAtob(Text(), &value)) return absl::OkStatus();
    return FieldError(path, "expected true or false");
  }

  absl::Status Get(const std::string& path, float& value) const {
    if (!Number()) return FieldError(path, "expected a number");
    value = static_cast<float>(*Number());
    return std::isinf(value) && json_->is_number() ? FieldError(path, "too large")
                                                   : absl::OkStatus();
  }

  absl::Status Get(const std::string& path, int& value) const {
    const double number = Number().value_or(NAN);
    if (number != std::trunc(number)) return FieldError(path, "expected a whole number");
    using Limits = std::numeric_limits<int>;
    FOOTFALL_RETURN_IF_ERROR(InRange<double>(path, number, Limits::min(), Limits::max()));
    value = static_cast<int>(number);
    return absl::OkStatus();
  }

  absl::StatusOr<int> GetEnum(const std::string& path, WireNames names) const {
    if (int number = 0; Get(path, number).ok()) return number;
    if (!json_->is_string())
      return FieldError(path, "expected a name, as in \"", std::string(names[1]), "\"");
    const auto found = std::ranges::find(names, Text());
    if (found != names.end()) return found - names.begin();
    return Misspelt(path, absl::StrCat("no value \"", Text().substr(0, kMaxJointNameBytes), "\""),
                    Text(), names.subspan(1));
  }

  template <typename Part>
  absl::Status Open(const std::string& path, const Part& part) {
    std::vector<std::string_view> names;
    const auto list = [&](const char* name, const auto&...) { names.emplace_back(name); };
    ForEachField(part, list);
    if (std::is_same_v<Part, RigSpec>) names.emplace_back("version");
    is_vector_ = std::is_same_v<Part, Vec3>;
    return is_vector_ && json_->is_array() && json_->size() == 3 ? absl::OkStatus()
                                                                 : CheckKeys(path, names);
  }

  std::vector<JsonSource> Members(std::string_view name) const {
    if (json_->is_array()) return {JsonSource((*json_)[name[0] - 'x'])};
    std::vector<JsonSource> members;
    for (const auto& [key, value] : json_->get_ref<const Json::object_t&>()) {
      // Exporters write a NaN as null, which in a vector must not pass for zero.
      if (Spells(key, name) && (is_vector_ || !value.is_null())) members.emplace_back(value);
    }
    return members;
  }

  absl::StatusOr<int> Count(const std::string& path, bool of_enums) {
    if (!json_->is_array()) return FieldError(path, "expected a list in square brackets");
    ListItems(*json_, /*flatten=*/of_enums);
    return items_.size();
  }

  JsonSource Item(int index) const { return JsonSource(*items_[index]); }

 private:
  static bool Spells(std::string_view key, std::string_view name) {
    std::string camel_case(name);
    for (size_t i = camel_case.find('_'); i != std::string::npos; i = camel_case.find('_')) {
      camel_case.replace(i, 2, 1, absl::ascii_toupper(camel_case[i + 1]));
    }
    return key == name || key == camel_case;
  }

  absl::Status CheckKeys(const std::string& path, WireNames names) const {
    if (!json_->is_object()) {
      return FieldError(path, "expected an object, as in {\"", std::string(names[0]), "\": ...}");
    }
    for (const auto& member : json_->get_ref<const Json::object_t&>()) {
      const std::string& key = member.first;
      if (std::ranges::any_of(names, [&](auto name) { return Spells(key, name); })) continue;
      return Misspelt(
          absl::StrCat(path, path.empty() ? "" : ".", key.substr(0, kMaxJointNameBytes)),
          "no such field", key, names);
    }
    return absl::OkStatus();
  }

  void ListItems(const Json& list, bool flatten) {
    for (const Json& item : list) {
      if (flatten && (item.is_array() || item.is_null())) {
        ListItems(item, flatten);
      } else {
        items_.push_back(&item);
      }
    }
  }

  std::string Text() const { return json_->is_string() ? json_->get<std::string>() : ""; }

  std::optional<double> Number() const {
    if (json_->is_number()) return json_->get<double>();
    double number = 0;
    return absl::SimpleAtod(Text(), &number) ? std::optional(number) : std::nullopt;
  }

  const Json* json_;
  bool is_vector_ = false;
  std::vector<const Json*> items_;
};

// Prints the fields that it is shown, but for those that are absent or have their default.
struct JsonPrinter {
  template <typename Value>
  void operator()(const char* name, const std::optional<Value>& value, auto... /*kind*/) {
    if (value) lines.push_back(absl::StrCat("\"", name, "\": ", Print(*value)));
  }

  void operator()(const char* name, const auto& value, auto... /*most_or_kind*/) {
    const std::string text = Print(value);
    if (text == "0" || text == "false" || text == "\"\"" || text == "[]") return;
    lines.push_back(absl::StrCat("\"", name, "\": ", text));
  }

  std::string Enclose(const char* opening, const char* closing) const {
    if (lines.empty()) return absl::StrCat(opening, closing);
    const std::string body = absl::StrReplaceAll(absl::StrJoin(lines, ",\n"), {{"\n", "\n "}});
    return absl::StrCat(opening, "\n ", body, "\n", closing);
  }

  static std::string Print(float value) {
    if (std::isnan(value)) return R"("NaN")";
    if (std::isinf(value)) return value > 0 ? R"("Infinity")" : R"("-Infinity")";
    const std::string brief = absl::StrFormat("%.6g", value);
    double again = 0;
    const bool exact = absl::SimpleAtod(brief, &again) && static_cast<float>(again) == value;
    return exact ? brief : absl::StrFormat("%.9g", value);
  }

  template <typename Item>
  static std::string Print(const std::vector<Item>& items) {
    JsonPrinter list;
    for (const Item& item : items) list.lines.push_back(Print(item));
    return list.Enclose("[", "]");
  }

  template <typename Value>
  static std::string Print(const Value& value) {
    if constexpr (std::is_enum_v<Value>) {
      const size_t number = static_cast<size_t>(value) + 1;
      const WireNames names = EnumNames(value);
      return number < names.size() ? Print(std::string(names[number])) : absl::StrCat(number);
    } else if constexpr (std::is_integral_v<Value> || std::is_same_v<Value, std::string>) {
      return Json(value).dump(-1, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace);
    } else {
      JsonPrinter object;
      if (std::is_same_v<Value, RigSpec>) object("version", kRigSpecVersion);
      ForEachField(value, object);
      return object.Enclose("{", "}");
    }
  }

  std::vector<std::string> lines;
};

}  // namespace

absl::StatusOr<RigSpec> ReadSpecJson(std::string_view text) {
  if (text.size() > kMaxSpecJsonBytes) {
    return absl::InvalidArgumentError(
        absl::StrCat("a rig spec may have at most ", kMaxSpecJsonBytes, " bytes"));
  }
  FOOTFALL_ASSIGN_OR_RETURN(text, DecodeText(text));
  Json document;
  JsonBuilder builder({text.data(), text.size()}, document);
  if (!Json::sax_parse(builder.strict.text, &builder)) return builder.status;
  if (!document.is_object()) {
    return absl::InvalidArgumentError(absl::StrCat("expected a JSON object, as in ", kSpecExample));
  }
  // First, since the fields of a newer version are not misspellings.
  for (const JsonSource& given : JsonSource(document).Members("version")) {
    int version = 0;
    FOOTFALL_RETURN_IF_ERROR(given.Get("version", version));
    FOOTFALL_RETURN_IF_ERROR(CheckVersion(version, kRigSpecVersion));
    FOOTFALL_RETURN_IF_ERROR(InRange<int>("version", version, 0, kRigSpecVersion));
  }
  return SpecReader<JsonSource>::ReadSpec(JsonSource(document), UnknownEnums::kRefuse);
}

std::string WriteSpecJson(const RigSpec& spec) { return JsonPrinter::Print(spec) + "\n"; }

}  // namespace footfall
