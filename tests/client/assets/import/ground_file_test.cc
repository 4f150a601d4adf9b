#include "client/assets/ground_file.h"

#include <gmock/gmock.h>

#include "client/assets/glb_writer.h"
#include "tests/support/scratch_folder.h"

namespace footfall {
namespace {

class GroundFile : public InScratchFolder {};

float UpwardAreaM2(const TriangleMesh& mesh) {
  float area = 0;
  for (const auto& [a, b, c] : mesh.triangles) {
    const std::vector<Vec3>& at = mesh.vertices_m;
    area += std::max(0.0f, (at[b] - at[a]).cross(at[c] - at[a]).y() / 2);
  }
  return area;
}

TEST_F(GroundFile, FarGroundKeepsItsMillimetres) {
  const TriangleMesh mesh =
      LoadGroundMesh(Save("far.obj", "v 500000.001 0 0\nv 500000 0 1\nv 500001 0 0\nf 1 2 3\n"))
          .value();
  EXPECT_NEAR(Moved(mesh.origin_m, mesh.vertices_m[0]).x(), 500000.001, 1e-5);
}

TEST_F(GroundFile, NotchedFloorKeepsItsNotch) {
  const TriangleMesh mesh =
      LoadGroundMesh(
          Save("ell.obj", "v 2 0 0\nv 0 0 0\nv 0 0 2\nv 1 0 2\nv 1 0 1\nv 2 0 1\nf 4 5 6 1 2 3\n"))
          .value();
  EXPECT_EQ(mesh.triangles.size(), 4);
  EXPECT_FLOAT_EQ(UpwardAreaM2(mesh), 3);
}

TEST_F(GroundFile, ObjMayBeSavedByAnyTool) {
  const std::string text =
      "\xEF\xBB\xBFv 0 0 0 1 1 1\r\n# floor\r\n\r\no floor\r\nv\t0 0 1e0\r\nV 1 0 0 # last\r\n"
      "vn 0 1 0\r\nf -3//1 2/1/1 3";
  EXPECT_FLOAT_EQ(UpwardAreaM2(LoadGroundMesh(Save("FLOOR.OBJ", text)).value()), 0.5f);
}

TEST_F(GroundFile, ModelServesAsGround) {
  const Model model = LoadModel("hexapod").value();
  size_t corners = 0;
  for (const Mesh& mesh : model.meshes) corners += mesh.indices.size();
  EXPECT_EQ(LoadGroundMesh(Save("rock.glb", *EncodeGlb(model))).value().triangles.size(),
            corners / 3);
}

TEST_F(GroundFile, FaultNamesTheFileAndLine) {
  const auto fault = [&](const std::string& name, const std::string& text) {
    return std::string(LoadGroundMesh(Save(name, text)).status().message());
  };
  using testing::HasSubstr;
  EXPECT_THAT(fault("a.obj", "v 0 0 0\nv 1 nan 0\n"), HasSubstr("a.obj: line 2: a vertex needs"));
  EXPECT_THAT(fault("b.obj", "v 0 0 0\nv 1 0"), HasSubstr("b.obj: line 2: a vertex needs"));
  EXPECT_THAT(fault("c.obj", "v 0 0 0\n\nf 1 1 2\n"), HasSubstr("c.obj: line 3: corner 3"));
  EXPECT_THAT(fault("d.obj", "v 0 0 0\n"), HasSubstr("d.obj: it has no faces"));
  EXPECT_THAT(fault("e.stl", "solid"), HasSubstr("e.stl: ground must be an .obj"));
}

}  // namespace
}  // namespace footfall
