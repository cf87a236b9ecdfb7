type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number>;

/** A string always becomes a text node, so nothing that an app has named can become markup. */
function filled<Made extends Element>(element: Made, attributes: Attributes, children: Child[]): Made {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children.filter((child): child is Node | string => Boolean(child)));
  return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function checkbox(label: string, checked: boolean, onChange: (checked: boolean) => void): HTMLElement {
  const input = html("input", { type: "checkbox" });
  input.checked = checked;
  input.onchange = () => onChange(input.checked);
  return html("label", {}, input, label);
}

/** Makes `index` the one element among `all` that is current, and scrolls to it. */
export function markCurrent(all: ReadonlyMap<number, HTMLElement>, index: number): void {
  for (const [at, element] of all) {
    if (at === index) element.setAttribute("aria-current", "true");
    else element.removeAttribute("aria-current");
  }
  all.get(index)?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

export function duration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 60_000) return `${(ms / 1000).toFixed(1)} s`;
  return `${Math.floor(ms / 60_000)} min ${Math.floor((ms % 60_000) / 1000)} s`;
}
