// What names suggest. A hint chooses between joints that the geometry already allows.
#pragma once

#include "core/rig/auto/stick_figure.h"

namespace footfall::auto_rig {

inline bool IsCalledControl(const StickFigure& figure, int joint) {
  return figure.IsCalled(joint, {"ik", "fk", "mch", "org", "ctrl", "control", "pole", "target"});
}

inline bool IsCalledAttire(const StickFigure& figure, int joint) {
  return figure.IsCalled(joint, {"skirt", "dress", "coat", "cape", "cloak", "cloth", "robe",
                                 "scarf", "hair", "ribbon", "weapon", "prop", "armor", "armour"});
}

// Feelers swing as ears do.
inline bool IsCalledEar(const StickFigure& figure, int joint) {
  return figure.IsCalled(joint, {"ear", "antenna", "antennae", "feeler"});
}

// Other than an eye or an ear.
inline bool IsCalledFacePart(const StickFigure& figure, int joint) {
  return figure.IsCalled(
      joint, {"lid",   "eyelid",  "brow",    "eyebrow",  "blink",  "lash", "lip",  "cheek",
              "mouth", "jaw",     "teeth",   "tooth",    "fang",   "tusk", "horn", "antler",
              "nose",  "nostril", "whisker", "mandible", "target", "ik"});
}

inline bool IsCalledTip(const StickFigure& figure, int joint) {
  return figure.IsCalled(joint, {"end", "tip", "nub", "leaf"});
}

inline bool IsCalledTwist(const StickFigure& figure, int joint) {
  return figure.IsCalled(joint, {"twist", "roll"});
}

// 1 for left, -1 for right, and 0 for neither.
inline int CalledSide(const StickFigure& figure, int joint) {
  return static_cast<int>(figure.IsCalled(joint, {"l", "left"})) -
         static_cast<int>(figure.IsCalled(joint, {"r", "right"}));
}

}  // namespace footfall::auto_rig
