#include <string>
#include <utility>

#include "client/assets/creatures/sculpture.h"
#include "client/assets/creatures/species.h"

namespace footfall::sculpt {
namespace {

class Beetle {
 public:
  Model Make() && {
    AddBody();
    AddHead();
    for (const Side& side : kSides) {
      AddWingCase(side);
      AddFace(side);
      AddLeg(side, "front", side(.11, .29, .16), side(.28, .42, .31), side(.39, 0, .45));
      AddLeg(side, "middle", side(.13, .29, .01), side(.36, .42, .02), side(.53, 0, .02));
      AddLeg(side, "hind", side(.12, .29, -.14), side(.31, .41, -.28), side(.43, 0, -.43));
    }
    return std::move(clay_).Finished();
  }

 private:
  static constexpr Srgb kChitin = 0x3d3b5c;
  static constexpr Srgb kIndigo = 0x5566cc;
  static constexpr Srgb kLagoon = 0x2fb5c9;
  static constexpr Srgb kGold = 0xffbf3c;

  void AddBody() {
    const int root = clay_.AddJoint("root", kNoJoint, Vec3::Zero());
    body_ = clay_.AddJoint("body", root, {0, .32, 0});
    const Shape belly = {{{0, .305, -.2}, .1}, {{0, .305, .16}, .085}, {1.4, .8, 1.3}};
    clay_.Add({kChitin, .03, Finish::kMatte, {{body_, belly}}});

    const Shape shield = {.from = {{0, .36, .17}, .1}, .stretch = {1.35, .92, 1.05}};
    clay_.Add({.color = kIndigo,
               .cell_m = .018,
               .finish = Finish::kGloss,
               .lumps = {{body_, shield}},
               .dabs = {{kLagoon, {{{0, .49, .19}, .08}}, .1}}});
  }

  void AddWingCase(const Side& side) {
    const Shape shell = {{side(.05, .37, -.04), .125}, {side(.035, .345, -.23), .1}, {1, 1, 1.35}};
    clay_.Add({.color = kIndigo,
               .cell_m = .016,
               .finish = Finish::kGloss,
               .lumps = {{body_, shell}},
               .dabs = {{kLagoon, {{side(.04, .53, 0), .1}, {side(.03, .48, -.25), .08}}, .12},
                        {kGold, {{side(.1, .48, -.01), .036}}},
                        {kGold, {{side(.15, .41, -.11), .03}}},
                        {kGold, {{side(.075, .46, -.19), .03}}},
                        {kGold, {{side(.1, .39, -.3), .024}}}}});
  }

  void AddHead() {
    const int neck = clay_.AddJoint("neck", body_, {0, .335, .23});
    head_ = clay_.AddJoint("head", neck, {0, .335, .3});
    Part skull = {kChitin, .015, Finish::kGloss};
    skull.lumps = {{neck, {{clay_.place(neck), .055}}},
                   {head_, {.from = {{0, .335, .325}, .07}, .stretch = {1.2, .9, 1}}}};
    clay_.Add(skull);

    const Ball bend = {{0, .39, .43}, .017};
    const Shape base = {{{0, .35, .37}, .026}, bend};
    const Shape tip = {bend, {{0, .48, .445}, .006}};
    clay_.Add({kGold, .007, Finish::kGloss, {{head_, base}, {head_, tip, .005}}});
  }

  void AddFace(const Side& side) {
    const std::string suffix = side.suffix;
    const int eye = clay_.AddJoint("eye" + suffix, head_, side(.054, .35, .365));
    clay_.AddEye(eye, .032, side(.3, .05, 1), 0xfff8e8, 0xe8862a);

    const int antenna = clay_.AddJoint("antenna" + suffix, head_, side(.035, .385, .33));
    const Ball bend = {side(.08, .48, .35), .006};
    const Ball club = {side(.15, .52, .41), .016};
    clay_.Add({.color = kChitin,
               .cell_m = .006,
               .lumps = {{antenna, {{clay_.place(antenna), .007}, bend}, .004},
                         {antenna, {bend, {club.centre, .006}}, .004},
                         {antenna, {club}, .01}},
               .dabs = {{kGold, {{club.centre, .024}}, .006}}});
  }

  void AddLeg(const Side& side, const std::string& name, const Vec3& hip_place,
              const Vec3& knee_place, const Vec3& foot_place) {
    const int hip = clay_.AddJoint(name + "_hip" + side.suffix, body_, hip_place);
    const int knee = clay_.AddJoint(name + "_knee" + side.suffix, hip, knee_place);
    clay_.AddJoint(name + "_foot" + side.suffix, knee, foot_place);

    const Ball thigh = {0.55f * hip_place + 0.45f * knee_place, .031};
    const Ball shin = {0.7f * knee_place + 0.3f * foot_place + side(.018, 0, 0), .028};
    const Ball tip = {foot_place + Vec3(0, .01, 0), .014};
    clay_.Add({.color = kChitin,
               .cell_m = .016,
               .finish = Finish::kGloss,
               .lumps = {{hip, {{hip_place, .024}, thigh}, .004},
                         {hip, {thigh, {knee_place, .018}}, .004},
                         {knee, {{knee_place, .018}, shin}, .004},
                         {knee, {shin, tip}, .004}},
               .dabs = {{kIndigo, {{shin.centre, .1}}, .08}, {kGold, {{foot_place, .07}}}}});
    clay_.Add({kGold, .013, Finish::kGloss, {{knee, {{knee_place, .027}}}}});
  }

  Sculpture clay_{"hexapod"};
  int body_ = kNoJoint;
  int head_ = kNoJoint;
};

}  // namespace

Model Hexapod() { return Beetle().Make(); }

}  // namespace footfall::sculpt
