#include "client/assets/export/document.h"

#include <algorithm>
#include <cstring>
#include <nlohmann/json.hpp>

namespace footfall::gltf {
namespace {

size_t ComponentsOf(Element element) {
  return tinygltf::GetNumComponentsInType(static_cast<uint32_t>(element));
}

template <typename T>
int AddComponents(Document& document, std::span<const T> values, int component_type,
                  Element element, Use use) {
  tinygltf::Accessor accessor;
  accessor.bufferView = AddView(document, std::as_bytes(values), use);
  accessor.componentType = component_type;
  accessor.type = static_cast<int>(element);
  accessor.count = values.size() / ComponentsOf(element);
  return Append(document.accessors, std::move(accessor));
}

}  // namespace

int AddView(Document& document, std::span<const std::byte> bytes, Use use) {
  document.buffers.resize(1);
  std::vector<unsigned char>& data = document.buffers[0].data;
  tinygltf::BufferView view;
  view.buffer = 0;
  view.byteOffset = (data.size() + 3) / 4 * 4;
  view.byteLength = bytes.size();
  view.target = static_cast<int>(use);
  data.resize(view.byteOffset + bytes.size());
  std::memcpy(data.data() + view.byteOffset, bytes.data(), bytes.size());
  return Append(document.bufferViews, std::move(view));
}

int AddAccessor(Document& document, std::span<const float> values, Element element, Use use) {
  return AddComponents(document, values, TINYGLTF_COMPONENT_TYPE_FLOAT, element, use);
}

int AddAccessor(Document& document, std::span<const uint16_t> values, Element element, Use use) {
  return AddComponents(document, values, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT, element, use);
}

int AddAccessor(Document& document, std::span<const uint32_t> values, Element element, Use use) {
  return AddComponents(document, values, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT, element, use);
}

int AddBoundedAccessor(Document& document, std::span<const float> values, Element element,
                       Use use) {
  const int index = AddAccessor(document, values, element, use);
  const size_t width = ComponentsOf(element);
  const std::span<const float> first = values.first(width);
  std::vector<double>& least = document.accessors[index].minValues;
  std::vector<double>& greatest = document.accessors[index].maxValues;
  least.assign(first.begin(), first.end());
  greatest = least;
  for (size_t i = 0; i < values.size(); ++i) {
    least[i % width] = std::min<double>(least[i % width], values[i]);
    greatest[i % width] = std::max<double>(greatest[i % width], values[i]);
  }
  return index;
}

std::string ValidUtf8(const std::string& name) {
  using Json = nlohmann::json;
  return Json::parse(Json(name).dump(-1, ' ', false, Json::error_handler_t::replace));
}

}  // namespace footfall::gltf
