import { linkTo, type Visit } from "../address";
import { h, heading } from "../view/dom";
import * as form from "../view/fields";
import { Outlet } from "../view/outlet";
import { reportView } from "../view/report";

const runnerSpec: form.FieldSpec = {
  key: "runner",
  label: "The runner",
  initial: "zigzag",
  isWide: true,
  options: [
    ["zigzag", "Zigzags, as Besicovitch would"],
    ["rim", "Runs round the rim"],
    ["chords", "Runs along Croft's chords"],
    ["dash", "Dashes for the edge"],
    ["still", "Stands still"],
  ],
};

const pursuerSpec: form.FieldSpec = {
  key: "pursuer",
  label: "The pursuer",
  initial: "radius",
  isWide: true,
  options: [
    ["radius", "A lion that stays on his radius"],
    ["straight", "A lion that aims at him"],
    ["ahead", "A lion that knows his next step"],
    ["shadow", "Porters who shadow him"],
    ["chase", "Porters who head him off"],
  ],
};

const arenas: [string, string][] = [
  ["", "Disc"],
  ["square", "Square"],
];

const specs: form.FieldSpec[] = [
  { key: "arena", label: "Arena", options: arenas },
  { key: "speed", label: "His speed", placeholder: "1" },
  { key: "pursuer-speed", label: "Their speed", placeholder: "1" },
  { key: "from", label: "He starts at", placeholder: "x,y" },
];

const moreSpecs: form.FieldSpec[] = [
  { key: "porters", label: "Porters", placeholder: "4", keyboard: "numeric" },
  { key: "lion-at", label: "The lion starts at", placeholder: "0,0" },
  { key: "lengths", label: "Zigzag step n", placeholder: "1/(2*n)" },
  { key: "steps", label: "Steps", placeholder: "12", keyboard: "numeric" },
];

const examples: [string, Record<string, string>][] = [
  ["Caught on the rim", { runner: "rim" }],
  ["The zigzag that always escapes", { pursuer: "ahead" }],
  ["Past five porters", { runner: "chords", pursuer: "shadow", porters: "5" }],
  ["The guarded square", { runner: "chords", pursuer: "shadow", arena: "square" }],
];

export function chasePage({ address, signal }: Visit): HTMLElement {
  const sides = form.fieldsOf([runnerSpec, pursuerSpec], address);
  const fields = form.fieldsOf(specs, address);
  const more = form.fieldsOf(moreSpecs, address);
  const outlet = new Outlet(signal);
  const run = (): void => {
    const flags = form.flagsOf([...fields, ...more]);
    const words = ["chase", ...flags, "--", ...sides.map((side) => side.value)];
    void outlet.ask("chase", { words }, ({ report }) => {
      const drawing = report.blocks.filter((block) => block.kind === "drawing");
      const rest = report.blocks.filter((block) => block.kind !== "drawing");
      return reportView({ ...report, blocks: [...drawing, ...rest] });
    });
  };
  run();
  const links = examples.map(([text, values]) =>
    h("li", {}, h("a", { href: linkTo("chase", values) }, text)),
  );
  return h(
    "div",
    {},
    heading("Chases", "The lion and the man, and the undergraduate and the porters."),
    h(
      "div",
      { class: "columns uneven" },
      form.formOf(
        outlet,
        run,
        form.gridOf([...sides, ...fields]),
        form.moreOf("More options", more, address),
        form.submitButton("Run"),
        h("ul", { class: "examples" }, ...links),
      ),
      outlet.element,
    ),
  );
}
