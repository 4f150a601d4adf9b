#include "proto/wire/rig.h"

#include "absl/strings/str_replace.h"
#include "core/convention/spec.h"
#include "core/rig/spec/rig_hash.h"
#include "core/rig/spec/spec_fields.h"
#include "core/rig/spec/spec_json.h"
#include "google/protobuf/util/json_util.h"
#include "proto/wire/fields.h"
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
            foot_kind: FOOT_KIND_DIGITIGRADE knee_direction {x: 1} stretchy: true step_weight: 2
            step_clip {joint: "t" keys {at: 1 turn_deg {x: 30}}}}
      omit: [BODY_PART_LEGS, BODY_PART_TAILS]
      gait {stride: 1.5 lift: 0 bob: 2 arm_swing: 3 toe_break_deg: 40 preset: GAIT_PRESET_PROUD
            table {kind: GAIT_KIND_CANTER from_froude: 2 duty: 0.5 fast_duty: 0.25 footfalls: [0, 0.5]}
            curves {sway: 0 hips: 1 shoulders: 2 back: 3 nod: 4 tail: 5 feet: 6 follow_through: 7}
            posture {height: 0.5 lean_deg: 1 neck_deg: 2 tail_deg: 3 elbow_deg: 4
                     turns {joint: "n" turn_deg {x: 5}}}
            weight: 1 idle: 0 variety: 2 root_smoothing: 3 seed: -4}
      gaze {range_legs: 9 max_yaw_deg: 80 max_pitch_deg: 30 field_of_view_deg: 100
            max_speed_deg_per_s: 200 attention_s: 2 lean_legs: 0.25 shoulder_share: 0.5
            eye_cone_deg: 20 idle_width_legs: 0 idle_height_legs: 3}
      ear_springs {weight: 0 stiffness: 2 damping: 0.5} tail_springs {weight: 0.75}
      full_body {
        passes: 0 iterations: 3 thigh_stiffness: 0.25
        bones {joint: "k" stiffness: 0 hinge {axis {x: 1} min_deg: -5 max_deg: 90}}
        bones {joint: "s1" cone_deg: 30 twist_deg: 10}
        effectors {name: "nose" joint: "h" pull_depth: 2}
      }
      reaches {name: "tip" joints: ["t1", "t2"] iterations: 5 end_rotation_deg {y: 45}}
      touch {enabled: false trail_legs: 0.125}
      controls {
        pole_distance_legs: 2
        channels {name: "bite" min: -1 max: 2 default_value: 0.5}
        constraints {name: "jaw" kind: CONSTRAINT_KIND_DRIVE joint: "j" source: "h" weight: 0
                     axis {x: 1} channel: "bite" source_axis {z: 1} gain: 2 offset_deg: 3
                     min_deg: -4 max_deg: 5}
        constraints {name: "stare" kind: CONSTRAINT_KIND_AIM}
        constraints {name: "curl" kind: CONSTRAINT_KIND_OVERFLOW}
      }
      physics {mass_kg: 1 steering_force_n: 2 radius_legs: 3 half_length_legs: 4 clearance_legs: 5
               bounce: 6 hover_mean_share: 7 hover_stiffness: 8 upright_stiffness: 9 collides: false}
      stepping {
        mode: STEPPING_MODE_REACTIVE loose_feet: LOOSE_FEET_TUCK
        lift_curve {at: 0.5 lift_legs: 0.25 travel: 0} lift_curve {at: 0.75}
        distance_legs: 1 angle_deg: 2 distance_weight: 3 angle_weight: 4 stride_weight: 5
        max_moving_feet: 6 duration: 7 leash_legs: 8
      }
      layers {
        wiggle_deg {y: 10} full_lean_legs: 0.5 translating_joints: "j"
        lean_down {direction_deg: 90 turns {joint: "b" turn_deg {z: 5}} shift_legs {y: -1}} lean_up {}
        noise {joint: "h" amplitude_deg {x: 1} frequency_hz: 2 octaves: 3 speed_gain: 4}
      }
      hitboxes {joint: "h" start {x: 1} end {} radius: 0.5} hitboxes {joint: "e" omit: true}
    }
    doubts: "which way is forward"
    rest_pose $T rest_pose $T
    motion {rotates: true idles: true} motion {translates: true}
    soles {foot_joint: 1 toe_joint: 1 heel {z: -1} ball {z: 1} toe {z: 2} half_width: 0.25}
    controls {name: "top" kind: CONTROL_KIND_NULL side: BODY_SIDE_CENTRE rest_position {} offset {}}
    controls {name: "L_foot_ik" kind: CONTROL_KIND_IK side: BODY_SIDE_LEFT colour: 255
              generated: true moves: true turns: true joint: 0 parent: 0 rest_position {x: 1}
              offset {y: 2}}
    channels {name: "L_foot_use_ik" type: CHANNEL_TYPE_SWITCH max: 1 generated: true control: 1}
    channels {name: "bite" type: CHANNEL_TYPE_NUMBER min: -1 max: 2 default_value: 0}
    hitboxes {joint: 1 start {x: 1} end {y: 2} radius: 0.5}
    height: 2 leg_length: 1 scaled_joints: 1)",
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
  EXPECT_EQ(rig->spec.gaze.eye_cone_deg, 20);
  EXPECT_EQ(rig->spec.full_body.bones[0].hinge->max_deg, 90);
  EXPECT_EQ(rig->spec.controls.constraints[0].kind, ConstraintKind::kDrive);
  EXPECT_EQ(rig->controls[0].parent, kNoControl);
  EXPECT_EQ(rig->controls[1].kind, ControlKind::kIk);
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

  v1::Rig stray_scale = FullRig();
  stray_scale.add_scaled_joints(2);
  EXPECT_THAT(FromProto(stray_scale), IsInvalid("scaled_joints"));

  v1::Rig stray_hitbox = FullRig();
  stray_hitbox.mutable_hitboxes(0)->set_joint(2);
  EXPECT_THAT(FromProto(stray_hitbox), IsInvalid("hitboxes"));
}

