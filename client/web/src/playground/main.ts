// The playground: a static page on which any model can be steered over rough ground.
import { messageOf } from "./files.js";
import { addCreatureButton, onFiles, showError } from "./panel.js";
import { Playground } from "./playground.js";

// What build-page writes into creatures/.
const CREATURES = {
  quadruped: ["quadruped.glb"],
  biped: ["biped.glb"],
  hexapod: ["hexapod.glb"],
  duck: ["duck.glb", "duck.json"],
  walker: ["walker.glb", "walker.json"],
};

async function fetchFile(name: string): Promise<File> {
  const response = await fetch(`creatures/${name}`);
  if (!response.ok) throw new Error(`creatures/${name}: HTTP ${response.status}`);
  return new File([await response.blob()], name);
}

function start(): void {
  const playground = new Playground();
  const open = (names: string[]): void => void playground.open(Promise.all(names.map(fetchFile)));
  for (const [label, names] of Object.entries(CREATURES))
    addCreatureButton(label, () => open(names));
  onFiles((files) => void playground.open(files));
  open(CREATURES.quadruped);

  let lastMs: number | undefined;
  const draw = (nowMs: number): void => {
    requestAnimationFrame(draw);
    playground.drawFrame((nowMs - (lastMs ?? nowMs)) / 1000);
    lastMs = nowMs;
  };
  requestAnimationFrame(draw);
}

addEventListener("error", ({ message }) => showError(message));
try {
  start();
} catch (error) {
  showError(`This page needs WebGL 2: ${messageOf(error)}`);
}
