// footfall_ground_*
#include <algorithm>

#include "core/capi/assets.h"

namespace footfall::capi {
namespace {

absl::Status ReadHeightfield(const FootfallHeightfield& given, Heightfield& field) {
  FOOTFALL_RETURN_IF_ERROR(InRange("columns", given.columns, 0, kMaxHeightfieldSide));
  FOOTFALL_RETURN_IF_ERROR(InRange("rows", given.rows, 0, kMaxHeightfieldSide));
  field = {FromC(given.origin_m), given.cell_m, given.columns, given.rows};
  const int count = given.columns * given.rows;
  if (given.surfaces) field.surfaces.assign(given.surfaces, given.surfaces + count);
  return CopyArray("heights_m", given.heights_m, count, count, field.heights_m);
}

absl::Status ReadMesh(const FootfallMesh& given, TriangleMesh& mesh) {
  const int count = given.triangle_count;
  FOOTFALL_RETURN_IF_ERROR(
      ReadArray("indices", given.indices, count, kMaxGroundTriangles).status());
  mesh.origin_m = FromC(given.origin_m);
  mesh.triangles.resize(count);
  for (int i = 0; i < count; ++i) std::copy_n(given.indices + 3 * i, 3, mesh.triangles[i].begin());
  if (given.surfaces) mesh.surfaces.assign(given.surfaces, given.surfaces + count);
  return CopyArray("vertices_m", given.vertices_m, given.vertex_count, kMaxGroundVertices,
                   mesh.vertices_m);
}

absl::Status CheckProbe(const Probe& probe) {
  FOOTFALL_RETURN_IF_ERROR(AllWithin("origin_m", probe.origin_m, 2 * kMaxGroundOriginM));
  FOOTFALL_RETURN_IF_ERROR(CheckHasLength("direction", probe.direction));
  FOOTFALL_RETURN_IF_ERROR(InRange("length_m", probe.length_m, 0.0f, kMaxGroundOffsetM));
  return InRange("radius_m", probe.radius_m, 0.0f, kMaxGroundOffsetM);
}

absl::StatusOr<std::vector<GroundPart>> ReadParts(const FootfallGroundDef& def) {
  std::vector<GroundPart> parts;
  FOOTFALL_RETURN_IF_ERROR(
      ReadEach("heightfields", def.heightfields, def.heightfield_count, kMaxGroundParts,
               footfall_default_heightfield(), [&](const FootfallHeightfield& given) {
                 return ReadHeightfield(given, parts.emplace_back().emplace<Heightfield>());
               }));
  FOOTFALL_RETURN_IF_ERROR(ReadEach("meshes", def.meshes, def.mesh_count, kMaxGroundParts,
                                    footfall_default_mesh(), [&](const FootfallMesh& given) {
                                      return ReadMesh(given,
                                                      parts.emplace_back().emplace<TriangleMesh>());
                                    }));
  if (parts.empty()) return FieldError("def", "has neither a heightfield nor a mesh");
  return parts;
}

}  // namespace

extern "C" {

FootfallStatus footfall_ground_create(const FootfallGroundDef* def, FootfallGround* ground) {
  return Guard([&] {
    FOOTFALL_ASSIGN_OR_RETURN(const auto given,
                              ReadStruct("def", def, footfall_default_ground_def()));
    FOOTFALL_ASSIGN_OR_RETURN(const Convention convention, ReadConvention(given.convention));
    FOOTFALL_ASSIGN_OR_RETURN(std::vector<GroundPart> parts, ReadParts(given));
    FOOTFALL_ASSIGN_OR_RETURN(auto built, BuildGround(ToCore(convention, std::move(parts))));
    return Create("ground", std::make_unique<GroundObject>(std::move(built), convention), ground);
  });
}

FootfallStatus footfall_ground_cast(FootfallGround ground, const FootfallProbe* probe,
                                    FootfallSample* sample) {
  return With<GroundObject>(ground, [&](const GroundObject& object) {
    FOOTFALL_ASSIGN_OR_RETURN(const auto given,
                              ReadStruct("probe", probe, footfall_default_probe()));
    const Probe asked = ToCore(object.convention, FromC(given));
    FOOTFALL_RETURN_IF_ERROR(CheckProbe(asked));
    const Sample found = FromCore(object.convention, object.ground->Cast(asked));
    return WriteStruct("sample",
                       {.contact = static_cast<FootfallContact>(found.contact),
                        .creature = found.creature,
                        .probe = found.probe,
                        .point_m = ToC(found.point_m),
                        .normal = ToC(found.normal),
                        .surface = found.surface},
                       sample);
  });
}

FootfallStatus footfall_ground_destroy(FootfallGround ground) {
  return Destroy<GroundObject>(ground);
}

}  // extern "C"
}  // namespace footfall::capi
