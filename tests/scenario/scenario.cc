#include "tests/scenario/scenario.h"

namespace footfall::scenario {

Scenario Scenario::EachTick(Script script) const {
  Scenario changed = *this;
  changed.scripts.push_back(std::move(script));
  return changed;
}

Scenario Scenario::At(Seconds time, Script script) const {
  // Each play has its own copy of `done`.
  return EachTick([time, script = std::move(script), done = false](const Cue& cue) mutable {
    if (cue.time > time && !std::exchange(done, true)) script(cue);
  });
}

Scenario Scenario::Styled(const Style& style, Seconds from) const {
  return At(from, [style](const Cue& cue) { cue.input.style = style; });
}

Scenario Scenario::Holding(const ControlInput& control, Seconds from) const {
  return At(from, [control](const Cue& cue) { cue.input.controls.push_back(control); });
}

Scenario Scenario::Moving(std::function<ControlInput(Seconds)> control) const {
  return EachTick([control = std::move(control)](const Cue& cue) {
    cue.input.controls.push_back(control(cue.time));
  });
}

Scenario Scenario::Setting(const ChannelInput& channel, Seconds from) const {
  return At(from, [channel](const Cue& cue) { cue.input.channels.push_back(channel); });
}

Scenario Following(Creature creature, std::vector<Move> moves) {
  return {.creature = std::move(creature), .moves = std::move(moves)};
}

Scenario Standing(Creature creature) { return Following(std::move(creature), {}); }

Scenario Walking(Creature creature, double speed_mps, Seconds lasts) {
  return Following(std::move(creature), {{.lasts = lasts, .forward_mps = speed_mps}});
}

Scenario Turning(Creature creature, double speed_mps, double turn_rad_per_s) {
  return Following(std::move(creature),
                   {{.forward_mps = speed_mps, .turn_rad_per_s = turn_rad_per_s}});
}

Scenario Steered(Creature creature) {
  return {.creature = std::move(creature), .mode = BodyMode::kSteered};
}

}  // namespace footfall::scenario
