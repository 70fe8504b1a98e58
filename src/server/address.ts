import { UsageError } from "../errors.ts";

export interface Address {
  hostname: string;
  port: number;
}

/** Reads `PORT`, `HOST:PORT` or `[IPV6]:PORT`. Without a host, only this machine is served. */
export function parseAddress(listen: string | number): Address {
  const match = /^(?:(?:\[(.+)\]|([^:]*)):)?(\d{1,5})$/.exec(String(listen));
  if (!match || Number(match[3]) > 65535) {
    throw new UsageError(`cannot listen on "${listen}": expected PORT or HOST:PORT`);
  }
  return { hostname: match[1] ?? (match[2] || "127.0.0.1"), port: Number(match[3]) };
}

export function urlOf({ hostname, port }: Address): string {
  return `http://${hostname.includes(":") ? `[${hostname}]` : hostname}:${port}`;
}
