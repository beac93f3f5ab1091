// Where advice lacks a position, the engine's refusal names some. Here they become buttons.

import type { Fault } from "../engine/answers";
import { button, h } from "../view/dom";
import type { Field } from "../view/fields";
import { faultView } from "../view/report";

interface Offer {
  label: string;
  values: Record<string, string>;
}

const sightPattern = /^ +(?:--player (\d+) )?--choice "(.*?)"(?: --seen "(.*)")?$/gm;
const examplePattern = /with --at, written like (.*?)(?:; or |$)/;

function offersIn({ hint, notes }: Fault, typed: string): Offer[] {
  const example = examplePattern.exec(hint)?.[1]?.replaceAll("[those that are gone]", "[]");
  if (example) {
    const at = [typed, example].filter(Boolean).join(", ");
    return [{ label: at, values: { at } }];
  }
  return [...notes.join("\n").matchAll(sightPattern)].map(
    ([, player = "", choice = "", seen = ""]) => ({
      label: `${player && `Player ${player}: `}${choice}${seen && `, after ${seen}`}`,
      values: { player, choice, seen },
    }),
  );
}

export function positionPrompt(fault: Fault, fields: Field[], run: () => void): HTMLElement | null {
  const typed = fields[0]?.value ?? "";
  const buttons = offersIn(fault, typed).map(({ label, values }) =>
    button(label, () => {
      for (const field of fields) field.value = values[field.spec.key] ?? field.value;
      run();
    }),
  );
  if (buttons.length === 0) return null;
  return h(
    "div",
    {},
    typed && faultView({ ...fault, notes: [] }),
    h("p", {}, "Type a position above, or start from one of these:"),
    h("div", { class: "row offers" }, ...buttons),
  );
}
