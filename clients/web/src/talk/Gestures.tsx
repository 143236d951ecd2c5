import { useStore } from "../browser/store";
import { useAttendance } from "../match/attendance";
import { seatColour } from "../match/colours";
import { useScreen } from "../match/screen";
import { aidsOf } from "../match/view";
import type { Gestured, Speaker } from "../protocol";
import { type Drawing, useLayer } from "../table/layers";
import { circle, INCH, inches, pathLength } from "../table/measure";

function drawn({ speaker: { seat, name }, points }: Gestured, measuring: boolean): Drawing[] {
  const colour = seatColour(seat);
  const [at, further] = points;
  if (at && !further) {
    return [
      { shape: "area", points: circle(at, INCH / 3), colour, label: name, labelAt: at },
      { shape: "area", points: circle(at, 1.5 * INCH), colour },
    ];
  }
  return [
    {
      shape: "line",
      points,
      colour,
      label: measuring ? `${name}: ${inches(pathLength(points))}` : name,
    },
  ];
}

/** Draws the pings and measurements that people show each other. */
export function Gestures({ muted }: { muted: (speaker: Speaker) => boolean }) {
  const gestures = useStore(useAttendance().connection.gestures);
  const { measuring } = aidsOf(useScreen().view);
  useLayer({
    drawings: gestures
      .filter(({ speaker }) => !muted(speaker))
      .flatMap((each) => drawn(each, measuring)),
  });
  return null;
}
