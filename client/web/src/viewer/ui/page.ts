// The page's elements. Words reach them only as text.

export function element<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  text = "",
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), { textContent: text });
}

/** Leaves an unchanged text alone, so that it can be selected and is not read out again. */
export function say(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

/** It stays until it is closed or replaced. */
export function showError(what: string, cause?: unknown): void {
  const banner = element("error", HTMLElement);
  const words = cause instanceof Error ? `${what}: ${cause.message}` : what;
  say(element("error-text", HTMLElement), words);
  banner.hidden = false;
  element("dismiss", HTMLButtonElement).onclick = () => (banner.hidden = true);
}
