#include "client/assets/skin_points.h"

namespace footfall {

void MeasureSkin(Model& model) {
  SkinMeter meter(model.skeleton);
  for (const Mesh& mesh : model.meshes) {
    if (!mesh.is_scenery) meter.Add(mesh);
  }
  meter.Finish();
}

}  // namespace footfall
