#include <cmath>
#include <string>
#include <utility>

#include "client/assets/creatures/sculpture.h"
#include "client/assets/creatures/species.h"

namespace footfall::sculpt {
namespace {

class GrassSnake {
 public:
  Model Make() && {
    AddBody();
    AddHead();
    for (const Side& side : kSides) AddFace(side);
    clay_.Add(scales_);
    return std::move(clay_).Finished();
  }

 private:
  static constexpr Srgb kLeaf = 0x4fb548;
  static constexpr Srgb kPine = 0x1d6648;
  static constexpr Srgb kLemon = 0xffd84a;
  static constexpr Srgb kBelly = 0xf6f0c0;
  static constexpr int kLinks = 24;
  static constexpr float kLinkM = .07f;

  // Thickest a third of the way along, and a little sunk, which flattens the belly.
  static Ball Girth(int link) {
    const float share = static_cast<float>(link) / kLinks;
    const float radius = .013f + .045f * std::sin(kPi * (.24f + .76f * share));
    return {{0, .88f * radius, .7f - kLinkM * static_cast<float>(link)}, radius};
  }

  void AddBody() {
    const int root = clay_.AddJoint("root", kNoJoint, Vec3::Zero());
    int joint = body_ = clay_.AddJoint("body", root, Girth(0).centre);
    for (int link = 0; link < kLinks; ++link) {
      const Ball from = Girth(link);
      const Ball to = Girth(link + 1);
      if (link > 0) joint = clay_.AddJoint("tail_" + std::to_string(link), joint, from.centre);
      scales_.lumps.push_back({joint, {from, to, {1.1, 1, 1}}, kFlushM});
      const auto under = [](const Ball& ball) {
        return Ball{ball.centre - Vec3(0, ball.radius, 0), .8f * ball.radius};
      };
      scales_.dabs.push_back({kBelly, {under(from), under(to), {2.2, 1, 1}}, .012});
      if (link % 2 == 0) continue;
      const Vec3 back = from.centre + Vec3(0, from.radius, 0);
      scales_.dabs.push_back({kPine, {.from = {back, from.radius}, .stretch = {1.25, 1, .9}}, .01});
      scales_.dabs.push_back({kLemon, {{back, .42f * from.radius}}, .01});
    }
  }

  void AddHead() {
    const Ball nape = {{0, .043, .77}, .041};
    const Ball throat = {{0, .062, .835}, .039};
    const Ball skull = {{0, .085, .895}, .038};
    const int lower = clay_.AddJoint("neck_1", body_, nape.centre);
    const int upper = clay_.AddJoint("neck_2", lower, throat.centre);
    head_ = clay_.AddJoint("head", upper, skull.centre);
    const Vec3 wide = {1.1, 1, 1};
    scales_.lumps.push_back({body_, {Girth(0), nape, wide}, kFlushM});
    scales_.lumps.push_back({lower, {nape, throat, wide}, kFlushM});
    scales_.lumps.push_back({upper, {throat, skull, wide}, kFlushM});
    scales_.dabs.push_back({kLemon, {.from = {{0, .09, .83}, .02}, .stretch = {4, 3, 1}}, .01});
    scales_.dabs.push_back({kBelly, {{{0, 0, .7}, .035}, {{0, .04, .9}, .032}, {2.2, 1, 1}}, .012});

    Part face = {kLeaf, .008};
    face.lumps = {{head_, {{{0, .092, .93}, .054}, {{0, .083, 1.005}, .034}, {1.25, .85, 1}}}};
    face.dabs = {{kBelly, {{{0, .035, .92}, .045}, {{0, .04, 1.03}, .04}, {2.4, 1, 1}}, .008},
                 {kPine, {{{0, .14, .9}, .028}, {{0, .125, .985}, .012}}, .01}};
    for (const Side& side : kSides) {
      face.dabs.push_back({kPine, {{side(.015, .098, 1.031), .007}}, .004});
    }
    clay_.Add(face);

    const Ball fork = {{0, .07, 1.07}, .005};
    Part tongue = {0xe8384f, .0035, Finish::kGloss, {{head_, {{{0, .076, 1.03}, .006}, fork}}}};
    for (const Side& side : kSides) {
      tongue.lumps.push_back({head_, {fork, {side(.013, .072, 1.096), .0035}}, kFlushM});
    }
    clay_.Add(tongue);
  }

  void AddFace(const Side& side) {
    const int eye = clay_.AddJoint(std::string("eye") + side.suffix, head_, side(.038, .122, .962));
    clay_.AddEye(eye, .025, side(.55, .1, 1), 0xfffbe8, 0xf0a020);
  }

  Sculpture clay_{"snake"};
  Part scales_ = {kLeaf, .012};
  int body_ = kNoJoint;
  int head_ = kNoJoint;
};

}  // namespace

Model Snake() { return GrassSnake().Make(); }

}  // namespace footfall::sculpt
