#include <string>
#include <utility>

#include "client/assets/creatures/sculpture.h"
#include "client/assets/creatures/species.h"

namespace footfall::sculpt {
namespace {

class Fox {
 public:
  Model Make() && {
    AddTrunk();
    AddTail();
    AddHead();
    for (const Side& side : kSides) AddFace(side);
    for (const Side& side : kSides) AddFrontLeg(side);
    for (const Side& side : kSides) AddHindLeg(side);
    clay_.Add(coat_);
    return std::move(clay_).Finished();
  }

 private:
  static constexpr Srgb kRust = 0xe2763a;
  static constexpr Srgb kSaddle = 0x9c4220;
  static constexpr Srgb kCream = 0xf7ecd9;
  static constexpr Srgb kSoot = 0x3d3032;

  Ball At(int joint, float radius) const { return {clay_.place(joint), radius}; }

  void AddTrunk() {
    const int root = clay_.AddJoint("root", kNoJoint, Vec3::Zero());
    pelvis_ = clay_.AddJoint("pelvis", root, {0, .58, -.26});
    const int loin = clay_.AddJoint("spine_1", pelvis_, {0, .59, -.11});
    const int ribs = clay_.AddJoint("spine_2", loin, {0, .59, .04});
    chest_ = clay_.AddJoint("spine_3", ribs, {0, .59, .19});

    const Ball rump = {{0, .545, -.28}, .096};
    const Ball waist = {{0, .548, -.13}, .092};
    const Ball belly = {{0, .527, .02}, .113};
    const Ball heart = {{0, .508, .16}, .135};
    const Ball breast = {{0, .535, .28}, .116};
    const Vec3 slim = {.85, 1, 1};
    coat_.lumps = {{pelvis_, {rump, waist, slim}, kFlushM},
                   {loin, {waist, belly, slim}, kFlushM},
                   {ribs, {belly, heart, slim}, kFlushM},
                   {chest_, {heart, breast, slim}, kFlushM}};
    coat_.dabs = {{kSaddle, {{{0, .67, -.3}, .07}, {{0, .68, .2}, .09}}, .08},
                  {kCream, {{{0, .43, -.14}, .06}, {{0, .35, .2}, .065}}, .035},
                  {kCream, {{{0, .46, .35}, .075}, {{0, .68, .49}, .085}}, .025}};
  }

  void AddTail() {
    const Ball spine[] = {{{0, .585, -.36}, .028},
                          {{0, .56, -.47}, .056},
                          {{0, .515, -.58}, .078},
                          {{0, .485, -.69}, .076},
                          {{0, .5, -.85}, .016}};
    int joint = pelvis_;
    for (int i = 0; i < 4; ++i) {
      joint = clay_.AddJoint("tail_" + std::to_string(i + 1), joint, spine[i].centre);
      coat_.lumps.push_back({joint, {spine[i], spine[i + 1]}, i == 0 ? .02f : kFlushM});
    }
    coat_.dabs.push_back({kSaddle, {{{0, .63, -.42}, .04}, {{0, .59, -.64}, .06}}, .06});
    coat_.dabs.push_back({kCream, {{{0, .47, -.87}, .17}}, .02});
  }

  void AddHead() {
    const int nape = clay_.AddJoint("neck_1", chest_, {0, .62, .3});
    const int neck = clay_.AddJoint("neck_2", nape, {0, .69, .365});
    head_ = clay_.AddJoint("head", neck, {0, .77, .42});
    coat_.lumps.push_back({nape, {{{0, .56, .3}, .095}, {{0, .68, .37}, .082}}, .02});
    coat_.lumps.push_back({neck, {{{0, .68, .37}, .082}, At(head_, .068)}, kFlushM});

    face_.lumps = {{head_, {.from = {{0, .79, .45}, .083}, .stretch = {1.05, .93, 1.05}}},
                   {head_, {{{0, .772, .51}, .045}, {{0, .752, .625}, .02}}, .035}};
    face_.dabs = {{kCream, {{{0, .685, .45}, .075}, {{0, .71, .63}, .042}, {2.2, 1, 1}}, .01}};
    for (const Side& side : kSides) {
      const Shape ruff = {{side(.045, .765, .45), .048}, {side(.118, .745, .405), .008}};
      face_.lumps.push_back({head_, ruff});
      face_.dabs.push_back(
          {kCream, {{side(.06, .745, .5), .028}, {side(.12, .74, .41), .04}}, .01});
    }
    clay_.Add(face_);
    const Shape nose = {.from = {{0, .761, .639}, .013}, .stretch = {1.25, .9, 1}};
    clay_.Add({0x141114, .005, Finish::kGloss, {{head_, nose}}});
  }

