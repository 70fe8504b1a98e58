/// <reference lib="dom" />
import { counted } from "../../render/wording.ts";
import { byId, showList, svg } from "../../server/browser/dom.ts";
import type { Place, View } from "../view.ts";
import { choiceOf, choices, choose, linkTo } from "./choices.ts";
import { type Box, type Dot, LABEL, layOut } from "./map_layout.ts";
import { project } from "./projection.ts";
import { type Region, REGIONS } from "./regions.ts";

/** In CSS pixels. A finger needs larger circles, and a click near one counts for it. */
const RADIUS = { min: 3.5, minForFingers: 6, max: 13 };
const REACH = 22;
const NARROW = 480;

type Drawn = Dot & { place: Place; isChosen: boolean; label?: Box };

const map = byId<SVGSVGElement>("map");
let last: Pick<View, "places" | "chosen"> = { places: [] };
let drawn: Drawn[] = [];

new ResizeObserver(() => showMap(last)).observe(map);
map.onclick = ({ target, clientX, clientY }) => {
  if ((target as Element).closest("a")) return;
  const { left, top } = map.getBoundingClientRect();
  const distance = ({ x, y }: Dot) => Math.hypot(left + x - clientX, top + y - clientY);
  const [nearest] = drawn.toSorted((a, b) => distance(a) - distance(b));
  if (nearest && distance(nearest) <= REACH) choose(choiceOf(nearest.place.id));
};

/** A circle for each place, whose area grows with its stories. */
export function showMap(view: typeof last): void {
  last = view;
  const { clientWidth: width, clientHeight: height } = map;
  if (width === 0) return;
  const { scale, left, top } = fit(REGIONS[choices().region || "World"], width, height);
  byId("world").setAttribute("transform", `translate(${left} ${top}) scale(${scale})`);

  // A lone story should not look like a flood.
  const most = Math.max(8, ...view.places.map(({ stories }) => stories));
  const isTouched = width < NARROW || matchMedia("(pointer: coarse)").matches;
  const dots = view.places.map((place) => {
    const [x, y] = project(place.lon, place.lat);
    const radius = RADIUS.max * Math.sqrt(place.stories / most);
    return {
      place,
      name: place.name,
      x: left + scale * x,
      y: top + scale * y,
      radius: Math.max(radius, isTouched ? RADIUS.minForFingers : RADIUS.min),
      isChosen: place.id === view.chosen?.id,
    };
  });
  drawn = layOut(dots.sort((a, b) => +b.isChosen - +a.isChosen), { x: 0, y: 0, width, height });
  showList(byId("places"), drawn, ({ place }) => place.id, placeLink);
}

/** Not a stop for Tab: the lists of places lead to the same stories. */
function placeLink({ place, x, y, radius, isChosen, label }: Drawn): SVGElement {
  const { id, name, stories, watched } = place;
  return svg(
    "a",
    { ...linkTo(id), tabindex: -1, class: isChosen ? "chosen" : watched && "starred" },
    svg("title", {}, `${name}: ${counted(stories, "story", "stories")}`),
    svg("circle", { cx: x, cy: y, r: radius }),
    label && svg("text", { ...anchorOf(label, x), y: label.y + LABEL.size }, name),
  );
}

/** A label's width is an estimate, so its text keeps to the side of its circle. */
function anchorOf({ x, width }: Box, centre: number): Record<string, string | number> {
  if (x > centre) return { x };
  return x + width < centre
    ? { x: x + width, "text-anchor": "end" }
    : { x: centre, "text-anchor": "middle" };
}

/** What takes the projection's units to pixels, with the whole region in sight. */
function fit({ frame: [west, east, south, north] }: Region, width: number, height: number) {
  const middle = (south + north) / 2;
  const [[left], [right]] = [project(west, middle), project(east, middle)];
  const [[, top], [, bottom]] = [project(0, north), project(0, south)];
  const scale = Math.min(width / (right - left), height / (bottom - top));
  return {
    scale,
    left: (width - scale * (left + right)) / 2,
    top: (height - scale * (top + bottom)) / 2,
  };
}
