#include <initializer_list>
#include <string>
#include <utility>

#include "client/assets/creatures/sculpture.h"
#include "client/assets/creatures/species.h"

namespace footfall::sculpt {
namespace {

class Robot {
 public:
  Model Make() && {
    AddHull();
    AddHead();
    for (const Side& side : kSides) AddLeg(side, "front", 1);
    for (const Side& side : kSides) AddLeg(side, "hind", -1);
    return std::move(clay_).Finished();
  }

 private:
  static constexpr Srgb kEnamel = 0xf1efe6;
  static constexpr Srgb kSignal = 0xe8492f;
  static constexpr Srgb kGraphite = 0x343a46;
  static constexpr Srgb kSteel = 0x9aa5b4;
  static constexpr Srgb kLamp = 0x4fe6ff;

  // Each piece follows one joint, so nothing bends.
  void AddPiece(int joint, Srgb color, float cell_m, std::initializer_list<Shape> shapes) {
    Part piece = {color, cell_m, Finish::kGloss};
    for (const Shape& shape : shapes) piece.lumps.push_back({joint, shape, kFlushM});
    clay_.Add(piece);
  }

  void AddHull() {
    const int root = clay_.AddJoint("root", kNoJoint, Vec3::Zero());
    body_ = clay_.AddJoint("body", root, {0, .54, 0});
    const auto deck = [](float y, float radius, const Vec3& stretch) {
      return Shape{{{0, y, -.1}, radius}, {{0, y, .1}, radius}, stretch};
    };
    AddPiece(body_, kGraphite, .026, {deck(.51, .17, {1, .55, 1})});
    AddPiece(body_, kSignal, .018, {deck(.585, .215, {1, .2, 1})});
    AddPiece(body_, kEnamel, .022, {deck(.61, .195, {1, .62, 1})});
    for (const Side& side : kSides) {
      const Ball front = {side(.065, .73, -.05), .05};
      const Ball back = {side(.065, .72, -.22), .05};
      AddPiece(body_, kSteel, .016, {{front, back, {1, 1, .5}}});
      AddPiece(body_, kLamp, .01, {{{back.centre - Vec3(0, 0, .01), .028}}});
    }
  }

  void AddHead() {
    const int neck = clay_.AddJoint("neck", body_, {0, .68, .16});
    const int head = clay_.AddJoint("head", neck, {0, .81, .21});
    AddPiece(neck, kGraphite, .014, {{{clay_.place(neck), .03}, {clay_.place(head), .024}}});
    const auto bar = [](float half_width, float z, float radius) {
      return Shape{{{-half_width, .87, z}, radius}, {{half_width, .87, z}, radius}};
    };
    AddPiece(head, kEnamel, .016, {bar(.055, .23, .092)});
    AddPiece(head, kGraphite, .012, {bar(.052, .263, .07)});
    for (const Side& side : kSides) {
      const int eye = clay_.AddJoint(std::string("eye") + side.suffix, head, side(.05, .872, .308));
      clay_.AddEye(eye, .036, Vec3::UnitZ(), kLamp, kLamp);
      AddPiece(head, kSignal, .01, {{.from = {side(.14, .87, .225), .045}, .stretch = {.5, 1, 1}}});
    }

    const int aerial = clay_.AddJoint("aerial", head, {0, .95, .21});
    const Vec3 tip = {0, 1.08, .18};
    AddPiece(aerial, kGraphite, .005, {{{clay_.place(aerial), .008}, {tip, .006}}});
    AddPiece(aerial, kSignal, .008, {{{tip, .02}}});
  }

  // `end` is 1 at the front and -1 at the back.
  void AddLeg(const Side& side, const std::string& name, float end) {
    const Vec3 hip_at = side(.16, .5, end * .19);
    const Vec3 knee_at = side(.39, .55, end * .38);
    const Vec3 ankle_at = side(.36, .11, end * .36);
    const int hip = clay_.AddJoint(name + "_hip" + side.suffix, body_, hip_at);
    const int knee = clay_.AddJoint(name + "_knee" + side.suffix, hip, knee_at);
    const int ankle = clay_.AddJoint(name + "_ankle" + side.suffix, knee, ankle_at);
    const auto down_shin = [&](float share, float radius) {
      return Ball{knee_at + share * (ankle_at - knee_at), radius};
    };
    AddPiece(hip, kSteel, .016, {{{hip_at, .055}}, {{hip_at, .027}, {knee_at, .027}}});
    AddPiece(knee, kSignal, .016, {{{knee_at, .056}}});
    AddPiece(knee, kEnamel, .018, {{down_shin(.2, .055), down_shin(.58, .036)}});
    AddPiece(knee, kSteel, .013, {{down_shin(.6, .018), down_shin(1, .018)}});
    AddPiece(ankle, kGraphite, .014, {{{ankle_at - Vec3(0, .01, 0), .046}}});

    const auto at = [&](float outward, float y, float z) -> Vec3 {
      return side(.36f + outward, y, end * .36f + z);
    };
    const int claw = clay_.AddJoint(name + "_claw" + side.suffix, ankle, at(0, .09, .03));
    const int talon = clay_.AddJoint(name + "_talon" + side.suffix, claw, at(0, .075, .1));
    for (const float fork : {-1.f, 1.f}) {
      const Ball knuckle = {at(fork * .04f, .075, .1), .02};
      AddPiece(claw, kGraphite, .011, {{{at(fork * .018f, .09, .03), .016}, knuckle}});
      AddPiece(talon, kSignal, .009,
               {{{knuckle.centre, .024}, {at(fork * .048f, .005, .135), .01}}});
    }
    const int thumb = clay_.AddJoint(name + "_thumb" + side.suffix, ankle, at(0, .09, -.03));
    const Ball knuckle = {at(0, .07, -.085), .02};
    AddPiece(thumb, kGraphite, .011, {{{clay_.place(thumb), .016}, knuckle}});
    AddPiece(thumb, kSignal, .009, {{{knuckle.centre, .024}, {at(0, .005, -.11), .01}}});
  }

  Sculpture clay_{"walker"};
  int body_ = kNoJoint;
};

}  // namespace

Model Walker() { return Robot().Make(); }

}  // namespace footfall::sculpt