TEST(WireRig, ControlsThatPointNowhereAreRefused) {
  v1::Rig rig = FullRig();
  rig.mutable_channels(0)->set_control(2);
  EXPECT_THAT(FromProto(rig), IsInvalid("channels: a control is out of range"));
  rig.mutable_controls(1)->set_parent(1);
  EXPECT_THAT(FromProto(rig), IsInvalid("controls: a parent"));
  rig.mutable_controls(0)->set_joint(2);
  EXPECT_THAT(FromProto(rig), IsInvalid("controls: a joint"));
}

TEST(WireRig, ControlsOfANewerServerKeepTheirPlaces) {
  v1::Rig newer = FullRig();
  newer.mutable_controls(1)->set_kind(static_cast<v1::ControlKind>(99));
  newer.mutable_controls(1)->set_side(static_cast<v1::BodySide>(99));
  newer.mutable_channels(0)->set_type(static_cast<v1::ChannelType>(99));
  const Rig rig = FromProto(newer).value();
  EXPECT_EQ(rig.controls.at(1).name, "L_foot_ik");
  EXPECT_EQ(rig.controls.at(1).kind, ControlKind::kNull);
  EXPECT_EQ(rig.controls.at(1).side, BodySide::kCentre);
  EXPECT_EQ(rig.channels.at(0).type, ChannelType::kNumber);
}

TEST(WireRig, SpecOfANewerServerLosesOnlyWhatIsUnknown) {
  v1::RigSpec newer = FullRig().spec();
  newer.mutable_legs(0)->set_foot_kind(static_cast<v1::FootKind>(99));
  newer.set_omit(0, static_cast<v1::BodyPart>(99));
  newer.mutable_controls()->mutable_constraints(1)->set_kind(static_cast<v1::ConstraintKind>(99));
  newer.mutable_stepping()->set_mode(static_cast<v1::SteppingMode>(99));
  newer.mutable_stepping()->set_loose_feet(static_cast<v1::LooseFeet>(99));
  EXPECT_THAT(FromProto(newer), IsInvalid("unknown value 99")) << "a request is still refused";
  newer.set_version(kRigSpecVersion + 1);

  v1::RigSpec known = FullRig().spec();
  known.mutable_legs(0)->clear_foot_kind();
  known.mutable_omit()->erase(known.omit().begin());
  known.mutable_controls()->mutable_constraints()->DeleteSubrange(1, 1);
  known.mutable_stepping()->clear_mode();
  known.mutable_stepping()->clear_loose_feet();
  EXPECT_EQ(WriteSpecJson(ReadReturnedSpec(newer).value()),
            WriteSpecJson(FromProto(known).value()));
}

