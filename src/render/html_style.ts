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
  max-width: 68rem; margin: 0 auto; padding: 1.75rem clamp(0.75rem, 3vw, 2rem);
  background: var(--page); color: var(--ink); font: 0.875rem/1.45 var(--sans);
  overflow-wrap: anywhere;
}
h1, h2, h3, p, ul, ol { margin: 0; padding: 0; list-style: none; }
small, header p, footer, summary { color: var(--faint); font-size: 0.8125rem; font-weight: 400; }
header { display: flex; flex-wrap: wrap; gap: 0.75rem 2rem; align-items: end; }
h1 { font-size: 1.375rem; letter-spacing: -0.015em; }
footer { text-align: center; }
.key { display: flex; gap: 0.75rem; margin-left: auto; font-size: 0.8125rem; }

article, #index {
  position: relative; scroll-margin: 1.25rem;
  display: grid; grid-template-columns: minmax(0, 1fr) 15rem; gap: 1rem 2.25rem;
  margin: 1.25rem 0; padding: 1.25rem clamp(1rem, 3vw, 1.75rem) 1.5rem;
  background: var(--sheet); border: 1px solid var(--rule); border-radius: 0.75rem;
}
h2 {
  grid-column: 1 / -1; display: flex; flex-wrap: wrap; gap: 0 1rem; align-items: baseline;
  padding-bottom: 0.75rem; border-bottom: 1px solid var(--rule); font-size: 0.9375rem;
}
h2 small { margin-left: auto; }
h2 strong { color: var(--alarm); }
a { color: inherit; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; }
.ways {
  position: absolute; inset: -0.8rem 1rem auto auto; display: flex; gap: 1rem;
  padding: 0.2rem 0.7rem; background: var(--raised); border: 1px solid var(--rule); border-radius: 1rem;
}
.ways:not(:focus-within) { clip-path: inset(50%); }
.copies { margin: -0.75rem 0 1.25rem 1.75rem; }
.copies > summary { color: var(--accent); font-weight: 600; }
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
mark button { padding: 0; border: 0; background: none; }
mark :is(label, button) { cursor: pointer; }
label button { position: absolute; width: 1px; height: 1.5em; opacity: 0; }
[data-label]::after {
  content: attr(data-label); margin-left: 0.5em; vertical-align: 0.12em; white-space: nowrap;
  color: var(--deep); font: 650 0.625rem var(--sans); letter-spacing: 0.03em; unicode-bidi: isolate;
}
.doubtful { background-color: transparent; outline: 1px dashed var(--line); outline-offset: -1px; }
.sample.doubtful { --sure: 60%; }
.refined::before {
  content: "◆\\2060" / ""; margin-right: 0.35em; vertical-align: 0.2em;
  color: var(--line); font-size: 0.6em;
}
mark:is(:hover, :target),
${POINTED_AT} { outline: 2px solid var(--line); outline-offset: -1px; }
mark:focus-within { outline: 2px solid var(--accent); }
mark { scroll-margin: 30vh; }

