#include <string>
#include <utility>

#include "client/assets/creatures/sculpture.h"
#include "client/assets/creatures/species.h"

namespace footfall::sculpt {
namespace {

class Hiker {
 public:
  Model Make() && {
    AddTrunk();
    AddRucksack();
    AddHead();
    for (const Side& side : kSides) AddArm(side);
    for (const Side& side : kSides) AddLeg(side);
    clay_.Add(jacket_);
    clay_.Add(trousers_);
    return std::move(clay_).Finished();
  }

 private:
  static constexpr Srgb kSkin = 0xd9a07a;
  static constexpr Srgb kHair = 0x45291c;
  static constexpr Srgb kTeal = 0x1f8f96;
  static constexpr Srgb kNavy = 0x46557a;
  static constexpr Srgb kMustard = 0xeeb03a;
  static constexpr Srgb kPoppy = 0xd9482f;
  static constexpr Srgb kLeather = 0x80502f;
  static constexpr Srgb kWool = 0xf2e9d8;

  Ball At(int joint, float radius) const { return {clay_.place(joint), radius}; }

  void AddTrunk() {
    const int root = clay_.AddJoint("root", kNoJoint, Vec3::Zero());
    pelvis_ = clay_.AddJoint("pelvis", root, {0, .97, 0});
    const int waist = clay_.AddJoint("spine_1", pelvis_, {0, 1.07, 0});
    const int ribs = clay_.AddJoint("spine_2", waist, {0, 1.18, 0});
    chest_ = clay_.AddJoint("spine_3", ribs, {0, 1.3, 0});

    const Vec3 broad = {1.4, .7, 1};
    trousers_.lumps = {{pelvis_, {.from = {{0, .945, -.005}, .1}, .stretch = {1.4, 1, 1}}, .03}};
    jacket_.lumps = {
        {pelvis_, {.from = {{0, 1.01, 0}, .122}, .stretch = {1.45, .55, 1}}},
        {waist, {At(waist, .108), At(ribs, .106), broad}, .01},
        {ribs, {At(ribs, .106), {{0, 1.27, .008}, .116}, broad}, kFlushM},
        {chest_, {{{0, 1.3, .008}, .117}, {{0, 1.38, -.005}, .1}, {1.45, .7, 1}}, .01}};
    jacket_.dabs = {{kWool, {.from = {{0, 1.27, 0}, .03}, .stretch = {20, 1, 20}}, .03}};
  }

  void AddRucksack() {
    const Shape bag = {{{0, 1.17, -.16}, .085}, {{0, 1.33, -.155}, .075}, {1.5, .8, 1}};
    const Shape pocket = {.from = {{0, 1.19, -.225}, .05}, .stretch = {1.6, 1.2, .8}};
    const Shape bedroll = {{{-.13, 1.425, -.165}, .045}, {{.13, 1.425, -.165}, .045}, {.4, 1, 1}};
    clay_.Add({kMustard, .022, Finish::kMatte, {{chest_, bag}, {chest_, pocket, .01}}});
    clay_.Add({kWool, .016, Finish::kMatte, {{chest_, bedroll}}});
  }

  void AddHead() {
    const int neck = clay_.AddJoint("neck", chest_, {0, 1.45, -.005});
    const int head = clay_.AddJoint("head", neck, {0, 1.54, 0});
    Part face = {kSkin, .011};
    face.lumps = {{neck, {At(neck, .046), At(head, .044)}},
                  {head, {{{0, 1.63, .008}, .098}, {{0, 1.56, .036}, .062}, {.92, 1, 1}}},
                  {head, {{{0, 1.61, .098}, .009}, {{0, 1.588, .11}, .014}}, .01}};
    Part hair = {kHair, .013};
    hair.lumps = {{head, {{{0, 1.645, -.006}, .098}, {{0, 1.585, -.035}, .066}, {.97, 1, 1}}}};
    for (const Side& side : kSides) {
      const int eye =
          clay_.AddJoint(std::string("eye") + side.suffix, head, side(.036, 1.62, .085));
      clay_.AddEye(eye, .0175, Vec3::UnitZ(), 0xffffff, 0x5a3a1e);
      face.lumps.push_back(
          {head, {{side(.091, 1.61, .005), .018}, {side(.086, 1.59, .01), .012}}, .005});
      face.dabs.push_back({0xdb8268, {{side(.058, 1.58, .085), .016}}, .03});
      const Shape brow = {{side(.02, 1.648, .1), .0045}, {side(.054, 1.647, .086), .004}};
      const Shape smile = {{{0, 1.553, .101}, .0035}, {side(.023, 1.559, .098), .003}};
      clay_.Add({kHair, .004, Finish::kMatte, {{head, brow, .001}}});
      clay_.Add({0x8c3f35, .003, Finish::kMatte, {{head, smile, .001}}});
    }
    clay_.Add(face);
    clay_.Add(hair);

    const Shape crown = {.from = {{0, 1.685, 0}, .1}, .stretch = {.97, .65, 1.04}};
    const Shape peak = {.from = {{0, 1.675, .085}, .08}, .stretch = {1, .15, 1.1}};
    clay_.Add({kPoppy, .011, Finish::kMatte, {{head, crown}, {head, peak, .01}}});
    const Shape scarf = {.from = {{0, 1.465, .003}, .08}, .stretch = {1.05, .45, 1.05}};
    clay_.Add({kPoppy, .015, Finish::kMatte, {{neck, scarf}}});
  }

