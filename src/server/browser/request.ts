/// <reference lib="dom" />
import { byId, html } from "./dom.ts";

const TOKEN_KEY = "docl-token";

/** The server answered, and refused. */
export class Refused extends Error {}

/** Fetches JSON from the page's own server, and asks for the token if the server wants one. */
export async function request<T>(path: string, init: RequestInit = {}): Promise<T> {
  const token = sessionStorage.getItem(TOKEN_KEY);
  const headers = token ? { authorization: `Bearer ${token}` } : undefined;
  const response = await fetch(path, { ...init, headers });
  const body = await response.json();
  if (response.ok) return body;
  if (response.status !== 401) throw new Refused(body.error.message);
  await (asking ??= askForToken(token !== null).finally(() => asking = undefined));
  return request(path, init);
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
