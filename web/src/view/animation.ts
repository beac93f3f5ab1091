// An animated drawing by the engine, with a player's controls.

import { button, h, shape } from "./dom";

const margin = 24;

/** Crops the picture to its arena, and gives its key as text that stays legible on a phone. */
function frameArena(image: SVGSVGElement): HTMLElement {
  const arena = image.querySelector<SVGRectElement>("rect[rx]");
  if (arena) {
    const [x, y, side] = [arena.x.baseVal.value, arena.y.baseVal.value, arena.width.baseVal.value];
    image.setAttribute(
      "viewBox",
      [x - margin, y - margin, side + 2 * margin, side + 2 * margin].join(" "),
    );
    for (const name of ["width", "height"]) image.removeAttribute(name);
  }
  const entries = [...image.querySelectorAll("circle + text")].map((text) => {
    const dot = text.previousElementSibling;
    const [fill, stroke] = ["fill", "stroke"].map((name) => dot?.getAttribute(name) ?? "none");
    const icon = shape(
      "svg",
      { viewBox: "0 0 12 12" },
      shape("circle", { cx: 6, cy: 6, r: 5, fill, stroke }),
    );
    dot?.remove();
    return h("li", {}, icon, text.textContent);
  });
  image.querySelectorAll("text").forEach((text) => text.remove());
  return h("ul", { class: "legend" }, ...entries);
}

export function animationView(svg: string): HTMLElement {
  const parsed = new DOMParser().parseFromString(svg, "image/svg+xml");
  const image = document.importNode(parsed.documentElement as Element as SVGSVGElement, true);
  const seconds = parseFloat(image.querySelector("animate")?.getAttribute("dur") ?? "1");
  const slider = h("input", { type: "range", max: seconds, step: 0.05, "aria-label": "Time" });
  const toggle = button("Pause", () => setPaused(!isPaused));
  let isPaused = false;
  let time = 0;

  function setPaused(wanted: boolean): void {
    isPaused = wanted;
    toggle.textContent = isPaused ? "Play" : "Pause";
  }

  // Chromium does not advance a picture that a script has added, so this is its clock.
  function showFrame(last: number, now: number): void {
    if (!isPaused) {
      time = (time + Math.max(0, now - last) / 1000) % seconds;
      slider.valueAsNumber = time;
    }
    if (!isPaused || !image.animationsPaused()) {
      image.pauseAnimations();
      image.setCurrentTime(time);
    }
    if (image.isConnected) requestAnimationFrame((next) => showFrame(now, next));
  }

  slider.addEventListener("input", () => {
    setPaused(true);
    time = Math.min(slider.valueAsNumber, seconds - 0.01);
    image.setCurrentTime(time);
  });
  // The report says in full what the picture's small print does, so only the arena is shown.
  const key = frameArena(image);
  slider.value = "0";
  setPaused(matchMedia("(prefers-reduced-motion: reduce)").matches);
  requestAnimationFrame((now) => showFrame(now, now));
  return h(
    "figure",
    { class: "animation" },
    image,
    key,
    h("div", { class: "row" }, toggle, slider),
  );
}
