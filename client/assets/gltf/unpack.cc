#include "client/assets/gltf/unpack.h"

#include <civetweb.h>

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "client/assets/gltf/compression.h"
#include "client/assets/gltf/extensions.h"
#include "client/assets/gltf/glb.h"
#include "client/assets/model_file.h"

namespace footfall::gltf {
namespace {

// One white pixel. It holds the place of an image that is left out, so that no index changes.
constexpr char kBlankPngBase64[] =
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGP4DwABAQEAsTj2FAAAAABJRU5ErkJggg==";

bool IsDeeperThan(const Json& json, int depth) {
  if (!json.is_structured()) return false;
  return depth == 0 || std::any_of(json.begin(), json.end(), [&](const Json& child) {
           return IsDeeperThan(child, depth - 1);
         });
}

Json ParseJson(std::string_view text) {
  const size_t values =
      std::ranges::count_if(text, [](char c) { return c == ',' || c == '[' || c == '{'; });
  if (values > kMaxJsonValues) {
    Refuse({}, absl::StrFormat("its JSON has %d values; the limit is %d", values, kMaxJsonValues));
  }
  Json json;
  try {
    json = Json::parse(text);
  } catch (const Json::parse_error& fault) {
    Refuse({},
           absl::StrFormat("the file is truncated, or is no glTF: %s", ToStatus(fault).message()));
  }
  if (IsDeeperThan(json, kMaxJsonDepth)) {
    Refuse({}, absl::StrFormat("its JSON is nested over %d deep", kMaxJsonDepth));
  }
  return json;
}

void CheckRequirements(const Json& json) {
  const Json& version = Member(Member(json, "asset"), "version");
  if (!version.is_string() || !version.get<std::string>().starts_with("2")) {
    Refuse({}, absl::StrFormat("its glTF version is %s; export it as glTF 2.0", version.dump()));
  }
  for (const Json& required : Member(json, "extensionsRequired")) {
    const auto name = required.get<std::string>();
    if (!IsUnderstoodExtension(name)) {
      Refuse({}, "it requires the extension " + name +
                     ", which Footfall does not read; export it "
                     "without that");
    }
  }
}

// 0 if none has one.
size_t FirstSceneWithSkin(const Json& json) {
  const Json& scenes = Member(json, "scenes");
  std::vector<bool> seen(Member(json, "nodes").size());
  for (size_t scene = 0; scene < scenes.size(); ++scene) {
    std::vector<const Json*> lists = {&Member(scenes.at(scene), "nodes")};
    for (size_t i = 0; i < lists.size(); ++i) {
      for (const Json& index : *lists[i]) {
        const Json& node = ItemAt(json, "nodes", index);
        if (node.contains("skin")) return scene;
        if (!seen[Whole(index)]) lists.push_back(&Member(node, "children"));
        seen[Whole(index)] = true;
      }
    }
  }
  return 0;
}

// A file need not say which scene to show, or have one.
void SettleScene(Json& json) {
  if (!json.contains("scene")) json["scene"] = FirstSceneWithSkin(json);
  if (!Member(json, "scenes").empty()) return;
  std::vector<bool> is_child(Member(json, "nodes").size());
  for (const Json& node : Member(json, "nodes")) {
    for (const Json& child : Member(node, "children"))
      is_child[IndexIn(json, "nodes", child)] = true;
  }
  Json scene = Json::object();
  for (size_t i = 0; i < is_child.size(); ++i) {
    if (!is_child[i]) Append(scene, "nodes", i);
  }
  json["scenes"] = Json::array({scene});
}

// A pointer to what a plain channel can animate becomes that channel's target.
void ResolvePointer(Json& target) {
  const Json& pointer = Member(Member(Member(target, "extensions"), kAnimationPointer), "pointer");
  if (!pointer.is_string()) return;
  const std::vector<std::string> steps = absl::StrSplit(pointer.get<std::string>(), '/');
  uint32_t node = 0;
  if (steps.size() != 4 || steps[1] != "nodes" || !absl::SimpleAtoi(steps[2], &node)) return;
  const std::string& path = steps[3];
  if (path != "translation" && path != "rotation" && path != "scale" && path != "weights") return;
  target["node"] = node;
  target["path"] = path;
  target["extensions"].erase(kAnimationPointer);
}

std::string PercentDecoded(const std::string& uri) {
  std::string decoded(uri.size() + 1, '\0');
  decoded.resize(mg_url_decode(uri.data(), uri.size(), decoded.data(), decoded.size(),
                               /*is_form_url_encoded=*/0));
  return decoded;
}

class Unpacker {
 public:
  Unpacker(std::string_view bytes, const std::filesystem::path& path,
           std::vector<std::string>& warnings)
      : chunks_(SplitGlb(bytes)), path_(path), warnings_(warnings) {
    document_.json = ParseJson(chunks_.json);
    document_.budget.AddFile(bytes.size());
  }