  void AddArm(const Side& side) {
    const std::string suffix = side.suffix;
    const int clavicle = clay_.AddJoint("clavicle" + suffix, chest_, side(.04, 1.4, 0));
    const int shoulder = clay_.AddJoint("shoulder" + suffix, clavicle, side(.19, 1.39, 0));
    const int elbow = clay_.AddJoint("elbow" + suffix, shoulder, side(.47, 1.39, -.015));
    const int wrist = clay_.AddJoint("wrist" + suffix, elbow, side(.72, 1.39, 0));
    jacket_.lumps.push_back({clavicle, {At(clavicle, .05), {side(.15, 1.39, 0), .052}}});
    jacket_.lumps.push_back({shoulder, {At(shoulder, .058), At(elbow, .046)}, .025});
    jacket_.lumps.push_back({elbow, {At(elbow, .046), {side(.69, 1.39, 0), .037}}, kFlushM});
    jacket_.dabs.push_back({kNavy, {{side(.74, 1.39, 0), .085}}});

    const Shape palm = {At(wrist, .03), {side(.79, 1.388, 0), .043}, {1, .55, 1}};
    const Shape fingers = {{side(.8, 1.388, 0), .04}, {side(.85, 1.372, 0), .032}, {1, .5, 1}};
    const Shape thumb = {{side(.75, 1.385, .025), .016}, {side(.795, 1.372, .062), .012}};
    clay_.Add({kSkin,
               .011,
               Finish::kMatte,
               {{wrist, palm}, {wrist, fingers, .005}, {wrist, thumb, .01}}});
  }

  void AddLeg(const Side& side) {
    const std::string suffix = side.suffix;
    const int hip = clay_.AddJoint("hip" + suffix, pelvis_, side(.09, .93, 0));
    const int knee = clay_.AddJoint("knee" + suffix, hip, side(.095, .505, .025));
    const int ankle = clay_.AddJoint("ankle" + suffix, knee, side(.1, .082, -.01));
    const int ball = clay_.AddJoint("ball" + suffix, ankle, side(.1, .025, .115));
    clay_.AddJoint("toe" + suffix, ball, side(.1, .02, .19));

    const Ball calf = {side(.097, .37, .002), .057};
    trousers_.lumps.push_back({hip, {{side(.088, .9, 0), .08}, At(knee, .056)}, .025});
    trousers_.lumps.push_back({knee, {At(knee, .056), calf}, kFlushM});
    trousers_.lumps.push_back({knee, {calf, {side(.1, .2, -.005), .04}}, .005});

    const Ball heel = {side(.1, .022, -.03), .048};
    const Ball tread = {side(.1, .014, .105), .046};
    const Vec3 wide = {1.15, 1, 1};
    Part boot = {kLeather, .012};
    boot.lumps = {{knee, {{side(.1, .2, -.005), .052}, {side(.1, .11, -.01), .044}, {1, .5, 1}}},
                  {ankle, {At(ankle, .043), heel}, .012},
                  {ankle, {heel, {side(.1, .014, .085), .046}}, .012},
                  {ankle, {At(ankle, .04), {side(.1, .03, .08), .036}}},
                  {ball, {tread, {side(.1, .014, .15), .042}, wide}, .012}};
    boot.dabs = {{kWool, {.from = {side(.1, 0, .05), .02}, .stretch = {20, 1, 20}}, .01},
                 {kPoppy, {.from = {side(.1, .22, 0), .04}, .stretch = {9, 1, 9}}, .01}};
    clay_.Add(boot);
  }

  Sculpture clay_{"biped"};
  Part jacket_ = {kTeal, .02};
  Part trousers_ = {kNavy, .022};
  int pelvis_ = kNoJoint;
  int chest_ = kNoJoint;
};

}  // namespace

Model Biped() { return Hiker().Make(); }

}  // namespace footfall::sculpt
