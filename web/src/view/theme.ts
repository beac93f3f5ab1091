import { button } from "./dom";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const colourCount = 7;

export const seriesColour = (number: number): string => `var(--series-${number % colourCount})`;

// A browser may refuse storage, and the choice then lasts until a reload.
function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

/** The page follows the system until this is pressed. */
export function themeSwitch(): HTMLElement {
  let chosen: string | null = null;
  const isDark = (): boolean => (chosen ? chosen === "dark" : systemIsDark.matches);
  const toggle = button("", flip, "theme");

  function apply(): void {
    document.documentElement.dataset.theme = isDark() ? "dark" : "light";
    toggle.textContent = isDark() ? "Light" : "Dark";
    toggle.ariaLabel = `${toggle.textContent} theme`;
  }

  function flip(): void {
    const theme = (chosen = isDark() ? "light" : "dark");
    withStorage((storage) => storage.setItem("theme", theme));
    apply();
  }

  withStorage((storage) => (chosen = storage.getItem("theme")));
  systemIsDark.addEventListener("change", apply);
  apply();
  return toggle;
}
