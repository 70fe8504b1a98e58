/// <reference lib="dom" />
import { byId, html } from "./dom.ts";

const TOKEN_KEY = "docl-token";

/** The server answered, and refused. */
export class Refused extends Error {}

export interface RequestOptions extends RequestInit {
  /** For the server's answer. The time that the user takes to give the token does not count. */
  timeoutMs?: number;
}

export function hasToken(): boolean {
  return sessionStorage.getItem(TOKEN_KEY) !== null;
}

/** Fetches JSON from the page's own server, and asks for the token if the server wants one. */
export async function request<T>(path: string, options?: RequestOptions): Promise<T> {
  return JSON.parse(await requestText(path, options));
}

export async function requestText(path: string, options: RequestOptions = {}): Promise<string> {
  const token = sessionStorage.getItem(TOKEN_KEY);
  const headers = token ? { authorization: `Bearer ${token}` } : undefined;
  const signals = [options.signal, options.timeoutMs && AbortSignal.timeout(options.timeoutMs)];
  const signal = AbortSignal.any(signals.filter((each) => each instanceof AbortSignal));
  const response = await fetch(path, { ...options, headers, signal });
  if (response.ok) return await response.text();
  const { error } = await response.json();
  if (response.status !== 401) throw new Refused(error.message);
  await (asking ??= askForToken(token !== null).finally(() => asking = undefined));
  return requestText(path, options);
}

let asking: Promise<void> | undefined;

function askForToken(wasWrong: boolean): Promise<void> {
  const dialog = html(
    "dialog",
    { "aria-labelledby": "token-title", closedby: "none" },
    html(
      "form",
      { method: "dialog" },
      html("h2", { id: "token-title" }, "This server needs its token"),
      html("p", { role: "alert" }, wasWrong ? "That token is wrong." : "It is kept for this tab."),
      html("input", {
        id: "token",
        type: "password",
        "aria-label": "Token",
        required: true,
        pattern: " *[!-~]+ *",
      }),
      html("button", { class: "primary" }, "Continue"),
    ),
  ) as HTMLDialogElement;
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      sessionStorage.setItem(TOKEN_KEY, byId<HTMLInputElement>("token").value.trim());
      dialog.remove();
      resolve();
    };
  });
}
