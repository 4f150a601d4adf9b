// A wrong name is answered with the one that was most likely meant.
#include <gmock/gmock.h>

#include <string>
#include <string_view>
#include <vector>

#include "core/controls/check_controls.h"
#include "core/skeleton/skeleton.h"
#include "tests/scenario/creatures.h"

namespace footfall::scenario {
namespace {

TEST(BadInput, MistypedControlSuggestsTheOneMeant) {
  const std::shared_ptr<const Rig> rig = Biped().Build();
  for (const char* name :
       {" L_wrist_ik ", "l_WRIST_ik", "L_wrst_ik", "L_wirst_ik", "rig:L_wrist_ik"}) {
    EXPECT_THAT(std::string(CheckControls({.controls = {{.name = name}}}, *rig).message()),
                testing::EndsWith(R"(did you mean "L_wrist_ik"?)"));
  }
}

TEST(BadInput, NearestNameTakesTheFewestEdits) {
  using Names = std::vector<std::string_view>;
  EXPECT_EQ(NearestName("kitten", Names{"sitting", "kit", "bitter", "mitts"}), "bitter");
  EXPECT_EQ(NearestName("", Names{"spine", "hip", "head"}), "hip");
  EXPECT_EQ(NearestName("hip", {}), "");
  const std::string path(200, '/');
  EXPECT_EQ(NearestName(path + "fot_r", Names{path + "foot_l", path + "foot_r"}), path + "foot_r");
}

}  // namespace
}  // namespace footfall::scenario
