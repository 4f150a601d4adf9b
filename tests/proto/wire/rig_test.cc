#include "proto/wire/rig.h"

#include "absl/strings/str_replace.h"
#include "proto/wire/spec_json.h"
#include "tests/proto/wire/round_trip.h"

namespace footfall {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

v1::Rig FullRig() {
  const std::string transform =
      "{translation {x: 1 y: 2 z: 3} rotation {x: 0.5 y: -0.5 z: 0.5 w: 0.5} scale {x: 2 y: 2 z: "
      "2}}";
  return FromText<v1::Rig>(absl::StrReplaceAll(R"(
    id: 18446744073709551615
    skeleton {
      joints {name: "foot" parent: 1 rest_local $T skin_local: [1, 2, 3, 4, 5, 6]
              skin_give: [0.25, 0.5]}
      joints {name: "hip" rest_local $T}
    }
    spec {
      version: 1 up {z: 1} forward {y: -1} body: "b" spine: ["s1", "s2"] neck: "n" head: "h"
      eyes: ["l", "r"] arms {joints: "a"} ears {joints: "e"} tails {joints: ["t1", "t2"]}
      legs {joints: ["hip", "foot"] toe: "t" detached_foot: "d" twist_joints: "w"
            foot_kind: FOOT_KIND_DIGITIGRADE knee_direction {x: 1}}
      omit: [BODY_PART_LEGS, BODY_PART_TAILS]
      gait {stride: 1.5 lift: 0 bob: 2 arm_swing: 3 toe_break_deg: 40}
      gaze {range_legs: 9 max_yaw_deg: 80 max_pitch_deg: 30}
    }
    doubts: "which way is forward"
    rest_pose $T rest_pose $T
    motion {rotates: true} motion {translates: true}
    soles {foot_joint: 1 toe_joint: 1 heel {z: -1} ball {z: 1} toe {z: 2} half_width: 0.25}
    height: 2 leg_length: 1)",
                                               {{"$T", transform}}));
}

v1::RigSpec SpecMessage(const absl::StatusOr<RigSpec>& spec) {
  EXPECT_THAT(spec, Succeeds());
  v1::RigSpec message;
  if (spec.ok()) ToProto(*spec, message);
  return message;
}

TEST(WireRig, EveryFieldSurvivesARoundTrip) {
  ASSERT_THAT(UnsetFields(FullRig()), IsEmpty());
  const absl::StatusOr<Rig> rig = FromProto(FullRig());
  ASSERT_THAT(rig, Succeeds());
  EXPECT_EQ(rig->skeleton.joints[1].parent, kNoJoint);
  EXPECT_EQ(rig->skeleton.joints[0].rest_local.rotation.y(), -0.5f);
  EXPECT_EQ(rig->spec.legs[0].foot_kind, FootKind::kDigitigrade);
  v1::Rig again;
  ToProto(*rig, again);
  EXPECT_THAT(again, EqualsProto(FullRig()));
}

TEST(WireRig, AbsentPartsOfATransformChangeNothing) {
  const auto skeleton = FromProto(FromText<v1::Skeleton>("joints {name: 'a'}"));
  ASSERT_THAT(skeleton, Succeeds());
  EXPECT_TRUE(skeleton->joints[0].rest_local.ToAffine().isApprox(Affine::Identity()));
}

TEST(WireRig, FaultsNameTheirField) {
  EXPECT_THAT(FromProto(FromText<v1::Skeleton>("joints {} joints {skin_local: [1, 2]}")),
              IsInvalid("joints[1].skin_local: 2 numbers"));
  EXPECT_THAT(FromProto(FromText<v1::RigSpec>("legs {} legs {foot_kind: 9}")),
              IsInvalid("legs[1].foot_kind: unknown value 9"));
  EXPECT_THAT(FromProto(FromText<v1::RigSpec>("omit: [1, 0]")), IsInvalid("omit[1]: not set"));
  EXPECT_THAT(FromProto(FromText<v1::RigSpec>("version: 2")), IsInvalid("version: 2 is newer"));

  v1::Skeleton huge;
  for (int i = 0; i <= kMaxJoints; ++i) huge.add_joints();
  EXPECT_THAT(FromProto(huge), IsInvalid("joints: 513 entries, but the limit is 512"));

  v1::Rig stray_sole = FullRig();
  stray_sole.mutable_soles(0)->set_foot_joint(2);
  EXPECT_THAT(FromProto(stray_sole), IsInvalid("soles"));
}

