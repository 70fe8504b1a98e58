/// <reference lib="dom" />
// Text only ever becomes text nodes and attribute values: nothing in these pages parses HTML.

export type Child = Node | string | false | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

export function byId<T extends Element = HTMLElement>(id: string): T {
  return document.querySelector<T>(`#${id}`)!;
}

export function html(tag: string, attributes: Attributes = {}, ...children: Child[]): HTMLElement {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function filled<T extends Element>(element: T, attributes: Attributes, children: Child[]): T {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  return appendAll(element, children);
}

/** One at a time, since an article can have more children than a call can have arguments. */
export function appendAll<T extends Element>(element: T, children: Child[]): T {
  for (const child of children) if (child) element.append(child);
  return element;
}

/** Leaves equal text alone, so that a selection stays and a screen reader does not say it again. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

const FOCUSABLE = "a, button, [tabindex]";
const shown = new WeakMap<Element, { key: string; json: string }>();

/** Makes `parent`'s children show `items`. Those that are unchanged stay, and so does the focus. */
export function showList<T>(
  parent: Element,
  items: T[],
  keyOf: (item: T) => string,
  render: (item: T, isNew: boolean) => Element,
): void {
  const before = new Map(Array.from(parent.children, (child) => [shown.get(child)!.key, child]));
  const focused = document.activeElement as HTMLElement | null;
  let restoreFocus: (() => void) | undefined;
  const children = items.map((item) => {
    const state = { key: keyOf(item), json: JSON.stringify(item) };
    const old = before.get(state.key);
    const child = old && shown.get(old)!.json === state.json ? old : render(item, !old);
    shown.set(child, state);
    if (old?.contains(focused)) {
      const target = old === child ? focused : counterpart(focused!, child);
      restoreFocus = () => target?.focus({ preventScroll: true });
    }
    return child;
  });
  const kept = new Set(children);
  for (const child of before.values()) if (!kept.has(child)) child.remove();
  for (const [index, child] of children.entries()) {
    if (parent.children[index] !== child) {
      parent.insertBefore(child, parent.children[index] ?? null);
    }
  }
  restoreFocus?.();
}

/** The control in `replacement` that stands where `focused` stood. */
function counterpart(focused: Element, replacement: Element): HTMLElement | undefined {
  const controls = [...replacement.querySelectorAll<HTMLElement>(FOCUSABLE)];
  const isSame = (control: Element) =>
    control.tagName === focused.tagName &&
    ["href", "tabindex"].every((name) => control.getAttribute(name) === focused.getAttribute(name));
  return controls.find(isSame) ?? controls[0];
}