TEST(WireRig, DeclarationsAreLimited) {
  v1::RigSpec spec;
  v1::ConstraintSpec& constraint = *spec.mutable_controls()->add_constraints();
  EXPECT_THAT(FromProto(spec), IsInvalid("controls.constraints[0].kind: not set"));
  constraint.set_name(std::string(kMaxJointNameBytes + 1, 'x'));
  EXPECT_THAT(FromProto(spec), IsInvalid("controls.constraints[0].name: 257 bytes"));
  for (int i = 0; i <= kMaxDeclared; ++i) spec.mutable_full_body()->add_effectors();
  EXPECT_THAT(FromProto(spec), IsInvalid("full_body.effectors: 65 entries, but the limit is 64"));
}

template <typename Value>
void ExpectListedAsInProto(const Value& value, const google::protobuf::FieldDescriptor& field);

void ExpectListedAsInProto(const auto& part, const google::protobuf::Descriptor& type) {
  std::vector<std::string> listed;
  if (&type == v1::RigSpec::descriptor()) listed.emplace_back("version");
  const auto compare = [&](const char* name, const auto& value, auto...) {
    listed.emplace_back(name);
    if (const auto* field = type.FindFieldByName(name)) ExpectListedAsInProto(value, *field);
  };
  ForEachField(part, compare);
  std::vector<std::string> in_proto(type.field_count());
  for (int i = 0; i < type.field_count(); ++i) in_proto[i] = type.field(i)->name();
  EXPECT_THAT(listed, testing::UnorderedElementsAreArray(in_proto)) << type.name();
}

template <typename Value>
void ExpectListedAsInProto(const Value& value, const google::protobuf::FieldDescriptor& field) {
  if constexpr (std::is_enum_v<Value>) {
    const google::protobuf::EnumDescriptor& type = *field.enum_type();
    std::vector<std::string> in_proto(type.value_count());
    for (int i = 0; i < type.value_count(); ++i) in_proto[i] = type.FindValueByNumber(i)->name();
    EXPECT_THAT(in_proto, testing::ElementsAreArray(EnumNames(value)));
  } else if constexpr (std::is_arithmetic_v<Value> || std::is_same_v<Value, std::string>) {
    EXPECT_EQ(field.message_type(), nullptr) << field.full_name();
  } else if constexpr (
      requires { value.has_value(); } || requires { value.capacity(); }) {
    ExpectListedAsInProto(typename Value::value_type{}, field);
  } else {
    ExpectListedAsInProto(value, *field.message_type());
  }
}

static_assert(WireEnum<v1::FootKind>(FootKind::kPoint) == v1::FootKind_MAX);
static_assert(WireEnum<v1::BodyPart>(BodyPart::kTails) == v1::BodyPart_MAX);
static_assert(WireEnum<v1::ConstraintKind>(ConstraintKind::kOverflow) == v1::ConstraintKind_MAX);
static_assert(WireEnum<v1::SteppingMode>(SteppingMode::kReactive) == v1::SteppingMode_MAX);
static_assert(WireEnum<v1::LooseFeet>(LooseFeet::kTuck) == v1::LooseFeet_MAX);

TEST(SpecFields, AreThoseOfTheProtos) {
  ExpectListedAsInProto(RigSpec(), *v1::RigSpec::descriptor());
}

TEST(SpecConvention, OnlyLengthsAndVectorsInTheCallersAxesChange) {
  const auto spec = [](const std::string& direction, const std::string& axis,
                       const std::string& position, const std::string& length) {
    return FromProto(FromText<v1::RigSpec>(absl::StrReplaceAll(
        R"(up $D forward $D legs {knee_direction $D step_clip {keys {turn_deg $C}}} legs {}
           full_body {bones {hinge {axis $A max_deg: 9}}} reaches {end_rotation_deg $C}
           controls {constraints {kind: CONSTRAINT_KIND_AIM axis $D}
                     constraints {kind: CONSTRAINT_KIND_DRIVE axis $A source_axis $A}}
           physics {steering_force_n: $L mass_kg: 2 radius_legs: 3}
           layers {wiggle_deg $C lean_up {shift_legs $C turns {turn_deg $C}}
                   noise {amplitude_deg $C}}
           hitboxes {start $P end $P radius: $L} hitboxes {})",
        {{"$D", direction},
         {"$A", axis},
         {"$P", position},
         {"$L", length},
         {"$C", "{x: 1 y: 2}"}})));
  };
  const std::string given = "{x: 100 y: 200 z: 300}";
  RigSpec converted = spec(given, given, given, "50").value();
  Convert({Convention::kUnreal, ConventionChange::kToCore}, converted);
  EXPECT_THAT(SpecMessage(converted),
              EqualsProto(SpecMessage(spec("{x: -200 y: 300 z: 100}", "{x: 200 y: -300 z: -100}",
                                           "{x: -2 y: 3 z: 1}", "0.5"))));
}

