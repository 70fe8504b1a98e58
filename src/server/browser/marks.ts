/// <reference lib="dom" />
import { Palette } from "../../render/html_colours.ts";

const palette = new Palette();

/** Gives an element the colours of an entity type. */
export function coloured<T extends HTMLElement | SVGElement>(element: T, type: string): T {
  const { hue, vivid } = palette.colourOf(type);
  element.classList.add("typed");
  element.style.setProperty("--hue", String(hue));
  element.style.setProperty("--vivid", String(vivid));
  return element;
}
