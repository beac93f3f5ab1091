// Which call of a pasted simulation is the game.

import type { Address } from "../address";
import type { Fault } from "../engine/answers";
import { button, h } from "../view/dom";
import { Field, gridOf } from "../view/fields";

export class Call {
  readonly element: HTMLElement;
  private readonly field: Field;

  constructor(
    address: Address,
    private readonly run: () => void,
  ) {
    const help = "one trial of the simulation; empty it to see the functions";
    this.field = new Field({ key: "call", label: "Call", help, isWide: true }, address);
    this.element = h("div", { hidden: this.field.value === "" }, gridOf([this.field]));
  }

  flags(): string[] {
    return this.field.value === "" ? [] : [`--call=${this.field.value}`];
  }

  /** Null unless the fault is that of a script whose call has not been chosen. */
  prompt(fault: Fault): HTMLElement | null {
    const buttons = fault.offers.flatMap(({ call, needs }) =>
      call === undefined ? [] : [button(call, () => this.choose(call, !needs))],
    );
    if (buttons.length === 0) return null;
    this.element.hidden = false;
    return h(
      "div",
      {},
      h("p", {}, "Which function plays one trial? Its result will be the payoff."),
      h("div", { class: "row offers" }, ...buttons),
    );
  }

  // Arguments that need values are left selected, to be typed over.
  private choose(call: string, isReady: boolean): void {
    const { control } = this.field;
    this.field.value = call;
    if (isReady) {
      this.run();
      return;
    }
    control.focus();
    const start = call.search(/\([^)]/) + 1;
    if (control instanceof HTMLInputElement)
      control.setSelectionRange(start, call.indexOf(")", start));
  }
}
