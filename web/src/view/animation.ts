// An animated drawing by the engine, with a player's controls.

import { button, h } from "./dom";

export function animationView(svg: string): HTMLElement {
  const parsed = new DOMParser().parseFromString(svg, "image/svg+xml");
  const image = document.importNode(parsed.documentElement as Element as SVGSVGElement, true);
  const seconds = parseFloat(image.querySelector("animate")?.getAttribute("dur") ?? "1");
  const slider = h("input", { type: "range", max: seconds, step: 0.05, "aria-label": "Time" });
  const toggle = button("Pause", () => setPaused(!image.animationsPaused()));

  function setPaused(isPaused: boolean): void {
    if (isPaused) image.pauseAnimations();
    else image.unpauseAnimations();
    toggle.textContent = isPaused ? "Play" : "Pause";
  }

  function follow(): void {
    if (!image.animationsPaused()) slider.valueAsNumber = image.getCurrentTime() % seconds;
    if (image.isConnected) requestAnimationFrame(follow);
  }

  slider.addEventListener("input", () => {
    setPaused(true);
    image.setCurrentTime(Math.min(slider.valueAsNumber, seconds - 0.01));
  });
  slider.value = "0";
  setPaused(matchMedia("(prefers-reduced-motion: reduce)").matches);
  requestAnimationFrame(follow);
  return h("figure", { class: "animation" }, image, h("div", { class: "row" }, toggle, slider));
}
