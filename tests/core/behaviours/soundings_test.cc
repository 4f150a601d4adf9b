#include "core/locomotion/ground/soundings.h"

#include <gtest/gtest.h>

#include <vector>

namespace footfall {
namespace {

void Sound(uint32_t count, Soundings& soundings, SpareSheets& spares) {
  for (uint32_t serial = 1; serial <= count; ++serial) soundings.Add(spares).serial = serial;
}

TEST(Soundings, FootKeepsTheNewestThroughBorrowingAndGivingBack) {
  SpareSheets spares;
  Soundings soundings;
  Sound(kMaxSoundings + 2, soundings, spares);
  ASSERT_EQ(soundings.size(), kMaxSoundings);
  EXPECT_EQ(soundings.begin()->serial, 3);

  soundings.EraseIf([](const Sounding& sounding) { return sounding.serial % 20 != 0; });
  soundings.GiveBackUnusedSheet(spares);
  EXPECT_EQ(soundings.borrowed_bytes(), 0);
  ASSERT_EQ(soundings.size(), 2);
  EXPECT_EQ(soundings.begin()[0].serial, 20);
  EXPECT_EQ(soundings.begin()[1].serial, 40);
}

TEST(Soundings, WorldKeepsTheSheetsOfARushForAWhileAndThenFreesMost) {
  SpareSheets spares;
  std::vector<Soundings> feet(1000);
  for (int rush = 0; rush < 2; ++rush) {  // The first makes room for them to come back to.
    for (Soundings& foot : feet) Sound(kMaxSoundings, foot, spares);
    spares.EndTick();
    for (Soundings& foot : feet) {
      foot.clear();
      foot.GiveBackUnusedSheet(spares);
    }
    spares.EndTick();
  }
  EXPECT_GT(spares.bytes(), feet.size() * sizeof(Sheet));
  for (int tick = 0; tick < 60; ++tick) spares.EndTick();
  EXPECT_LT(spares.bytes(), feet.size() * sizeof(Sheet) / 5);
}

}  // namespace
}  // namespace footfall
