// Compiles the live page's map from Natural Earth's 1:110m countries, which are in the public
// domain, as the world-atlas package has them. Run it with `deno task map`.
import { project } from "../src/live/browser/projection.ts";

const OUTPUT = new URL("../src/live/browser/world.svg", import.meta.url);
const ATLAS = "world-atlas@2.0.2";
const ANTARCTICA = "010";

/** Computed, so that these packages stay out of the lock file and of users' downloads. */
const load = (name: string, options?: ImportCallOptions) => import(`npm:${name}`, options);
const { geoPath, geoProjection } = await load("d3-geo@3.1.2");
const { merge, mesh } = await load("topojson-client@3.1.0");
const { default: world } = await load(`${ATLAS}/countries-110m.json`, { with: { type: "json" } });

const DEGREES = 180 / Math.PI;
// d3 cuts shapes at the antimeridian. It works in radians, with y pointing up.
const projection = geoProjection((lambda: number, phi: number) => {
  const [x, y] = project(lambda * DEGREES, phi * DEGREES);
  return [x, -y];
}).scale(1).translate([0, 0]).precision(2);

/** Relative moves between whole units take half the room of d3's absolute ones. */
function pathOf(shape: unknown): string {
  let path = "";
  let [atX, atY] = [0, 0];
  const step = (command: string) => (x: number, y: number) => {
    const [dx, dy] = [Math.round(x) - atX, Math.round(y) - atY];
    [atX, atY] = [atX + dx, atY + dy];
    if (command === "M") path += `M${atX} ${atY}l0 0`;
    else if (dx !== 0 || dy !== 0) path += ` ${dx} ${dy}`;
  };
  geoPath(projection, { moveTo: step("M"), lineTo: step("l"), closePath() {} })(shape);
  return path.replaceAll("l0 0 ", "l").replaceAll(" -", "-");
}

const { countries } = world.objects;
const inhabited = countries.geometries.filter(({ id }: { id: string }) => id !== ANTARCTICA);
const borders = mesh(world, countries, (a: unknown, b: unknown) => a !== b);
await Deno.writeTextFile(
  OUTPUT,
  `<svg xmlns="http://www.w3.org/2000/svg">
<!-- Made with Natural Earth (public domain), from ${ATLAS}, by tools/world_map.ts. -->
<path id="land" d="${pathOf(merge(world, inhabited))}"/>
<path id="borders" vector-effect="non-scaling-stroke" d="${pathOf(borders)}"/>
</svg>
`,
);