  Document Run() && {
    Json& json = document_.json;
    CheckRequirements(json);
    SettleScene(json);
    for (Json& animation : Items(json, "animations")) {
      for (Json& channel : Items(animation, "channels")) ResolvePointer(channel.at("target"));
    }
    for (Json& view : Items(json, "bufferViews")) document_.views.push_back(ReadView(view));
    json.erase("buffers");
    buffers_.clear();
    DecodeDraco(document_);
    std::set<size_t> lost;
    for (size_t i = 0; i < Items(json, "images").size(); ++i) {
      if (!EmbedImage(json["images"][i], i)) lost.insert(i);
    }
    ForgetImages(lost);
    return std::move(document_);
  }

 private:
  absl::StatusOr<std::string> Load(const Json& uri) {
    const auto& text = uri.get_ref<const std::string&>();
    if (text.starts_with("data:")) {
      std::string bytes;
      if (absl::Base64Unescape(text.substr(text.find(',') + 1), &bytes)) return bytes;
      Refuse(uri, "its data is not Base64");
    }
    absl::StatusOr<std::string> bytes = ReadBesideModel(path_, PercentDecoded(text), warnings_);
    if (!bytes.ok()) return InFile(text, bytes.status());
    document_.budget.AddFile(bytes->size());
    document_.budget.Charge(uri, bytes->size());
    return bytes;
  }

  // A buffer is loaded when a view needs it, since meshopt's fallback has no bytes.
  std::string_view BytesOf(const Json& range) {
    const Json& buffer = ItemAt(document_.json, "buffers", range.at("buffer"));
    std::string_view bytes = chunks_.binary;
    if (buffer.contains("uri")) {
      const auto [entry, fresh] = buffers_.try_emplace(&buffer);
      if (fresh) entry->second = Load(buffer["uri"]);
      if (!entry->second.ok()) Refuse(buffer, std::string(entry->second.status().message()));
      bytes = *entry->second;
    }
    const size_t offset = WholeOr(range, "byteOffset", 0);
    const size_t size = Whole(range.at("byteLength"));
    if (offset + size > bytes.size()) Refuse(range, "its buffer is truncated, and ends before it");
    return bytes.substr(offset, size);
  }

  std::string ReadView(Json& view) {
    const Json& meshopt = Member(Member(view, "extensions"), kMeshopt);
    if (meshopt.is_null()) {
      document_.budget.Charge(view, BytesOf(view).size());
      return std::string(BytesOf(view));
    }
    std::string bytes = DecodeMeshopt(meshopt, BytesOf(meshopt), document_.budget);
    view["extensions"].erase(kMeshopt);
    return bytes;
  }

  // False if it is left out.
  bool EmbedImage(Json& image, size_t index) {
    std::string name = image.value("name", absl::StrFormat("images[%d]", index));
    const char* fault = nullptr;
    if (image.contains("uri")) {
      if (const std::string uri = image["uri"]; !uri.starts_with("data:")) name = uri;
      absl::StatusOr<std::string> bytes = Load(image["uri"]);
      if (!bytes.ok()) fault = "is neither in the model nor beside it";
      image["bufferView"] = AddView(document_, std::move(bytes).value_or(""));
      image.erase("uri");
    }
    const size_t view = IndexIn(document_.json, "bufferViews", image.at("bufferView"));
    const std::string type = ImageTypeOf(document_.views[view]);
    image["mimeType"] = type.empty() ? "image/png" : type;
    if (!type.empty()) return true;
    warnings_.push_back(absl::StrFormat("texture \"%s\" %s, and is left out", name,
                                        fault != nullptr ? fault : "is not PNG, JPEG or WebP"));
    std::string blank;
    absl::Base64Unescape(kBlankPngBase64, &blank);
    image["bufferView"] = AddView(document_, std::move(blank));
    return false;
  }

  // A texture's extensions offer other images. Materials let go of a texture that has none left.
  void ForgetImages(const std::set<size_t>& lost) {
    if (lost.empty()) return;
    const auto has_image = [&](const Json& user) {
      return user.contains("source") && !lost.contains(Whole(user["source"]));
    };
    std::vector<bool> is_blank;
    for (Json& texture : Items(document_.json, "textures")) {
      Json usable = Json::object();
      for (const auto& [name, extension] : Member(texture, "extensions").items()) {
        if (has_image(extension)) usable[name] = extension;
      }
      is_blank.push_back(usable.empty() && !has_image(texture));
      if (is_blank.back()) texture["source"] = *lost.begin();
      texture["extensions"] = std::move(usable);
    }
    for (Json& material : Items(document_.json, "materials")) {
      ForEachObject(material, [&](Json& object) {
        std::erase_if(object.get_ref<Json::object_t&>(), [&](const auto& member) {
          return member.first.ends_with("Texture") && member.second.contains("index") &&
                 is_blank[IndexIn(document_.json, "textures", member.second["index"])];
        });
      });
    }
  }

  Chunks chunks_;
  const std::filesystem::path& path_;
  std::vector<std::string>& warnings_;
  Document document_;
  std::map<const Json*, absl::StatusOr<std::string>> buffers_;
};

}  // namespace

Document Unpack(std::string_view bytes, const std::filesystem::path& path,
                std::vector<std::string>& warnings) {
  return Unpacker(bytes, path, warnings).Run();
}

}  // namespace footfall::gltf
