// What the command hands to the page that it opens.

/** From the creature to the camera, in the creature's frame. */
export const VIEWS = {
  side: [-1, 0.2, 0], // It walks to the right, as time does.
  front: [0, 0.2, 1],
  top: [0, 1, -0.001],
  quarter: [-0.8, 0.42, 0.75],
} as const;

export type View = keyof typeof VIEWS;

export interface InputFile {
  name: string;
  base64: string;
}

export interface Job {
  clips: InputFile[];
  ground: InputFile | undefined;
  fromS: number;
  toS: number | undefined;
  frames: number;
  columns: number;
  view: View;
  skeleton: boolean;
}

export type Outcome = { pngBase64: string } | { error: string };

declare global {
  interface Window {
    renderStrip(job: Job): Promise<Outcome>;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
