import { button, h } from "./dom";

/** The arrow keys move among the tabs, and Enter or the space bar picks one. */
export function tabsOf(
  label: string,
  tabs: { key: string; label: string }[],
  chosen: string,
  choose: (key: string) => void,
): HTMLElement {
  const buttons = tabs.map((tab) =>
    button(tab.label, () => {
      mark(tab.key);
      choose(tab.key);
    }),
  );
  function mark(key: string): void {
    buttons.forEach((each, i) => {
      each.setAttribute("role", "tab");
      each.setAttribute("aria-selected", String(tabs[i]?.key === key));
      each.tabIndex = tabs[i]?.key === key ? 0 : -1;
    });
  }
  mark(chosen);
  const list = h("div", { class: "tabs", role: "tablist", "aria-label": label }, ...buttons);
  list.addEventListener("keydown", (event) => {
    const here = buttons.findIndex((each) => each === event.target);
    const next = { ArrowRight: here + 1, ArrowLeft: here - 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    buttons.at(next % buttons.length)?.focus();
  });
  return list;
}
