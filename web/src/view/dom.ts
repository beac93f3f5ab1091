export type Child = Node | string | null | undefined | false;
type Attributes = Record<string, string | number | boolean | undefined>;

export const present = (children: Child[]): (Node | string)[] =>
  children.filter((child): child is Node | string => Boolean(child));

function filled<Made extends Element>(made: Made, attributes: Attributes, children: Child[]): Made {
  for (const [name, value] of Object.entries(attributes))
    if (value !== undefined && value !== false)
      made.setAttribute(name, value === true ? "" : String(value));
  made.append(...present(children));
  return made;
}

/** Strings become text, and never markup. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return filled(document.createElement(tag), attributes, children);
}

export function shape(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(label: string, act: () => void, look?: string): HTMLButtonElement {
  const made = h("button", { type: "button", class: look }, label);
  made.addEventListener("click", act);
  return made;
}

/** What is inside is made when it is first opened. */
export function folded(label: string, make: () => Node): HTMLElement {
  const details = h("details", {}, h("summary", {}, label));
  details.addEventListener("toggle", () => details.append(make()), { once: true });
  return details;
}

export function download(name: string, text: string, type: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function heading(title: string, lead?: string): HTMLElement {
  document.title = `${title} · Oddsmith`;
  return h("header", { class: "title" }, h("h1", {}, title), lead && h("p", {}, lead));
}
