/** Pointing at one of a document's most mentioned groups, up to this many, lights up its mentions. */
export const LINKED_GROUPS = 24;

const POINTED_AT = Array.from(
  { length: LINKED_GROUPS },
  (_, rank) => `article:has(.g${rank}:hover) mark.g${rank}`,
).join(",\n");

/** The colours and fonts of every page. A `Colour` is set as `--hue` and `--vivid`. */
export const THEME: string = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f5f4f0, #121316);
  --sheet: light-dark(#fff, #1b1d22);
  --raised: light-dark(#fff, #262930);
  --ink: light-dark(#1e2026, #e6e6e3);
  --faint: light-dark(#646872, #a0a4ae);
  --rule: light-dark(#e4e2dc, #33363e);
  --accent: light-dark(#2459c4, #8db4ff);
  --star: light-dark(#c97a00, #f2b93b);
  --alarm: light-dark(#b9341f, #ff9783);
  --sans: Inter, system-ui, "Segoe UI", Helvetica, Arial, sans-serif;
  --serif: Charter, "Iowan Old Style", Georgia, "Liberation Serif", serif;
  --vivid: 1;
}
mark, .chip, .sample, .typed {
  --tint: light-dark(${shade(0.95, 0.04)}, ${shade(0.32, 0.05)});
  --line: light-dark(${shade(0.64, 0.15)}, ${shade(0.72, 0.13)});
  --deep: light-dark(${shade(0.43, 0.12)}, ${shade(0.86, 0.09)});
}
`;

function shade(lightness: number, chroma: number): string {
  return `oklch(${lightness} calc(${chroma} * var(--vivid)) var(--hue))`;
}

/** The rules of the page that `tag --format html` writes. */
export const STYLE: string = `${THEME}
.sample, .chip.none {
  --tint: light-dark(#e9e8e3, #33363e);
  --line: var(--faint);
  --deep: var(--faint);
}
* { box-sizing: border-box; }
body {
  display: flex; flex-direction: column;
  max-width: 68rem; margin: 0 auto; padding: 1.75rem clamp(0.75rem, 3vw, 2rem);
  background: var(--page); color: var(--ink); font: 0.875rem/1.45 var(--sans);
  overflow-wrap: anywhere;
}
h1, h2, h3, p, ul, ol { margin: 0; padding: 0; list-style: none; }
small, header p, footer, summary { color: var(--faint); font-size: 0.8125rem; font-weight: 400; }
header { order: -2; display: flex; flex-wrap: wrap; gap: 0.75rem 2rem; align-items: end; }
h1 { font-size: 1.375rem; letter-spacing: -0.015em; }
footer { text-align: center; }
.key { display: flex; gap: 0.75rem; margin-left: auto; font-size: 0.8125rem; }

article, #index {
  display: grid; grid-template-columns: minmax(0, 1fr) 15rem; gap: 1rem 2.25rem;
  margin: 1.25rem 0; padding: 1.25rem clamp(1rem, 3vw, 1.75rem) 1.5rem;
  background: var(--sheet); border: 1px solid var(--rule); border-radius: 0.75rem;
}
h2 {
  grid-column: 1 / -1; display: flex; gap: 1rem; align-items: baseline;
  padding-bottom: 0.75rem; border-bottom: 1px solid var(--rule); font-size: 0.9375rem;
}
h2 small { margin-left: auto; white-space: nowrap; }
.text { font-size: 1rem; line-height: 1.95; }
.text p { white-space: pre-wrap; overflow: clip; overflow-clip-margin: 0.5rem; }
.text .headline { font: 700 1.25rem/1.6 var(--serif); }
.text p + p { margin-top: 0.75rem; }

/* The line under a name is as long as the model is sure. */
mark, .sample {
  padding: 0.15em 0.3em; border-radius: 0.25em; color: inherit; unicode-bidi: isolate;
  background: linear-gradient(var(--line) 0 0) 0 100% / var(--sure, 100%) 2px no-repeat var(--tint);
  -webkit-box-decoration-break: clone; box-decoration-break: clone;
}
mark::after {
  content: attr(data-label); margin-left: 0.5em; vertical-align: 0.12em; white-space: nowrap;
  color: var(--deep); font: 650 0.625rem var(--sans); letter-spacing: 0.03em; unicode-bidi: isolate;
}
.doubtful { background-color: transparent; outline: 1px dashed var(--line); outline-offset: -1px; }
.sample.doubtful { --sure: 60%; }
.refined::before {
  content: ""; display: inline-block; width: 0.36em; height: 0.36em; margin: 0 0.35em 0.14em 0.1em;
  background: var(--line); rotate: 45deg;
}
mark:hover, mark:focus,
${POINTED_AT} { outline: 2px solid var(--line); outline-offset: -1px; }
mark { cursor: default; scroll-margin: 30vh; }

.chip {
  padding: 0.1rem 0.4rem; border-radius: 0.25rem; background: var(--tint); color: var(--deep);
  font: 650 0.625rem/1.5 var(--sans); letter-spacing: 0.03em; text-align: center;
  unicode-bidi: isolate;
}
aside li { display: grid; grid-template-columns: minmax(0, 1fr) 1rem; gap: 0.5rem; }
aside .out { align-self: center; color: var(--faint); text-decoration: none; }
aside a:not(.out) {
  display: grid; grid-template-columns: fit-content(45%) 1fr auto; gap: 0.6rem;
  align-items: baseline; margin: 0 -0.4rem; padding: 0.25rem 0.4rem; border-radius: 0.375rem;
  color: inherit; text-decoration: none; overflow: clip;
}
aside .chip { min-width: 2.6rem; }
/* The line under a name is as long as its salience. */
aside bdi {
  padding-bottom: 3px; text-align: left;
  background: linear-gradient(var(--rule) 0 0) 0 100% / var(--salience, 0) 2px no-repeat;
}
.watched::before { all: unset; content: "★" / "watched"; margin-right: 0.2em; color: var(--star); }
aside a:hover { background: var(--page); }
summary { margin-top: 0.25rem; cursor: pointer; }

.card {
  display: none; position: fixed; z-index: 1; inset: auto 1rem 1rem auto;
  width: min(25rem, 100vw - 2rem); max-height: 70vh; overflow: auto; padding: 0.85rem 1rem;
  background: var(--raised); border: 1px solid var(--rule); border-radius: 0.625rem;
  box-shadow: 0 0.75rem 2rem light-dark(#0003, #000a);
  font: 0.8125rem/1.45 var(--sans); white-space: normal; text-align: left; user-select: none;
}
mark:hover > .card, mark:focus > .card { display: grid; gap: 0.3rem; }
mark:hover > .card { z-index: 2; }
mark:not(:focus) > .card { pointer-events: none; }
@supports (anchor-scope: all) and (position-area: bottom) {
  @media (min-width: 46rem) {
    mark:hover, mark:focus { anchor-name: --mention; anchor-scope: --mention; }
    .card {
      inset: auto; margin: 0.4rem 0; position-anchor: --mention; position-area: bottom span-right;
      position-try-fallbacks: flip-inline, flip-block, flip-block flip-inline;
    }
  }
}
.title { display: flex; gap: 0.5rem; align-items: center; margin-bottom: 0.2rem; }
.title b { font-size: 0.9375rem; unicode-bidi: isolate; }
.title small { margin-left: auto; white-space: nowrap; }
.row { display: grid; grid-template-columns: 6rem 1fr; }
.row > span { display: flex; gap: 0.4rem; align-items: center; }
.meter {
  flex: 1; height: 0.375rem; border-radius: 1rem;
  background: linear-gradient(90deg, var(--line) var(--sure), var(--rule) 0);
}
.heading {
  margin-top: 0.4rem; padding-top: 0.6rem; border-top: 1px solid var(--rule); font-weight: 600;
}
.evidence {
  display: grid; grid-template-columns: 1fr fit-content(35%) 2.4rem; gap: 0.5rem;
  align-items: baseline;
}
.evidence bdi { color: var(--faint); }
.evidence b { color: var(--ink); }
.evidence small { text-align: right; }

/* The index is written last, when it is known, and shown first. */
#index { order: -1; grid-template-columns: repeat(auto-fit, minmax(13rem, 1fr)); margin-bottom: 0; }
#index > :is(ul, details) { grid-column: 1 / -1; }
#index > ul { display: flex; flex-wrap: wrap; gap: 0.4rem 1.25rem; }
#index h3 { margin-bottom: 0.3rem; color: var(--faint); font-size: 0.75rem; text-transform: uppercase; }
#index a { color: inherit; text-decoration: none; }
#index a:hover { text-decoration: underline; }
#index section summary { color: inherit; font-size: inherit; }
#index summary small { float: right; }
#index section ol { margin: 0.2rem 0 0.5rem 0.9rem; color: var(--faint); font-size: 0.8125rem; }
#index li { padding: 0.1rem 0; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
#index > details ol { margin-top: 0.5rem; columns: 22rem; column-gap: 2.25rem; }
#index > details small { display: inline-block; min-width: 2.25rem; }
.to-index {
  position: fixed; z-index: 1; inset: auto 0.5rem 0.5rem auto; padding: 0.2rem 0.7rem; color: inherit;
  background: var(--raised); border: 1px solid var(--rule); border-radius: 1rem; text-decoration: none;
}

@media (max-width: 46rem) {
  article { grid-template-columns: minmax(0, 1fr); }
  aside { padding-top: 0.75rem; border-top: 1px solid var(--rule); }
  .key { margin-left: 0; }
}
@media print {
  .to-index { display: none; }
  mark, .chip, .sample { print-color-adjust: exact; }
}
`;