  void AddFace(const Side& side) {
    const std::string suffix = side.suffix;
    const int eye = clay_.AddJoint("eye" + suffix, head_, side(.04, .807, .506));
    clay_.AddEye(eye, .019, side(.35, .05, 1), 0x2a1a10, 0xf0b030);

    const int ear = clay_.AddJoint("ear" + suffix, head_, side(.052, .85, .425));
    const Ball tip = {side(.098, .97, .44), .008};
    const Shape hollow = {{side(.06, .87, .462), .027}, {side(.088, .942, .455), .01}};
    clay_.Add(
        {.color = kRust,
         .cell_m = .008,
         .lumps = {{ear, {At(ear, .044), tip, {1, 1, .6}}}},
         .dabs = {{kSoot, {{tip.centre - Vec3(0, 0, .02), .06}}, .03}, {kCream, hollow, .008}}});
  }

  struct LegPlan {
    std::string name;
    int parent = kNoJoint;
    Ball hip;
    Ball knee;
    Ball ankle;
    float toe_z = 0;
  };

  void AddFrontLeg(const Side& side) {
    AddLeg(side, {.name = "front",
                  .parent = chest_,
                  .hip = {side(.08, .53, .27), .066},
                  .knee = {side(.08, .35, .175), .038},
                  .ankle = {side(.08, .07, .27), .022},
                  .toe_z = .305});
  }

  void AddHindLeg(const Side& side) {
    AddLeg(side, {.name = "hind",
                  .parent = pelvis_,
                  .hip = {side(.08, .54, -.27), .09},
                  .knee = {side(.08, .34, -.19), .043},
                  .ankle = {side(.08, .08, -.31), .022},
                  .toe_z = -.275});
  }

  void AddLeg(const Side& side, const LegPlan& plan) {
    const auto add_joint = [&](const char* part, int parent, const Vec3& place) {
      return clay_.AddJoint(plan.name + part + side.suffix, parent, place);
    };
    const float x = plan.hip.centre.x();
    const int hip = add_joint("_hip", plan.parent, plan.hip.centre);
    const int knee = add_joint("_knee", hip, plan.knee.centre);
    const int ankle = add_joint("_ankle", knee, plan.ankle.centre);
    const int toe = add_joint("_toe", ankle, {x, .02, plan.toe_z});

    const Ball muscle = {plan.hip.centre - side(.018, .025, 0), plan.hip.radius};
    const Ball pad = {{x, .016, plan.toe_z - .018f}, .027};
    const Ball claws = {{x, .012, plan.toe_z + .022f}, .023};
    coat_.lumps.push_back({hip, {muscle, plan.knee, {.62, 1, 1}}, .03});
    coat_.lumps.push_back({knee, {{plan.knee.centre, .034}, plan.ankle, {.85, 1, 1}}, .006});
    coat_.lumps.push_back({ankle, {plan.ankle, pad}, kFlushM});
    coat_.lumps.push_back({toe, {At(toe, .025), claws, {1.25, 1, 1}}, .006});
    coat_.dabs.push_back({kSoot, {{pad.centre, .23}}, .09});
  }

  Sculpture clay_{"quadruped"};
  Part coat_ = {kRust, .017};
  Part face_ = {kRust, .009};
  int pelvis_ = kNoJoint;
  int chest_ = kNoJoint;
  int head_ = kNoJoint;
};

}  // namespace

Model Quadruped() { return Fox().Make(); }

}  // namespace footfall::sculpt
