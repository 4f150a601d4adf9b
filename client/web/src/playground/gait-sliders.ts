// The Gait panel's sliders. Their ranges are the useful part of what the core accepts.
import type { Field, GaitKind } from "./spec-draft.js";

export interface Slider extends Field {
  label: string;
  min: number;
  max: number;
  step: number;
  /** The value that changes nothing. A row's depends on the body, and only the core knows it. */
  neutral?: number;
  unit?: string;
}

function factor(name: string, label: string, max = 4, min = 0): Slider {
  return { name, label, min, max, step: 0.01, neutral: 1 };
}

function angle(name: string, label: string, min: number, max: number): Slider {
  return { name, label, min, max, step: 1, neutral: 0, unit: "°" };
}

export const STEP_SLIDERS: Slider[] = [
  factor("stride", "Stride", 2, 0.3),
  factor("lift", "Lift"),
  factor("bob", "Bob"),
  factor("arm_swing", "Arm swing"),
];

export const SLIDER_SECTIONS: Record<string, Slider[]> = {
  Posture: [
    factor("height", "Hip height", 1.2, 0.3),
    angle("lean_deg", "Lean", -60, 60),
    angle("neck_deg", "Neck", -90, 90),
    angle("tail_deg", "Tail", -90, 90),
    angle("elbow_deg", "Elbows", -45, 120),
  ].map((slider) => ({ ...slider, group: "posture" })),
  Curves: [
    factor("sway", "Sway"),
    factor("hips", "Hips"),
    factor("shoulders", "Shoulders"),
    factor("back", "Back"),
    factor("nod", "Nod"),
    factor("tail", "Tail"),
    factor("feet", "Foot roll"),
    factor("follow_through", "Follow-through"),
  ].map((slider) => ({ ...slider, group: "curves" })),
  "Weight and life": [
    { ...factor("weight", "Weight"), neutral: 0 },
    factor("idle", "Idle", 3),
    factor("variety", "Variety", 3),
  ],
};

/** From the slowest. */
export function gaitsOf(legCount: number): GaitKind[] {
  if (legCount <= 2) return ["walk", "run"];
  return legCount <= 4 ? ["walk", "trot", "canter", "gallop"] : ["wave", "ripple", "tripod"];
}

export function rowSliders(row: GaitKind, legCount: number): Slider[] {
  const duty = { row, min: 0.15, max: 0.9, step: 0.01 };
  const froude = { row, min: 0, max: legCount === 3 || legCount === 4 ? 6 : 2, step: 0.01 };
  const isSlowest = row === gaitsOf(legCount)[0];
  return [
    ...(isSlowest ? [] : [{ ...froude, name: "from_froude", label: "From Froude" }]),
    { ...duty, name: "duty", label: "Duty" },
    { ...duty, name: "fast_duty", label: "Fast duty" },
  ];
}