.chip {
  padding: 0.1rem 0.4rem; border-radius: 0.25rem; background: var(--tint); color: var(--deep);
  font: 650 0.625rem/1.5 var(--sans); letter-spacing: 0.03em; text-align: center;
  unicode-bidi: isolate;
}
aside li { display: grid; grid-template-columns: minmax(0, 1fr) 1rem; gap: 0.5rem; }
aside .out { padding-top: 0.25rem; color: var(--faint); text-decoration: none; }
aside a:not(.out) {
  display: grid; grid-template-columns: fit-content(45%) 1fr auto; gap: 0 0.6rem;
  align-items: baseline; margin: 0 -0.4rem; padding: 0.25rem 0.4rem; border-radius: 0.375rem;
  color: inherit; text-decoration: none; overflow: clip;
}
aside i { grid-column: 2 / -1; color: var(--faint); font: 0.75rem/1.3 var(--sans); }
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
  display: none; position: fixed; z-index: 1; inset: auto 1rem 1rem auto; margin: 0;
  width: min(25rem, 100vw - 2rem); max-height: calc(100dvh - 2rem); overflow: auto;
  padding: 0.85rem 1rem; color: var(--ink);
  background: var(--raised); border: 1px solid var(--rule); border-radius: 0.625rem;
  box-shadow: 0 0.75rem 2rem light-dark(#0003, #000a);
  font: 0.8125rem/1.45 var(--sans); white-space: normal; text-align: left; gap: 0.3rem;
}
.card:popover-open { display: grid; }
.card:not(:popover-open) { pointer-events: none; user-select: none; }
.card:not(:popover-open) .close { display: none; }
.close { position: absolute; inset: 0.4rem 0.4rem auto auto; width: 2rem; height: 2rem; }
.close::before { content: "×"; color: var(--faint); font-size: 1.25rem; }
/* A preview, which does not bring back a card that has just been closed. */
@media (hover: hover) {
  mark:hover:not(:focus-within) > .card { display: grid; }
}
/* Beside its name where there is room, and else in the corner. */
@supports (anchor-scope: all) and (position-area: bottom) {
  @position-try --corner { position-area: none; inset: auto 1rem 1rem auto; margin: 0; }
  @media (min-width: 46rem) and (min-height: 30rem) {
    mark { anchor-name: --mention; anchor-scope: --mention; }
    .card {
      inset: auto; margin: 0.4rem 0; position-anchor: --mention; position-area: bottom span-right;
      position-try-fallbacks: flip-inline, flip-block, flip-block flip-inline, --corner;
    }
  }
}
.title { display: flex; gap: 0.5rem; align-items: center; margin: 0 1.5rem 0.2rem 0; }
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

#index { grid-template-columns: repeat(auto-fit, minmax(13rem, 1fr)); margin-bottom: 0; }
#index > :is(ul, details) { grid-column: 1 / -1; }
#index > ul { display: flex; flex-wrap: wrap; gap: 0.4rem 1.25rem; }
#index h3 { margin-bottom: 0.3rem; color: var(--faint); font-size: 0.75rem; text-transform: uppercase; }
#index li a { text-decoration: none; }
#index li a:hover { text-decoration: underline; }
#index section summary { display: flex; gap: 0.4rem; align-items: baseline; color: inherit; font-size: inherit; }
#index section summary::before { content: "›" / ""; color: var(--faint); }
#index section [open] > summary::before { rotate: 90deg; }
#index summary small { margin-left: auto; white-space: nowrap; }
#index .rest > summary { color: var(--accent); }
#index section :is(p, ol) { margin: 0.2rem 0 0.5rem 0.9rem; color: var(--faint); font-size: 0.8125rem; }
#index li { padding: 0.1rem 0; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
#index li a:focus-visible { outline-offset: -2px; }
#index > details li { break-inside: avoid; }
#index > details ol { margin-top: 0.5rem; columns: 22rem; column-gap: 2.25rem; }
#index i { display: block; margin-left: 2.25rem; color: var(--faint); font: 0.75rem var(--sans); }
#index > details small { display: inline-block; min-width: 2.25rem; }
.to-index {
  position: fixed; z-index: 1; inset: auto 0.5rem 0.5rem auto; padding: 0.2rem 0.7rem; color: inherit;
  background: var(--raised); border: 1px solid var(--rule); border-radius: 1rem; text-decoration: none;
}

@media (max-width: 46rem) {
  article { grid-template-columns: minmax(0, 1fr); }
  aside { padding-top: 0.75rem; border-top: 1px solid var(--rule); }
  .key, h2 small { margin-left: 0; }
  .copies { margin-left: 0.75rem; }
}
@media print {
  .to-index { display: none; }
  mark, .chip, .sample { print-color-adjust: exact; }
}
`;
