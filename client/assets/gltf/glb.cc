#include "client/assets/gltf/glb.h"

#include <algorithm>
#include <cstring>
#include <limits>
#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "client/assets/gltf/extensions.h"

namespace footfall::gltf {
namespace {

constexpr std::string_view kGlbMagic = "glTF";
constexpr std::string_view kJsonChunk = "JSON";
constexpr std::string_view kBinaryChunk("BIN\0", 4);
constexpr uint32_t kGlbVersion = 2;

std::string_view TakeBytes(std::string_view& bytes, size_t count) {
  if (count > bytes.size()) Refuse({}, "the file is truncated: it ends within a GLB chunk");
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return taken;
}

uint32_t TakeWord(std::string_view& bytes) {
  uint32_t word = 0;
  std::memcpy(&word, TakeBytes(bytes, sizeof word).data(), sizeof word);
  return word;
}

std::string_view TakeChunk(std::string_view& bytes, std::string_view type) {
  const uint32_t size = TakeWord(bytes);
  const bool is_that_type = TakeBytes(bytes, type.size()) == type;
  const std::string_view contents = TakeBytes(bytes, size);
  return is_that_type ? contents : "";
}

void AppendWord(std::string& bytes, size_t value) {
  const auto word = static_cast<uint32_t>(value);
  bytes.append(reinterpret_cast<const char*>(&word), sizeof word);
}

size_t Aligned(size_t size, size_t unit) { return (size + unit - 1) / unit * unit; }

std::set<std::string> ExtensionsIn(Json& json) {
  std::set<std::string> used;
  ForEachObject(json, [&](Json& object) {
    for (const auto& extension : Member(object, "extensions").items()) used.insert(extension.key());
  });
  return used;
}

// Lays the views that are used end to end in one buffer. Gives their bytes, with padding.
std::vector<std::string> PlaceViews(Document& document, bool keep_all, size_t& size) {
  Json& json = document.json;
  std::vector<std::string> placed;
  Json views = Json::array();
  const size_t alignment = keep_all ? sizeof(double) : sizeof(float);
  const auto place = [&](size_t old) {
    std::string& bytes = placed.emplace_back(std::move(document.views[old]));
    const size_t length = std::max<size_t>(bytes.size(), 1);  // glTF allows no empty view.
    views.push_back(json["bufferViews"][old]);
    views.back().update({{"buffer", 0}, {"byteOffset", size}, {"byteLength", length}});
    bytes.resize(Aligned(length, alignment));
    size += bytes.size();
  };
  if (keep_all) {
    for (size_t view = 0; view < document.views.size(); ++view) place(view);
  } else {
    std::map<size_t, size_t> new_index;
    ForEachObject(json, [&](Json& object) {
      if (!object.contains("bufferView")) return;
      const size_t old = IndexIn(json, "bufferViews", object["bufferView"]);
      const auto [entry, fresh] = new_index.try_emplace(old, placed.size());
      object["bufferView"] = entry->second;
      if (fresh) place(old);
    });
  }
  json["bufferViews"] = std::move(views);
  if (size > 0) json["buffers"] = {{{"byteLength", size}}};
  return placed;
}

// glTF allows no empty list, and no extension that is not declared.
void DeclareWhatIsUsed(Json& json) {
  ForEachObject(json, [](Json& object) {
    if (Member(object, "extensions").empty()) object.erase("extensions");
  });
  const std::set<std::string> used = ExtensionsIn(json);
  json["extensionsUsed"] = used;
  std::erase_if(Items(json, "extensionsRequired"),
                [&](const Json& name) { return !used.contains(name); });
  std::erase_if(json.get_ref<Json::object_t&>(),
                [](const auto& member) { return member.second.empty(); });
}

}  // namespace

Chunks SplitGlb(std::string_view bytes) {
  if (!bytes.starts_with(kGlbMagic)) return {.json = bytes};
  bytes.remove_prefix(kGlbMagic.size());
  if (const uint32_t version = TakeWord(bytes); version != kGlbVersion) {
    Refuse({}, absl::StrCat("it is GLB version ", version, "; export it as glTF 2.0"));
  }
  TakeWord(bytes);  // The file's length. Each chunk has its own.
  Chunks chunks = {.json = TakeChunk(bytes, kJsonChunk)};
  if (!bytes.empty()) chunks.binary = TakeChunk(bytes, kBinaryChunk);
  return chunks;
}

std::string JoinGlb(Document document) {
  constexpr size_t kHeaderBytes = 12;
  constexpr size_t kChunkHeaderBytes = 8;
  size_t binary_size = 0;
  // An unknown extension may hold a view's number under any key.
  const bool keep_all = !std::ranges::all_of(ExtensionsIn(document.json), IsUnderstoodExtension);
  const std::vector<std::string> views = PlaceViews(document, keep_all, binary_size);
  DeclareWhatIsUsed(document.json);
  std::string text = document.json.dump(-1, ' ', false, Json::error_handler_t::replace);
  text.resize(Aligned(text.size(), sizeof(uint32_t)), ' ');
  const size_t size = kHeaderBytes + kChunkHeaderBytes + text.size() +
                      (binary_size > 0 ? kChunkHeaderBytes + binary_size : 0);
  if (size > std::numeric_limits<uint32_t>::max()) {
    Refuse({}, "a GLB holds at most 4 GiB; shorten the clip or lower its rate");
  }

  std::string glb(kGlbMagic);
  glb.reserve(size);
  AppendWord(glb, kGlbVersion);
  AppendWord(glb, size);
  AppendWord(glb, text.size());
  glb.append(kJsonChunk).append(text);
  if (binary_size == 0) return glb;
  AppendWord(glb, binary_size);
  glb.append(kBinaryChunk);
  for (const std::string& view : views) glb += view;
  return glb;
}

}  // namespace footfall::gltf
