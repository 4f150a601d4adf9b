#pragma once

#include "core/math/lanes.h"
#include "core/pose/block.h"
#include "core/world/stages.h"

HWY_BEFORE_NAMESPACE();
namespace footfall::HWY_NAMESPACE {

// Poses the block's first `count` creatures.
void PoseBlock(Block& block, int count, const StageWatch& watch);

}  // namespace footfall::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
