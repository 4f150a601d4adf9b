#include "client/assets/gltf/document.h"

#include <algorithm>
#include <cstring>
#include <limits>
#include <type_traits>
#include <utility>

#include "absl/strings/str_cat.h"

namespace footfall::gltf {
namespace {

// Small matrices are left out: only an application's own attributes have them.
constexpr std::pair<const char*, size_t> kElementWidths[] = {
    {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};

// Converts `values.size()` components, from the view and offset that `source` names.
template <typename Stored, typename T>
void ReadComponents(const Document& document, const Json& source, size_t width, bool normalized,
                    std::span<T> values) {
  const Json& view = source.at("bufferView");
  const std::string& bytes = document.views[IndexIn(document.json, "bufferViews", view)];
  const size_t element = width * sizeof(Stored);
  const size_t stride =
      std::max(element, WholeOr(ItemAt(document.json, "bufferViews", view), "byteStride", 0));
  const size_t offset = WholeOr(source, "byteOffset", 0);
  const size_t count = values.size() / width;
  if (count > 0 && offset + (count - 1) * stride + element > bytes.size()) {
    Refuse(source, "it runs past the end of its buffer view");
  }
  for (size_t i = 0; i < count; ++i) {
    for (size_t c = 0; c < width; ++c) {
      Stored stored;
      std::memcpy(&stored, &bytes[offset + i * stride + c * sizeof stored], sizeof stored);
      T& value = values[i * width + c];
      if constexpr (std::is_floating_point_v<T>) {
        constexpr auto kOne = static_cast<T>(std::numeric_limits<Stored>::max());
        value = static_cast<T>(stored);
        if (normalized && std::is_integral_v<Stored>) value = std::max<T>(value / kOne, -1);
      } else if constexpr (std::is_unsigned_v<Stored>) {
        value = stored;
      } else {
        Refuse(source, "indices must be unsigned integers");
      }
    }
  }
}

// `format` has the component type, and `source` the view.
template <typename T>
void ReadElements(const Document& document, const Json& format, const Json& source, size_t width,
                  std::span<T> values) {
  VisitComponent(format, [&]<typename Stored>(Stored) {
    ReadComponents<Stored>(document, source, width, format.value("normalized", false), values);
  });
}

}  // namespace

void Budget::Charge(const Json& place, size_t bytes) {
  if (bytes > limit_ - spent_) {
    Refuse(place, absl::StrCat("the file unpacks to more than its limit of ", limit_, " bytes"));
  }
  spent_ += bytes;
}

size_t WidthOf(const Json& accessor) {
  for (const auto& [type, width] : kElementWidths) {
    if (accessor.at("type") == type) return width;
  }
  Refuse(accessor.at("type"), "it must be SCALAR, VEC2, VEC3, VEC4 or MAT4");
}

template <typename T>
std::vector<T> ReadAccessor(Document& document, const Json& index, size_t width) {
  const Json& accessor = ItemAt(document.json, "accessors", index);
  if (WidthOf(accessor) != width) {
    Refuse(index, absl::StrCat("its accessor must have ", width, " components"));
  }
  const size_t count = Whole(accessor.at("count"));
  document.budget.Charge(accessor, count * width * sizeof(T));
  std::vector<T> values(count * width);
  if (accessor.contains("bufferView")) ReadElements<T>(document, accessor, accessor, width, values);
  if (!accessor.contains("sparse")) return values;

  const Json& sparse = accessor.at("sparse");
  if (Whole(sparse.at("count")) > count) Refuse(sparse, "it has more elements than its accessor");
  std::vector<uint32_t> places(Whole(sparse.at("count")));
  std::vector<T> changes(places.size() * width);
  ReadElements<uint32_t>(document, sparse.at("indices"), sparse.at("indices"), 1, places);
  ReadElements<T>(document, accessor, sparse.at("values"), width, changes);
  for (size_t i = 0; i < places.size(); ++i) {
    if (places[i] >= count) Refuse(sparse, "an index is past the accessor's last element");
    std::copy_n(&changes[i * width], width, &values[places[i] * width]);
  }
  return values;
}

Influences ReadInfluences(Document& document, const Json& attributes) {
  size_t sets = 0;
  while (attributes.contains(absl::StrCat("JOINTS_", sets))) ++sets;
  const size_t count =
      Whole(ItemAt(document.json, "accessors", attributes.at("POSITION")).at("count"));
  Influences all{.per_vertex = 4 * sets};
  document.budget.Charge(attributes, count * all.per_vertex * (sizeof(uint32_t) + sizeof(float)));
  all.slots.resize(count * all.per_vertex);
  all.weights.resize(count * all.per_vertex);
  for (size_t set = 0; set < sets; ++set) {
    const auto gather = [&]<typename T>(const char* name, std::vector<T>& values) {
      const Json& index = attributes.at(absl::StrCat(name, set));
      const std::vector<T> own = ReadAccessor<T>(document, index, 4);
      if (own.size() != 4 * count) Refuse(index, "it must have as many elements as POSITION");
      for (size_t v = 0; v < count; ++v) {
        std::copy_n(&own[4 * v], 4, &values[v * all.per_vertex + 4 * set]);
      }
    };
    gather("JOINTS_", all.slots);
    gather("WEIGHTS_", all.weights);
  }
  return all;
}

size_t AddView(Document& document, std::string bytes, Use use) {
  document.views.push_back(std::move(bytes));
  Json view = Json::object();
  if (use != Use::kOther) view["target"] = use;
  return Append(document.json, "bufferViews", std::move(view));
}

template <typename T>
Json StoreValues(Document& document, std::span<const T> values, size_t width, Use use) {
  constexpr Component kInteger = sizeof(T) == 2 ? kUnsignedShort : kUnsignedInt;
  std::string bytes(reinterpret_cast<const char*>(values.data()), values.size_bytes());
  const auto* element =
      std::ranges::find(kElementWidths, width, [](const auto& entry) { return entry.second; });
  const size_t count = values.size() / width;
  Json accessor = {{"bufferView", AddView(document, std::move(bytes), use)},
                   {"componentType", std::is_floating_point_v<T> ? kFloat : kInteger},
                   {"count", count},
                   {"type", element->first}};
  if constexpr (std::is_floating_point_v<T>) {
    if (count == 0 || (width != 1 && width != 3)) return accessor;
    const Eigen::Map<const Eigen::MatrixXf> elements(values.data(), width, count);
    accessor["min"] = ListOf(elements.rowwise().minCoeff().eval());
    accessor["max"] = ListOf(elements.rowwise().maxCoeff().eval());
  }
  return accessor;
}

size_t AddInverseBinds(Document& document, std::span<const Mesh::Binding> bindings) {
  std::vector<float> matrices;
  for (const Mesh::Binding& binding : bindings) {
    const Eigen::Affine3f matrix(binding.inverse_bind);
    matrices.insert(matrices.end(), matrix.data(), matrix.data() + 16);
  }
  return AddAccessor(document, matrices, 16);
}

template std::vector<float> ReadAccessor(Document&, const Json&, size_t);
template std::vector<uint32_t> ReadAccessor(Document&, const Json&, size_t);
template Json StoreValues(Document&, std::span<const float>, size_t, Use);
template Json StoreValues(Document&, std::span<const uint16_t>, size_t, Use);
template Json StoreValues(Document&, std::span<const uint32_t>, size_t, Use);

}  // namespace footfall::gltf
