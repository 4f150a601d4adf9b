#include <string>
#include <utility>

#include "client/assets/creatures/sculpture.h"
#include "client/assets/creatures/species.h"

namespace footfall::sculpt {
namespace {

class Duckling {
 public:
  Model Make() && {
    AddBody();
    AddHead();
    for (const Side& side : kSides) {
      AddEye(side);
      AddWing(side);
      AddLeg(side);
    }
    clay_.Add(down_);
    return std::move(clay_).Finished();
  }

 private:
  static constexpr Srgb kYolk = 0xffd23c;
  static constexpr Srgb kButter = 0xfff0b0;
  static constexpr Srgb kHoney = 0xf7b527;
  static constexpr Srgb kOrange = 0xff8324;
  static constexpr Srgb kBlush = 0xffa45e;

  void AddBody() {
    root_ = clay_.AddJoint("root", kNoJoint, Vec3::Zero());
    body_ = clay_.AddJoint("body", root_, {0, .38, 0});
    const int rump = clay_.AddJoint("tail_1", body_, {0, .41, -.14});
    const int tail = clay_.AddJoint("tail_2", rump, {0, .47, -.25});
    const Ball dock = {clay_.place(tail), .065};
    down_.lumps = {{body_, {.from = {{0, .4, 0}, .2}, .stretch = {1.05, .87, 1.1}}},
                   {rump, {{clay_.place(rump), .12}, dock}, .05},
                   {tail, {dock, {{0, .56, -.31}, .018}}, .01}};
    down_.dabs = {{kButter, {{{0, .31, .17}, .14}}, .09}, {kButter, {{{0, .58, -.33}, .07}}, .06}};
  }

  void AddHead() {
    const int neck = clay_.AddJoint("neck", body_, {0, .51, .07});
    head_ = clay_.AddJoint("head", neck, {0, .6, .09});
    down_.lumps.push_back({neck, {{clay_.place(neck), .095}, {clay_.place(head_), .085}}, .03});
    Part skull = {kYolk, .014};
    skull.lumps = {{head_, {.from = {{0, .675, .11}, .135}, .stretch = {1.05, .97, 1}}}};
    for (const Side& side : kSides) {
      skull.dabs.push_back({kBlush, {{side(.112, .635, .19), .028}}, .025});
    }
    clay_.Add(skull);

    const Shape upper = {{{0, .652, .22}, .034}, {{0, .648, .305}, .022}, {2.1, .8, 1.2}};
    const Shape lower = {{{0, .628, .21}, .028}, {{0, .622, .285}, .015}, {2.1, .8, 1.2}};
    for (const Shape& bill : {upper, lower}) {
      clay_.Add({kOrange, .008, Finish::kGloss, {{head_, bill}}});
    }

    const int tuft = clay_.AddJoint("tuft", head_, {0, .795, .11});
    Part feathers = {kHoney, .007};
    for (const Vec3& tip : {Vec3(0, .85, .15), Vec3(0, .87, .105), Vec3(0, .845, .06)}) {
      feathers.lumps.push_back({tuft, {{clay_.place(tuft), .009}, {tip, .015}}, .004});
    }
    clay_.Add(feathers);
  }

  void AddEye(const Side& side) {
    const int eye = clay_.AddJoint(std::string("eye") + side.suffix, head_, side(.06, .708, .202));
    clay_.AddEye(eye, .035, side(.25, .05, 1), 0xffffff, 0x3a2a20);
  }

  void AddWing(const Side& side) {
    const int wing = clay_.AddJoint(std::string("wing") + side.suffix, body_, side(.185, .46, .06));
    const Ball root = {side(.2, .42, .03), .085};
    Part feathers = {kHoney, .012};
    for (const Vec3& tip : {side(.25, .43, -.14), side(.255, .375, -.12), side(.25, .335, -.07)}) {
      feathers.lumps.push_back({wing, {root, {tip, .032}, {.42, 1, 1}}, .004});
    }
    clay_.Add(feathers);
  }

  // The foot hangs from the root, so that it does not stretch with the leg.
  void AddLeg(const Side& side) {
    const std::string suffix = side.suffix;
    const Vec3 ankle = side(.095, .03, 0);
    const int leg = clay_.AddJoint("leg" + suffix, body_, side(.095, .34, 0));
    const int foot = clay_.AddJoint("foot" + suffix, root_, ankle);
    clay_.Add({kOrange, .012, Finish::kMatte, {{leg, {{clay_.place(leg), .022}, {ankle, .018}}}}});

    const Ball heel = {side(.095, .016, 0), .027};
    Part web = {kOrange, .008, Finish::kMatte, {{foot, {heel, {ankle, .025}}}}};
    for (const Vec3& toe : {side(.05, .01, .115), side(.11, .01, .14), side(.168, .01, .105)}) {
      const Ball skin = {0.72f * toe + 0.28f * heel.centre, .036};
      web.lumps.push_back({foot, {{heel.centre, .02}, {toe, .016}}, .008});
      web.lumps.push_back({foot, {{heel.centre, .02}, skin, {1, .36, 1}}, .008});
    }
    clay_.Add(web);
  }

  Sculpture clay_{"duck"};
  Part down_ = {kYolk, .02};
  int root_ = kNoJoint;
  int body_ = kNoJoint;
  int head_ = kNoJoint;
};

}  // namespace

Model Duck() { return Duckling().Make(); }

}  // namespace footfall::sculpt
