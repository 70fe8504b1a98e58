// The Equal Earth projection (Šavrič, Patterson and Jenny, 2018). It keeps areas true.

/** The map's width, in the units of `world.svg`. Its centre is at the origin, and y points down. */
export const MAP_WIDTH = 4000;

const [A1, A2, A3, A4] = [1.340264, -0.081106, 0.000893, 0.003796];
const SINE_60 = Math.sqrt(3) / 2;
const SCALE = MAP_WIDTH / 2 * SINE_60 * A1 / Math.PI;

/** From degrees to the map's units. */
export function project(lon: number, lat: number): [x: number, y: number] {
  const theta = Math.asin(SINE_60 * Math.sin(lat * Math.PI / 180));
  const slope = A1 + 3 * A2 * theta ** 2 + 7 * A3 * theta ** 6 + 9 * A4 * theta ** 8;
  const x = lon * Math.PI / 180 * Math.cos(theta) / (SINE_60 * slope);
  const y = A1 * theta + A2 * theta ** 3 + A3 * theta ** 7 + A4 * theta ** 9;
  return [SCALE * x, -SCALE * y];
}
