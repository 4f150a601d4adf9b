// The fields below, in their order, inside an envelope. A number has 4 bytes. A list, a text or an
// optional is a count and then that many items. The spec is text, in JSON, so that it can gain
// fields. Any other change needs a new format, and a reader for this one.
#include <cstdint>
#include <cstring>
#include <optional>
#include <type_traits>
#include <utility>

#include "core/check_numbers.h"
#include "core/creature_file/creature_file.h"
#include "core/envelope.h"
#include "core/rig/spec/spec_fields.h"
#include "core/rig/spec/spec_json.h"
#include "core/utf8.h"

namespace footfall {
namespace {

constexpr Envelope kCreatureFile = {"FOOTCREA", "creature file", 1};
constexpr size_t kMaxDoubts = 256;
constexpr size_t kMaxDoubtBytes = 4096;

template <typename Value>
concept StoredNumber = std::is_arithmetic_v<Value> && sizeof(Value) == 4;

// `field` takes a name, the member, and the limit of each list or text on the way to its numbers.
void ForEachStored(MaybeConst<Vec3> auto& vector, auto& field) { ForEachField(vector, field); }

void ForEachStored(MaybeConst<Quat> auto& rotation, auto& field) {
  field("x", rotation.x());
  field("y", rotation.y());
  field("z", rotation.z());
  field("w", rotation.w());
}

void ForEachStored(MaybeConst<Joint> auto& joint, auto& field) {
  field("name", joint.name, kMaxJointNameBytes);
  field("parent", joint.parent);
  field("translation", joint.rest_local.translation);
  field("rotation", joint.rest_local.rotation);
  field("scale", joint.rest_local.scale);
  field("skin", joint.skin_local, kMaxSkinPointsPerJoint);
  field("skin_give", joint.skin_give, kMaxSkinPointsPerJoint);
}

void ForEachStored(MaybeConst<ClipTrack> auto& track, auto& field) {
  field("joint", track.joint, kMaxJointNameBytes);
  field("rotation_times_s", track.rotation_times_s, kMaxClipKeys);
  field("rotations", track.rotations, kMaxClipKeys);
  field("translation_times_s", track.translation_times_s, kMaxClipKeys);
  field("translations", track.translations, kMaxClipKeys);
}

void ForEachStored(MaybeConst<ClipMarker> auto& marker, auto& field) {
  field("name", marker.name, kMaxJointNameBytes);
  field("time_s", marker.time_s);
}

void ForEachStored(MaybeConst<ClipSource> auto& clip, auto& field) {
  field("name", clip.name, kMaxJointNameBytes);
  field("duration_s", clip.duration_s);
  field("tracks", clip.tracks, kMaxJoints);
  field("markers", clip.markers, kMaxMarkers);
}

void ForEachStored(MaybeConst<CreatureSource> auto& source, auto& field) {
  field("joints", source.skeleton.joints, kMaxJoints);
  field("spec", source.spec);
  field("doubts", source.doubts, kMaxDoubts, kMaxDoubtBytes);
  field("clips", source.clips, kMaxCreatureClips);
}

class CreatureWriter {
 public:
  explicit CreatureWriter(std::string& bytes) : bytes_(bytes) {}

  void operator()(const char* /*name*/, const auto& value, auto... /*most*/) { Write(value); }

 private:
  template <typename Value>
  void Write(const Value& value) {
    if constexpr (StoredNumber<Value>) {
      bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else {
      ForEachStored(value, *this);
    }
  }

  template <typename Item>
  void Write(const std::vector<Item>& items) {
    Write(static_cast<uint32_t>(items.size()));
    for (const Item& item : items) Write(item);
  }

  void Write(const std::optional<float>& value) {
    Write(value ? std::vector{*value} : std::vector<float>());
  }

  void Write(const std::string& text) {
    Write(static_cast<uint32_t>(text.size()));
    bytes_ += text;
  }

  void Write(const RigSpec& spec) { Write(WriteSpecJson(spec)); }

  std::string& bytes_;
};

// It stops at the first fault. On the way out, each field and list puts itself before the message.
class CreatureReader {
 public:
  explicit CreatureReader(std::string_view bytes) : unread_(bytes) {}

  void operator()(const char* name, auto& value, auto... most) {
    if (!fault_.empty()) return;
    Read(value, most...);
    if (!fault_.empty()) fault_ = absl::StrCat(".", name, fault_);
  }

  absl::Status Finish() const {
    if (!fault_.empty()) return absl::InvalidArgumentError(fault_.substr(1));
    return unread_.empty() ? absl::OkStatus() : FieldError("clips", "more bytes follow them");
  }

 private:
  void Refuse(const auto&... problem) { fault_ = absl::StrCat(": ", problem...); }

  std::string_view Take(size_t count) {
    if (count > unread_.size()) Refuse("the file ends inside it");
    const std::string_view taken = unread_.substr(0, count);
    unread_.remove_prefix(taken.size());
    return taken;
  }

  size_t ReadCount(size_t most, const char* unit) {
    uint32_t count = 0;
    Read(count);
    if (count > most) Refuse(count, " ", unit, ", but the limit is ", most);
    return fault_.empty() ? count : 0;
  }

  template <typename Value>
  void Read(Value& value) {
    if constexpr (StoredNumber<Value>) {
      const std::string_view taken = Take(sizeof value);
      if (fault_.empty()) std::memcpy(&value, taken.data(), sizeof value);
    } else {
      ForEachStored(value, *this);
    }
  }

  // A list grows only as its items arrive, so that a false count takes no memory.
  template <typename Item>
  void Read(std::vector<Item>& items, size_t most, auto... most_of_each) {
    const size_t count = ReadCount(most, "entries");
    while (items.size() < count && fault_.empty()) {
      Read(items.emplace_back(), most_of_each...);
      if (!fault_.empty()) fault_ = absl::StrCat("[", items.size() - 1, "]", fault_);
    }
  }

  void Read(std::optional<float>& value) {
    if (ReadCount(1, "entries") == 1) Read(value.emplace());
  }

  void Read(std::string& text, size_t most) {
    text = Take(ReadCount(most, "bytes"));
    if (fault_.empty() && !IsUtf8(text)) Refuse("not UTF-8");
  }

  void Read(RigSpec& spec) {
    std::string json;
    Read(json, kMaxSpecJsonBytes);
    if (!fault_.empty()) return;
    absl::StatusOr<RigSpec> parsed = ReadSpecJson(json);
    if (!parsed.ok()) return Refuse(parsed.status().message());
    spec = *std::move(parsed);
  }

  std::string_view unread_;
  std::string fault_;
};

}  // namespace

std::string WriteCreatureFile(const CreatureSource& source) {
  std::string bytes = kCreatureFile.Begin();
  CreatureWriter writer(bytes);
  ForEachStored(source, writer);
  Envelope::Seal(bytes);
  return bytes;
}

absl::StatusOr<CreatureSource> ReadCreatureFile(std::string_view bytes) {
  FOOTFALL_RETURN_IF_ERROR(
      CheckLength(kCreatureFile.name, {bytes.data(), bytes.size()}, kMaxCreatureFileBytes));
  FOOTFALL_ASSIGN_OR_RETURN(const std::string_view contents, kCreatureFile.Open(bytes));
  CreatureSource source;
  CreatureReader reader(contents);
  ForEachStored(source, reader);
  FOOTFALL_RETURN_IF_ERROR(reader.Finish());
  return source;
}

}  // namespace footfall
