#include <cmath>
#include <string>
#include <utility>

#include "client/assets/creatures/sculpture.h"
#include "client/assets/creatures/species.h"

namespace footfall::sculpt {
namespace {

class JumpingSpider {
 public:
  Model Make() && {
    AddBody();
    AddHead();
    for (const Side& side : kSides) {
      AddFace(side);
      AddLeg(side, "front", {.065, .23, .075}, 52);
      AddLeg(side, "second", {.085, .23, .025}, 18);
      AddLeg(side, "third", {.085, .23, -.025}, -14);
      AddLeg(side, "hind", {.07, .23, -.075}, -46);
    }
    return std::move(clay_).Finished();
  }

 private:
  static constexpr Srgb kPlum = 0x4d3560;
  static constexpr Srgb kViolet = 0x8456a8;
  static constexpr Srgb kCoral = 0xff6b45;
  static constexpr Srgb kIvory = 0xffeed6;
  static constexpr Srgb kJade = 0x35d0a5;

  void AddBody() {
    const int root = clay_.AddJoint("root", kNoJoint, Vec3::Zero());
    body_ = clay_.AddJoint("body", root, {0, .24, 0});
    const Shape thorax = {{{0, .245, -.03}, .085}, {{0, .25, .04}, .088}, {1.1, .85, 1}};
    clay_.Add({.color = kPlum,
               .cell_m = .018,
               .lumps = {{body_, thorax}},
               .dabs = {{kViolet, {{{0, .34, 0}, .07}}, .06}}});

    const int abdomen = clay_.AddJoint("abdomen", body_, {0, .26, -.1});
    const Shape bulb = {{{0, .3, -.225}, .125}, {{0, .29, -.3}, .09}};
    Part fur = {kPlum, .013, Finish::kMatte, {{abdomen, bulb}}};
    fur.dabs = {{kCoral, {{{0, .41, -.2}, .115}, {{0, .37, -.33}, .085}}, .03},
                {kIvory, {{{0, .425, -.235}, .035}}, .01}};
    for (const Side& side : kSides) {
      fur.dabs.push_back({kIvory, {{side(.05, .385, -.305), .022}}, .01});
      fur.dabs.push_back(
          {kIvory, {{side(0, .37, -.125), .016}, {side(.08, .36, -.15), .014}}, .01});
    }
    clay_.Add(fur);
  }

  void AddHead() {
    const int neck = clay_.AddJoint("neck", body_, {0, .26, .09});
    head_ = clay_.AddJoint("head", neck, {0, .275, .14});
    Part skull = {kViolet, .013};
    skull.lumps = {{neck, {{clay_.place(neck), .055}}},
                   {head_, {.from = {{0, .29, .175}, .078}, .stretch = {1.15, .92, 1}}}};
    skull.dabs = {{kCoral, {{{0, .38, .18}, .05}}, .03},
                  {kIvory, {.from = {{0, .24, .24}, .03}, .stretch = {2.4, 1, 1}}}};
    clay_.Add(skull);
  }

  // Only the large pair of eyes turns.
  void AddFace(const Side& side) {
    const int eye = clay_.AddJoint(std::string("eye") + side.suffix, head_, side(.036, .3, .23));
    clay_.AddEye(eye, .035, side(.12, .05, 1), kIvory, 0x1f9e80);
    for (const Ball& bead : {Ball{side(.076, .322, .203), .015}, {side(.066, .342, .16), .011}}) {
      clay_.Add({0x141114, .006, Finish::kGloss, {{head_, {bead}}}});
    }
    const Shape fang = {{side(.022, .245, .228), .021}, {side(.015, .2, .24), .009}};
    clay_.Add({kJade, .008, Finish::kGloss, {{head_, fang}}});
  }

  // It points `ahead_deg` forward of straight out.
  void AddLeg(const Side& side, const std::string& name, const Vec3& hip_place, float ahead_deg) {
    const auto at = [&](float out_m, float y, float radius) {
      return Ball{side(hip_place.x() + out_m * std::cos(Radians(ahead_deg)), y,
                       hip_place.z() + out_m * std::sin(Radians(ahead_deg))),
                  radius};
    };
    const Ball hip = at(0, hip_place.y(), .022);
    const Ball knee = at(.15, .38, .027);
    const Ball ankle = at(.32, .25, .021);
    const Ball tip = at(.4, .008, .014);
    const int thigh = clay_.AddJoint(name + "_hip" + side.suffix, body_, hip.centre);
    const int shin = clay_.AddJoint(name + "_knee" + side.suffix, thigh, knee.centre);
    const int tarsus = clay_.AddJoint(name + "_ankle" + side.suffix, shin, ankle.centre);
    clay_.AddJoint(name + "_foot" + side.suffix, tarsus, at(.4, 0, 0).centre);
    clay_.Add({.color = kPlum,
               .cell_m = .014,
               .lumps = {{thigh, {hip, knee}, .004},
                         {shin, {knee, ankle}, .004},
                         {tarsus, {ankle, tip}, .004}},
               .dabs = {{kCoral, {{knee.centre, .055}}, .02},
                        {kIvory, {{ankle.centre, .032}}},
                        {kCoral, {{tip.centre, .06}}, .03}}});
  }

  Sculpture clay_{"spider"};
  int body_ = kNoJoint;
  int head_ = kNoJoint;
};

}  // namespace

Model Spider() { return JumpingSpider().Make(); }

}  // namespace footfall::sculpt
