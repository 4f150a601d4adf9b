#include "client/assets/gltf/compression.h"

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

#include <array>
#include <cstring>
#include <memory>

namespace footfall::gltf {
namespace {

// The library asserts what the extension demands of a stride and a count.
bool UnpackMeshopt(const std::string& mode, std::string_view packed, size_t count, size_t stride,
                   char* out) {
  const auto* in = reinterpret_cast<const unsigned char*>(packed.data());
  if (mode == "ATTRIBUTES" && stride % 4 == 0 && stride > 0 && stride <= 256) {
    return meshopt_decodeVertexBuffer(out, count, stride, in, packed.size()) == 0;
  }
  if (stride != 2 && stride != 4) return false;
  if (mode == "TRIANGLES" && count % 3 == 0) {
    return meshopt_decodeIndexBuffer(out, count, stride, in, packed.size()) == 0;
  }
  return mode == "INDICES" &&
         meshopt_decodeIndexSequence(out, count, stride, in, packed.size()) == 0;
}

bool UndoMeshoptFilter(const std::string& filter, size_t count, size_t stride, char* data) {
  if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
    meshopt_decodeFilterOct(data, count, stride);
  } else if (filter == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(data, count, stride);
  } else if (filter == "EXPONENTIAL" && stride % 4 == 0) {
    meshopt_decodeFilterExp(data, count, stride);
  } else {
    return filter == "NONE";
  }
  return true;
}

void StoreDracoAttribute(Document& document, const draco::Mesh& mesh, const Json& id,
                         Json& accessor) {
  const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(Whole(id));
  if (attribute == nullptr) Refuse(id, "the Draco mesh has no such attribute");
  const size_t width = WidthOf(accessor);
  VisitComponent(accessor, [&]<typename Stored>(Stored) {
    const size_t stride = (width * sizeof(Stored) + 3) / 4 * 4;
    document.budget.Charge(id, stride * mesh.num_points());
    std::string bytes(stride * mesh.num_points(), '\0');
    std::array<Stored, 16> element = {};
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
      if (!attribute->ConvertValue(attribute->mapped_index(point), width, element.data())) {
        Refuse(id, "a Draco value does not fit its accessor's type");
      }
      std::memcpy(&bytes[stride * point.value()], element.data(), stride);
    }
    accessor["bufferView"] = AddView(document, std::move(bytes), Use::kVertices);
    document.json["bufferViews"].back()["byteStride"] = stride;
  });
  accessor["count"] = mesh.num_points();
  accessor.erase("byteOffset");
}

void DecodeDracoPrimitive(Document& document, const Json& extension, Json& primitive) {
  Json& json = document.json;
  const std::string& packed =
      document.views[IndexIn(json, "bufferViews", extension.at("bufferView"))];
  draco::DecoderBuffer buffer;
  buffer.Init(packed.data(), packed.size());
  const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) Refuse(extension, "Draco: " + decoded.status().error_msg_string());
  const draco::Mesh& mesh = *decoded.value();

  for (const auto& [name, id] : extension.at("attributes").items()) {
    const size_t accessor = IndexIn(json, "accessors", primitive.at("attributes").at(name));
    StoreDracoAttribute(document, mesh, id, json["accessors"][accessor]);
  }
  document.budget.Charge(extension, sizeof(draco::Mesh::Face) * mesh.num_faces());
  std::vector<uint32_t> indices;
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex& corner : mesh.face(face)) indices.push_back(corner.value());
  }
  Json accessor = StoreValues<uint32_t>(document, indices, 1, Use::kIndices);
  if (!primitive.contains("indices")) primitive["indices"] = Append(json, "accessors", {});
  json["accessors"][IndexIn(json, "accessors", primitive["indices"])] = std::move(accessor);
  primitive.erase("mode");
}

}  // namespace

std::string DecodeMeshopt(const Json& extension, std::string_view packed, Budget& budget) {
  const size_t count = Whole(extension.at("count"));
  const size_t stride = Whole(extension.at("byteStride"));
  budget.Charge(extension, count * stride);
  std::string bytes(count * stride, '\0');
  if (!UnpackMeshopt(extension.at("mode"), packed, count, stride, bytes.data()) ||
      !UndoMeshoptFilter(extension.value("filter", "NONE"), count, stride, bytes.data())) {
    Refuse(extension, "its data does not decode with that mode, filter, count and stride");
  }
  return bytes;
}

void DecodeDraco(Document& document) {
  for (Json& mesh : Items(document.json, "meshes")) {
    for (Json& primitive : Items(mesh, "primitives")) {
      const Json& extension = Member(Member(primitive, "extensions"), kDraco);
      if (extension.is_null()) continue;
      DecodeDracoPrimitive(document, extension, primitive);
      primitive["extensions"].erase(kDraco);
    }
  }
}

}  // namespace footfall::gltf
