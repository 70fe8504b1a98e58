/** Whether a host name or address stays on this machine. IPv6 may have a URL's brackets. */
export function isLoopback(hostname: string): boolean {
  return /^(?:localhost|::1|\[::1\]|(?:::ffff:)?127(?:\.\d+){3})$/i.test(hostname);
}
