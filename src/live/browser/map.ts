/// <reference lib="dom" />
import type { Place, View } from "../view.ts";
import { linkTo } from "./choices.ts";
import { byId, showList, svg } from "../../server/browser/dom.ts";
import { counted } from "./format.ts";
import { project } from "./projection.ts";

interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The middle of each region, and its height, in degrees. */
const REGIONS: Record<string, [lon: number, south: number, north: number]> = {
  World: [14, -57, 86],
  Africa: [18, -36, 38],
  Asia: [95, -11, 56],
  Europe: [14, 35, 68],
  "Middle East": [46, 12, 42],
  "North America": [-94, 12, 62],
  "South America": [-60, -56, 13],
  Oceania: [150, -48, -1],
};

/** As shares of the map's height. */
const RADIUS = { least: 0.008, most: 0.04 };
/** In CSS pixels. */
const LABEL = { size: 11, letter: 6.3, gap: 3 };
const ANCHORS = { start: 0, middle: 0.5, end: 1 };
const MAX_CIRCLES = 150;
const MAX_LABELS = 20;

const map = byId<SVGSVGElement>("map");
const region = byId<HTMLSelectElement>("region");
let last: Pick<View, "places" | "chosen"> = { places: [] };

region.append(...Object.keys(REGIONS).map((name) => new Option(name)));
region.onchange = () => showMap(last);
new ResizeObserver(() => showMap(last)).observe(map);

/** A circle for each place, whose area grows with its articles. */
export function showMap(view: typeof last): void {
  last = view;
  if (map.clientWidth === 0) return;
  const frame = frameOf(REGIONS[region.value], map.clientWidth / map.clientHeight);
  map.setAttribute("viewBox", `${frame.x} ${frame.y} ${frame.width} ${frame.height}`);
  const pixel = frame.width / map.clientWidth;

  const visible = view.places.map((place) => ({ place, at: project(place.lon, place.lat) }))
    .filter(({ at: [x, y] }) => overlap({ x, y, width: 0, height: 0 }, frame))
    .slice(0, MAX_CIRCLES);
  // A lone article should not look like a flood.
  const most = Math.max(8, ...visible.map(({ place }) => place.articles));
  const dots = visible.map(({ place, at: [x, y] }) => {
    const radius = frame.height *
      Math.max(RADIUS.least, RADIUS.most * Math.sqrt(place.articles / most));
    return { place, x, y, radius, isChosen: place.id === view.chosen?.id };
  });
  showList(
    byId("places"),
    dots,
    ({ place }) => place.id,
    ({ place, x, y, radius, isChosen }) =>
      svg(
        "a",
        { ...linkTo(place.id), tabindex: -1, class: classOf(place, isChosen) },
        svg("title", {}, `${place.name}: ${counted(place.articles, "article")}`),
        svg("circle", { cx: x, cy: y, r: radius }),
      ),
  );

  // Labels go to the chosen place and the busiest, on a side that is clear of the other ones.
  const leaders = dots.toSorted((a, b) => +b.isChosen - +a.isChosen).slice(0, MAX_LABELS);
  const taken = leaders.map(({ x, y, radius: r }) => ({
    x: x - r / 2,
    y: y - r / 2,
    width: r,
    height: r,
  }));
  const labels = leaders.flatMap(({ place, x, y, radius }, rank) => {
    const [width, height] = [place.name.length * LABEL.letter * pixel, LABEL.size * pixel * 1.2];
    const reach = radius + LABEL.gap * pixel;
    const sides = [
      { x: x + reach, y: y - height / 2, anchor: "start" as const },
      { x: x - reach - width, y: y - height / 2, anchor: "end" as const },
      { x: x - width / 2, y: y + radius, anchor: "middle" as const },
      { x: x - width / 2, y: y - radius - height, anchor: "middle" as const },
    ].map((side) => ({ place, ...side, width, height })).filter((box) => isInside(box, frame));
    // The first is named even in a crowd, or a neighbour's label would be taken for its own.
    const room = sides.find((box) => !taken.some((other) => overlap(box, other))) ??
      (rank === 0 ? sides.at(-2) : undefined);
    if (room) taken.push(room);
    return room ?? [];
  });
  showList(byId("labels"), labels, ({ place }) => place.id, (label) => {
    const { place, x, y, width, height, anchor } = label;
    return svg("text", {
      x: x + width * ANCHORS[anchor],
      y: y + height * 0.8,
      "text-anchor": anchor,
      "font-size": LABEL.size * pixel,
    }, place.name);
  });
}

function classOf({ watched }: Place, isChosen: boolean): string {
  return isChosen ? "chosen" : watched ? "starred" : "";
}

function frameOf([lon, south, north]: number[], aspect: number): Box {
  const [y, bottom] = [project(lon, north)[1], project(lon, south)[1]];
  const width = (bottom - y) * aspect;
  return { x: project(lon, (south + north) / 2)[0] - width / 2, y, width, height: bottom - y };
}

function overlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

function isInside(box: Box, frame: Box): boolean {
  return box.x >= frame.x && box.x + box.width <= frame.x + frame.width &&
    box.y >= frame.y && box.y + box.height <= frame.y + frame.height;
}