TEST(SpecJson, RoundTripsWithTheProtosNames) {
  const std::string json = WriteSpecJson(*FromProto(FullRig().spec()));
  EXPECT_THAT(json, HasSubstr(R"("twist_joints")"));
  EXPECT_THAT(json, HasSubstr(R"("version": 1)"));
  EXPECT_THAT(SpecMessage(ReadSpecJson(json)), EqualsProto(FullRig().spec()));
}

TEST(SpecJson, CrlfChangesNothing) {
  const std::string json = WriteSpecJson(*FromProto(FullRig().spec()));
  const std::string saved = absl::StrReplaceAll(json, {{"\n", "\r\n"}});
  EXPECT_THAT(SpecMessage(ReadSpecJson(saved)), EqualsProto(FullRig().spec()));
}

TEST(SpecJson, WhatProtobufsParserForgivesGivesTheSameRigId) {
  const auto id = [](const std::string& json) { return HashRig({}, ReadSpecJson(json).value()); };
  for (const auto& [loose, plain] : std::vector<std::pair<std::string, std::string>>{
           {"\ufeff{head: 'it\\'s \"h\"', eyes: ['l',],}",
            R"({"head": "it's \"h\"", "eyes": ["l"]})"},
           {"{\"head\": \"a\tb\\v\\q\"}", R"({"head": "a\tb\u000bq"})"},
           {R"({"gait": {"lift": 1., "bob": -.5, "stride": -0.0, "armSwing": "+2"}})",
            R"({"gait": {"lift": 1, "bob": -0.5, "stride": 0, "arm_swing": 2}})"},
           {R"({"fullBody": {"passes": "1"}, "full_body": {"iterations": 2.0}})",
            R"({"full_body": {"passes": 1, "iterations": 2}})"},
           {R"({"touch": {"enabled": "yes"}})", R"({"touch": {"enabled": true}})"},
           {R"({"omit": [1, null, ["BODY_PART_EARS"]]})",
            R"({"omit": ["BODY_PART_LEGS", "BODY_PART_EARS"]})"},
           {R"({"version": "1", "up": null, "stepping": {"mode": "STEPPING_MODE_UNSPECIFIED"}})",
            "{}"}}) {
    EXPECT_EQ(id(loose), id(plain)) << loose;
  }
}

TEST(SpecJson, IsWrittenAsProtobufReadsIt) {
  RigSpec spec = FromProto(FullRig().spec()).value();
  spec.head = "t\u00eate \"\\\n";
  spec.gait = {.stride = 0.1f, .lift = 1.0f / 3, .bob = 1e-30f, .arm_swing = INFINITY};
  const std::string json = WriteSpecJson(spec);
  EXPECT_THAT(json, HasSubstr("\"stride\": 0.1,\n"));
  v1::RigSpec read;
  ASSERT_TRUE(google::protobuf::util::JsonStringToMessage(json, &read).ok());
  EXPECT_THAT(read, EqualsProto(SpecMessage(spec)));
}

TEST(SpecJson, SizesAndRangesAreChecked) {
  EXPECT_THAT(ReadSpecJson(R"({"legs": [{}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {},
                                        {}, {}]})"),
              IsInvalid("legs: 17 entries, but the limit is 16"));
  EXPECT_THAT(ReadSpecJson("{head: '" + std::string(257, 'x') + "'}"),
              IsInvalid("head: 257 bytes"));
  EXPECT_THAT(ReadSpecJson("{gait: {lift: 1e39}}"), IsInvalid("gait.lift: too large"));
  EXPECT_THAT(ReadSpecJson("{fullBody: {passes: 1.5}}"), IsInvalid("passes: expected a whole"));
  EXPECT_THAT(ReadSpecJson("{fullBody: {passes: 3e9}}"), IsInvalid("passes: 3e+09 is not from"));
  EXPECT_THAT(ReadSpecJson("{omit: [9]}"), IsInvalid("omit[0]: unknown value 9"));
  EXPECT_THAT(ReadSpecJson("{controls: {constraints: [{}]}}"), IsInvalid("[0].kind: not set"));
  EXPECT_THAT(ReadSpecJson("{gait: {arm_swing: 1, armSwing: 2}}"), IsInvalid("two spellings"));
  EXPECT_THAT(ReadSpecJson("{gait: {lift: 1 2}}"), IsInvalid("at line 1, column 17"));
  EXPECT_THAT(ReadSpecJson("{gait: {lift: 7x}}"), IsInvalid("at line 1, column 15"));
}

