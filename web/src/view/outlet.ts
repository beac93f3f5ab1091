// Where the answer to one question at a time appears, with its progress, errors and downloads.

import type { Answer, Fault, Progress } from "../engine/answers";
import { ask, faultOf, type Question } from "../engine/client";
import { button, type Child, download, h, present } from "./dom";
import { faultView, reportView } from "./report";
import { capitalised, withCommas } from "./words";

export type Work<Result> = (
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
) => Promise<Result>;

export class Outlet {
  private readonly message = h("span", { role: "status" });
  private readonly counter = h("span", { class: "counter" });
  private readonly cancelButton = button("Cancel", () => this.cancel());
  private readonly status = h(
    "div",
    { class: "status", hidden: true },
    h("progress", { "aria-label": "Working" }),
    this.message,
    this.counter,
    this.cancelButton,
  );
  private readonly body = h("div", { class: "answer" });
  readonly element = h("section", { class: "outlet" }, this.status, this.body);
  private running: AbortController | null = null;

  constructor(
    private readonly leaving: AbortSignal,
    private readonly onFault?: (fault: Fault) => void,
  ) {
    leaving.addEventListener("abort", () => this.running?.abort());
  }

  show(...children: Child[]): void {
    this.body.replaceChildren(...present(children));
    this.body.classList.remove("stale");
  }

  /** Marks what is shown as out of date, and ends any work on it. */
  outdate(why: string): void {
    this.settle();
    this.markStale();
    this.say(why);
  }

  /** Gives null if the work fails, is cancelled, or is overtaken by other work. */
  async track<Result>(work: Work<Result>, viewOfFault = faultView): Promise<Result | null> {
    this.settle();
    if (this.leaving.aborted) return null;
    const own = (this.running = new AbortController());
    const started = Date.now();
    let done = "";
    const ticker = setInterval(() => {
      const seconds = Math.floor((Date.now() - started) / 1000);
      if (this.running === own) this.counter.textContent = `${done}${seconds} s`;
    }, 250);
    this.element.setAttribute("aria-busy", "true");
    this.say("Working");
    try {
      const result = await work(own.signal, (progress) => {
        const stage = capitalised(progress.stage);
        if (this.message.textContent !== stage) this.say(stage);
        done = progress.unit && `${withCommas(progress.done)} ${progress.unit}, `;
      });
      return own.signal.aborted ? null : result;
    } catch (error) {
      if (!own.signal.aborted) this.fail(error, viewOfFault);
      return null;
    } finally {
      clearInterval(ticker);
      if (this.running === own) this.settle(false);
    }
  }

  fail(error: unknown, viewOfFault = faultView): void {
    this.show(viewOfFault(faultOf(error)));
    this.onFault?.(faultOf(error));
  }

  /** Asks, and shows the answer as `view` has it. `name` is for the files that it can be saved as. */
  async ask<Data>(
    name: string,
    question: Question,
    view: (answer: Answer<Data>) => Child = (answer) => reportView(answer.report),
    viewOfFault = faultView,
  ): Promise<void> {
    this.markStale();
    const answer = await this.track(
      (signal, tell) => ask<Data>(question, signal, tell),
      viewOfFault,
    );
    if (answer) this.show(view(answer), this.downloads(name, question, answer));
  }

  private downloads(name: string, question: Question, answer: Answer): HTMLElement {
    const { svg, saved } = answer;
    const plan = question.words[0] === "solve" ? saved : null;
    const inFull = { ...question, words: question.words.toSpliced(1, 0, "--csv") };
    const saveCsv = async (): Promise<void> => {
      answer.csv ??= (await this.track((signal, tell) => ask(inFull, signal, tell)))?.csv ?? null;
      if (answer.csv !== null) download(`${name}.csv`, answer.csv, "text/csv");
    };
    return h(
      "div",
      { class: "row downloads" },
      button("Download CSV", () => void saveCsv()),
      svg && button("Download SVG", () => download(`${name}.svg`, svg, "image/svg+xml")),
      plan && button("Download plan", () => download(`${name}.json`, plan, "application/json")),
    );
  }

  // Its buttons would go on with the old question, and clear the warning.
  private markStale(): void {
    this.body.classList.add("stale");
    for (const each of this.body.querySelectorAll("button")) each.disabled = true;
  }

  private cancel(): void {
    this.outdate("Cancelled.");
    this.status.tabIndex = -1;
    this.status.focus();
  }

  private say(text: string): void {
    this.message.textContent = text;
    this.status.hidden = false;
    this.status.classList.toggle("busy", this.running !== null);
    this.cancelButton.hidden = this.running === null;
  }

  private settle(aborts = true): void {
    if (aborts) this.running?.abort();
    this.running = null;
    this.counter.textContent = "";
    this.status.hidden = true;
    this.element.removeAttribute("aria-busy");
  }
}
