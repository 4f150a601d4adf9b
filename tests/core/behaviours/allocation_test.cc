// Counts calls to operator new, which this file replaces for the whole test program.
#include <gtest/gtest.h>

#include <cstdlib>
#include <new>

#include "core/world/world.h"
#include "tests/core/behaviours/crowd.h"
#include "tests/core/behaviours/puppets.h"
#include "tests/core/behaviours/reactive_scenes.h"
#include "tests/scenario/play.h"

namespace {

thread_local int allocations = 0;

void* Counted(size_t bytes, size_t alignment) {
  ++allocations;
  if (void* memory = std::aligned_alloc(alignment, (bytes / alignment + 1) * alignment)) {
    return memory;
  }
  throw std::bad_alloc();
}

}  // namespace

// Inlined, these would look to the compiler like free() on memory from new.
[[gnu::noinline]] void* operator new(size_t bytes) { return Counted(bytes, alignof(max_align_t)); }
[[gnu::noinline]] void* operator new(size_t bytes, std::align_val_t alignment) {
  return Counted(bytes, static_cast<size_t>(alignment));
}
// By default this calls the first, but AddressSanitizer has one of its own.
[[gnu::noinline]] void* operator new(size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  return Counted(bytes, alignof(max_align_t));
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, size_t) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::align_val_t) noexcept {
  std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, size_t, std::align_val_t) noexcept {
  std::free(memory);
}

namespace footfall::scenario {
namespace {

void ExpectNoAllocations(const std::vector<Scenario>& scenarios) {
  constexpr size_t kWarmUpTicks = 240;
  const Recording recording = PlayTogether(scenarios, 8s);
  World world;
  TickOutputs outputs;
  // The caller owns these, and a busier tick than any before would grow them.
  outputs.events.reserve(1000);
  outputs.probes.reserve(1000);
  for (const TickInputs& tick : recording.ticks) {
    const int before = allocations;
    const bool stepped = world.Step(tick, outputs).ok();
    const int made = allocations - before;
    ASSERT_TRUE(stepped);
    if (world.tick() == 1) {
      EXPECT_GT(made, 0) << "allocations are not being counted";
    }
    if (world.tick() > kWarmUpTicks) {
      ASSERT_EQ(made, 0) << "at tick " << world.tick();
    }
  }
}

TEST(Cost, StepAllocatesNothingInSteadyState) { ExpectNoAllocations(Crowd()); }

TEST(Cost, ReactiveStepsAndGlidesAllocateNothing) {
  const Creature creature =
      Reactive(Quadruped(), {.loose_feet = LooseFeet::kTuck, .lift_curve = {{0.5f, 0.1f}}});
  ExpectNoAllocations(
      {Walking(creature, 0.8).On(Hills()).At(5s, Commanding({.leg = 1})).At(6s, [](const Cue& cue) {
        cue.input.glide = Glide::kSliding;
      })});
}

TEST(Cost, HeldControlsAllocateNothing) { ExpectNoAllocations(HandledPuppets()); }

}  // namespace
}  // namespace footfall::scenario