TEST(SpecJson, RoundTripsWithTheProtosNames) {
  const std::string json = SpecToJson(*FromProto(FullRig().spec()));
  EXPECT_THAT(json, HasSubstr(R"("twist_joints")"));
  EXPECT_THAT(json, HasSubstr(R"("version": 1)"));
  EXPECT_THAT(SpecMessage(SpecFromJson(json)), EqualsProto(FullRig().spec()));
}

TEST(SpecJson, ByteOrderMarkAndCrlfChangeNothing) {
  const std::string json = SpecToJson(*FromProto(FullRig().spec()));
  const std::string saved = "\xEF\xBB\xBF" + absl::StrReplaceAll(json, {{"\n", "\r\n"}});
  EXPECT_THAT(SpecMessage(SpecFromJson(saved)), EqualsProto(FullRig().spec()));
}

TEST(SpecJson, DirectionMayBeAList) {
  const RigSpec spec =
      SpecFromJson(R"({"up": [0, 0.1, -1], "legs": [{"knee_direction": [1, 0, 0]}]})").value();
  EXPECT_EQ(spec.up, Vec3(0, 0.1f, -1));
  EXPECT_EQ(spec.legs.at(0).knee_direction, Vec3(1, 0, 0));
  EXPECT_THAT(SpecFromJson(R"({"up": [0, "high", 0]})"), IsInvalid("up.y"));
  EXPECT_THAT(SpecFromJson(R"({"up": [0, 1e999, 0]})"), testing::Not(Succeeds()));
}

TEST(SpecJson, MisspellingIsNamedWithItsNearestMatch) {
  EXPECT_THAT(SpecFromJson(R"({"haed": "h"})"),
              IsInvalid(R"(haed: no such field; did you mean "head"?)"));
  EXPECT_THAT(SpecFromJson(R"({"legs": [{}, {"joint": []}]})"),
              IsInvalid(R"(legs[1].joint: no such field; did you mean "joints"?)"));
  EXPECT_THAT(SpecFromJson(R"({"legs": [{"foot_kind": "FOOT_KIND_PIONT"}]})"),
              IsInvalid(R"(legs[0].foot_kind: no value "FOOT_KIND_PIONT"; did you mean )"
                        R"("FOOT_KIND_POINT"?)"));
}

TEST(SpecJson, WrongShapeSaysWhatWasExpected) {
  EXPECT_THAT(SpecFromJson(R"({"up": [0, 1]})"), IsInvalid("up: expected an object"));
  EXPECT_THAT(SpecFromJson(R"({"eyes": "l"})"), IsInvalid("eyes: expected a list"));
  EXPECT_THAT(SpecFromJson(R"({"head": 3})"), IsInvalid("head: expected a name"));
  EXPECT_THAT(SpecFromJson(R"({"gait": {"lift": "high"}})"), IsInvalid("gait.lift"));
  EXPECT_THAT(SpecFromJson("[]"), IsInvalid("JSON object"));
}

TEST(SpecJson, BrokenNewerAndOversizedTextIsRefused) {
  EXPECT_THAT(SpecFromJson(""), IsInvalid("not JSON"));
  EXPECT_THAT(SpecFromJson(R"({"head": "h")"), IsInvalid("not JSON"));
  EXPECT_THAT(SpecFromJson("{\n\"head\": \"h\"\n\"body\": \"b\"}"), IsInvalid("at line 3"));
  EXPECT_THAT(SpecFromJson(R"({"head": "a", "head": "b"})"), IsInvalid("'head' is already set"));
  EXPECT_THAT(SpecFromJson(std::string(100'000, '[')), IsInvalid("not JSON"));
  EXPECT_THAT(SpecFromJson(R"({"version": 2, "wings": []})"), IsInvalid("version: 2 is newer"));
  EXPECT_THAT(SpecFromJson(std::string(kMaxSpecJsonBytes + 1, ' ')), IsInvalid("at most"));
}

}  // namespace
}  // namespace footfall