TEST(SpecJson, DirectionMayBeAList) {
  const RigSpec spec =
      ReadSpecJson(R"({"up": [0, 0.1, -1], "legs": [{"knee_direction": [1, 0, 0]}]})").value();
  EXPECT_EQ(spec.up, Vec3(0, 0.1f, -1));
  EXPECT_EQ(spec.legs.at(0).knee_direction, Vec3(1, 0, 0));
  EXPECT_THAT(ReadSpecJson(R"({"up": [0, "high", 0]})"), IsInvalid("up.y"));
  EXPECT_THAT(ReadSpecJson(R"({"up": [null, 1, 0]})"), IsInvalid("up.x: expected a number"));
  EXPECT_THAT(ReadSpecJson(R"({"up": [0, 1e999, 0]})"), testing::Not(Succeeds()));
}

TEST(SpecJson, MisspellingIsNamedWithItsNearestMatch) {
  EXPECT_THAT(ReadSpecJson(R"({"haed": "h"})"),
              IsInvalid(R"(haed: no such field; did you mean "head"?)"));
  EXPECT_THAT(ReadSpecJson(R"({"legs": [{}, {"joint": []}]})"),
              IsInvalid(R"(legs[1].joint: no such field; did you mean "joints"?)"));
  EXPECT_THAT(ReadSpecJson(R"({"legs": [{"foot_kind": "FOOT_KIND_PIONT"}]})"),
              IsInvalid(R"(legs[0].foot_kind: no value "FOOT_KIND_PIONT"; did you mean )"
                        R"("FOOT_KIND_POINT"?)"));
}

TEST(SpecJson, WrongShapeSaysWhatWasExpected) {
  EXPECT_THAT(ReadSpecJson(R"({"up": [0, 1]})"), IsInvalid("up: expected an object"));
  EXPECT_THAT(ReadSpecJson(R"({"eyes": "l"})"), IsInvalid("eyes: expected a list"));
  EXPECT_THAT(ReadSpecJson(R"({"head": 3})"), IsInvalid("head: expected a name"));
  EXPECT_THAT(ReadSpecJson(R"({"gait": {"lift": "high"}})"), IsInvalid("gait.lift"));
  EXPECT_THAT(ReadSpecJson("[]"), IsInvalid("JSON object"));
}

TEST(SpecJson, BrokenNewerAndOversizedTextIsRefused) {
  EXPECT_THAT(ReadSpecJson(""), IsInvalid("not JSON"));
  EXPECT_THAT(ReadSpecJson(R"({"head": "h")"), IsInvalid("not JSON"));
  EXPECT_THAT(ReadSpecJson("{\n\"head\": \"h\"\n\"body\": \"b\"}"), IsInvalid("at line 3"));
  EXPECT_THAT(ReadSpecJson("{\n\"head\": @\n}\n"), IsInvalid("at line 2, column 9"));
  EXPECT_THAT(ReadSpecJson(R"({"head": "a", "head": "b"})"), IsInvalid("'head' is already set"));
  EXPECT_THAT(ReadSpecJson(std::string(100'000, '[')), IsInvalid("not JSON"));
  EXPECT_THAT(ReadSpecJson(R"({"version": 2, "wings": []})"), IsInvalid("version: 2 is newer"));
  EXPECT_THAT(ReadSpecJson(std::string(kMaxSpecJsonBytes + 1, ' ')), IsInvalid("at most"));
}

}  // namespace
}  // namespace footfall
