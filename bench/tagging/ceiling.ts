import { COMPILER } from "../../tools/build_engine.ts";

const TURNS = 1_000_000, TRIES = 30;
const SUMS = [..."abcdefghijkl"];

/** The engine's 8-bit product on registers alone, with no loads. */
const SOURCE = `
  export function multiply(turns: i32): i32 {
    const states = i8x16.splat(i8(turns & 63));
    let ${SUMS.map((sum, i) => `${sum} = i16x8.splat(${i + 1})`)};
    for (; turns > 0; turns--) {
      ${SUMS.map((sum) => `${sum} = i16x8.relaxed_dot_i8x16_i7x16_s(${sum}, states);`).join("")}
    }
    return i32x4.extract_lane(${SUMS.reduce((all, sum) => `v128.xor(${all}, ${sum})`)}, 0);
  }`;

/** The most 8-bit multiplications that WebAssembly does in a second on one core. */
export async function productsASecond(): Promise<number> {
  const { compileString } = await import(`${COMPILER}/asc`);
  const { binary, error } = await compileString(SOURCE, {
    runtime: "stub",
    enable: ["simd", "relaxed-simd"],
  });
  if (error) throw error;
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(binary));
  let least = Infinity;
  for (let i = 0; i < TRIES; i++) {
    const started = performance.now();
    (exports.multiply as (turns: number) => number)(TURNS);
    least = Math.min(least, (performance.now() - started) / 1000);
  }
  return 16 * SUMS.length * TURNS / least;
}
