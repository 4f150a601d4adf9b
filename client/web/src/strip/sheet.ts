// The picture: for each clip, a heading and its frames with their times.

const WIDTH_PX = 1920;
const MAX_TILE_PX = 640;
const HEADING_PX = 26;
const GAP_PX = 2;
const INK = "#1d2530";

export interface Section {
  heading: string;
  tiles: { label: string; image: HTMLCanvasElement }[];
}

export function tileWidth(columns: number): number {
  return Math.min(MAX_TILE_PX, Math.floor(WIDTH_PX / columns)) - GAP_PX;
}

function newCanvas(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  // The hint keeps the canvas off the GPU, which is slow when it is emulated.
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error(`cannot make a picture of ${width} by ${height} pixels`);
  return context;
}

export function snapshot(source: HTMLCanvasElement): HTMLCanvasElement {
  const copy = newCanvas(source.width, source.height);
  copy.drawImage(source, 0, 0);
  return copy.canvas;
}

export function layOut(sections: readonly Section[], columns: number): HTMLCanvasElement {
  const pitchX = tileWidth(columns) + GAP_PX;
  const pitchY = ({ tiles }: Section): number => (tiles[0]?.image.height ?? 0) + GAP_PX;
  const heightOf = (section: Section): number =>
    HEADING_PX + Math.ceil(section.tiles.length / columns) * pitchY(section);
  const height = sections.reduce((sum, section) => sum + heightOf(section), 0);
  const sheet = newCanvas(columns * pitchX - GAP_PX, height);
  sheet.fillStyle = INK;
  sheet.fillRect(0, 0, sheet.canvas.width, height);
  sheet.font = "14px sans-serif";

  for (const section of sections) {
    sheet.fillStyle = "white";
    sheet.fillText(section.heading, 6, 18);
    sheet.fillStyle = INK;
    section.tiles.forEach(({ label, image }, index) => {
      const x = (index % columns) * pitchX;
      const y = HEADING_PX + Math.floor(index / columns) * pitchY(section);
      sheet.drawImage(image, x, y);
      sheet.fillText(label, x + 6, y + 17);
    });
    sheet.translate(0, heightOf(section));
  }
  return sheet.canvas;
}
