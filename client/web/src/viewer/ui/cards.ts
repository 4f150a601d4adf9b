// The cards that fold. A small window starts without the panel, and has room for one open card.
import { element } from "./page.js";

export function foldCardsToFit(): void {
  const small = matchMedia("(max-width: 740px)");
  const [panel, rig] = [element("panel", HTMLDetailsElement), element("rig", HTMLDetailsElement)];
  const opensAlone = (card: HTMLDetailsElement, other: HTMLDetailsElement): void => {
    card.ontoggle = () => {
      if (card.open && small.matches) other.open = false;
    };
  };
  opensAlone(panel, rig);
  opensAlone(rig, panel);
  small.onchange = () => (panel.open = !small.matches);
  panel.open = !small.matches;
}
