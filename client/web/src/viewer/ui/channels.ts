// A row for each channel of a rig. It shows what the world has, not what was asked for.
import { type Channel, ChannelType } from "../../generated/footfall/v1/controls_pb.js";
import { make, say } from "./page.js";

export interface ChannelRow {
  element: HTMLElement;
  /** Without a value, the channel is the creature's own. */
  show(value: number | undefined): void;
}

export function channelRow(channel: Channel, set: (value?: number) => void): ChannelRow {
  const element = make("div");
  element.role = "group";
  element.ariaLabel = element.title = channel.name;
  const name = make("span", channel.name);
  const state = (label: string, value?: number): ChannelRow => {
    const button = make("button", label);
    button.onclick = () => set(value);
    return { element: button, show: (now) => (button.ariaPressed = String(now === value)) };
  };
  const parts =
    channel.type === ChannelType.SWITCH
      ? [state("own"), state("off", 0), state("on", 1)]
      : [state("own"), slider(channel, set), readout()];
  element.append(name, ...parts.map((part) => part.element));
  return { element, show: (value) => parts.forEach((part) => part.show(value)) };
}

function slider(channel: Channel, set: (value: number) => void): ChannelRow {
  const { name, min, max, defaultValue } = channel;
  const element = make("input");
  Object.assign(element, { type: "range", step: "any", min, max, ariaLabel: name });
  element.oninput = () => set(element.valueAsNumber);
  const show = (value: number | undefined): void => {
    // The world's answer comes late, and would pull the thumb from under the user.
    if (document.activeElement !== element) element.valueAsNumber = value ?? defaultValue ?? 0;
  };
  return { element, show };
}

function readout(): ChannelRow {
  const element = make("output");
  const short = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 });
  const show = (value?: number): void =>
    say(element, value === undefined ? "" : short.format(value));
  return { element, show };
}
