// The buttons and keys for the moves of the user's own creature.
import { Posture } from "../../generated/footfall/v1/tick_pb.js";
import type { Move } from "../play/moves.js";
import type { Pilot } from "../play/pilot.js";
import { bind } from "./keys.js";
import { element, say } from "./page.js";

const KEYS: [Move, string][] = [
  ["rest", "KeyC"],
  ["collapse", "KeyX"],
  ["leap", "KeyF"],
  ["sniff", "KeyE"],
  ["cling", "KeyG"],
];

export class MoveButtons {
  constructor(private readonly pilot: Pilot) {
    for (const [move, code] of KEYS) {
      bind(move, code, () => pilot.perform(move), { repeats: false });
    }
  }

  show(): void {
    const { moves } = this.pilot;
    const posture = moves?.posture ?? Posture.STAND;
    const button = (move: Move): HTMLButtonElement => element(move, HTMLButtonElement);
    for (const [move] of KEYS) button(move).disabled = !moves;
    say(element("posture", HTMLElement), Posture[posture].toLowerCase());
    button("collapse").ariaPressed = String(posture === Posture.COLLAPSE);
    button("sniff").ariaPressed = String(!!moves?.sniffs);
    button("cling").ariaPressed = String(!!moves?.clings);
  }
}
