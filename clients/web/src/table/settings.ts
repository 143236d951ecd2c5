import { useStore } from "../browser/store";
import { usePreference } from "../browser/stored";
import { soundOn, tableShown } from "../match/switches";
import type { Switch } from "./Toolbar";

/** How the player likes the table, and the switches that change it. */
export function useSettings() {
  const [plain, setPlain] = usePreference("plain-graphics", false);
  const [fading, setFading] = usePreference("fading-roofs", true);
  const [animated, setAnimated] = usePreference(
    "animation",
    !matchMedia("(prefers-reduced-motion: reduce)").matches,
  );
  const switches: Switch[] = [
    { label: "Sound", on: useStore(soundOn), set: (on) => soundOn.set(on) },
    { label: "Animation", on: animated, set: setAnimated },
    { label: "Fade roofs that hide a piece", on: fading, set: setFading },
    { label: "Plain graphics, for slow devices", on: plain, set: setPlain },
    { label: "3D table", on: true, set: (on) => tableShown.set(on) },
  ];
  return { plain, fading, animated, switches };
}
