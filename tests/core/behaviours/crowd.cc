#include "tests/core/behaviours/crowd.h"

#include <cmath>

#include "tests/scenario/clips.h"

namespace footfall::scenario {

std::vector<Scenario> Crowd() {
  std::vector<Creature> creatures(19, Dog());
  creatures.insert(creatures.end(), {Biped(), Biped(), Biped(), Spider(), Hexapod(), Snake()});
  const Terrain hills = Hills();
  std::vector<Scenario> crowd;
  for (const Creature& creature : creatures) {
    const int index = static_cast<int>(crowd.size());
    const Scenario curve = Turning(creature, 0.7 * (index % 7), 25_deg_per_s + index * 2_deg_per_s);
    crowd.push_back(curve.As(index + 1).Facing(index).On(hills).AnsweredBy(kLossy));
  }
  crowd[1] = crowd[1].On(Turntable(20_deg_per_s, 1));
  crowd[2] = crowd[2].Styled({.height = 0.8f, .lameness = {0, 1}}, 1s);
  crowd[3].mode = BodyMode::kSteered;
  crowd[3] = crowd[3].At(0s, [](const Cue& cue) { cue.input.intent = Intent{{1, 0, 0}}; });
  crowd[4] = crowd[4].EachTick([](const Cue& cue) {
    cue.tick.stimuli = {{1, {2 * std::sin(cue.time.count()), 1, 2}}, {2, {-1, 0.3, -2}}};
  });
  const auto trot = Upload(Dog(), Captured(Dog(), 1.4));
  crowd[9] = crowd[9].At(0.3s, PlayingBase({.clips = {{trot}}}));
  crowd[8] = crowd[8]
                 .At(0.6s, Acting({.clip = trot, .ending = Ending::kLoop, .mask = {{"neck1"}}}))
                 .At(0.8s, Acting({.slot = 1,
                                   .clip = trot,
                                   .weight = 0.2f,
                                   .ending = Ending::kLoop,
                                   .mask = {{"tail1"}},
                                   .additive = true}));
  return crowd;
}

}  // namespace footfall::scenario
