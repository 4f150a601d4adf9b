#include "core/locomotion/ground/ground_samples.h"

#include <gtest/gtest.h>

#include <vector>

namespace footfall {
namespace {

void Sound(uint32_t count, GroundSamples& ground_samples, SampleBufferPool& spares) {
  for (uint32_t serial = 1; serial <= count; ++serial) ground_samples.Add(spares).serial = serial;
}

TEST(GroundSamples, FootKeepsTheNewestThroughBorrowingAndGivingBack) {
  SampleBufferPool spares;
  GroundSamples ground_samples;
  Sound(kMaxGroundSamples + 2, ground_samples, spares);
  ASSERT_EQ(ground_samples.size(), kMaxGroundSamples);
  EXPECT_EQ(ground_samples.begin()->serial, 3);

  ground_samples.EraseIf(
      [](const GroundSample& ground_sample) { return ground_sample.serial % 20 != 0; });
  ground_samples.GiveBackUnusedBuffer(spares);
  EXPECT_EQ(ground_samples.borrowed_bytes(), 0);
  ASSERT_EQ(ground_samples.size(), 2);
  EXPECT_EQ(ground_samples.begin()[0].serial, 20);
  EXPECT_EQ(ground_samples.begin()[1].serial, 40);
}

TEST(GroundSamples, WorldKeepsTheBuffersOfARushForAWhileAndThenFreesMost) {
  SampleBufferPool spares;
  std::vector<GroundSamples> feet(1000);
  for (int rush = 0; rush < 2; ++rush) {  // The first makes room for them to come back to.
    for (GroundSamples& foot : feet) Sound(kMaxGroundSamples, foot, spares);
    spares.EndTick();
    for (GroundSamples& foot : feet) {
      foot.clear();
      foot.GiveBackUnusedBuffer(spares);
    }
    spares.EndTick();
  }
  EXPECT_GT(spares.bytes(), feet.size() * sizeof(SampleBuffer));
  for (int tick = 0; tick < 60; ++tick) spares.EndTick();
  EXPECT_LT(spares.bytes(), feet.size() * sizeof(SampleBuffer) / 5);
}

}  // namespace
}  // namespace footfall
