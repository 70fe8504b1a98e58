// ONNX Runtime sends usage data to its maker unless this variable is set when the library loads.
// Deno's network permission does not bind native code.

const VARIABLE = "ORT_DISABLE_TELEMETRY";

const C_LIBRARY = Deno.build.os === "darwin" ? "/usr/lib/libSystem.B.dylib" : "libc.so.6";
const C_CALLS = {
  getenv: { parameters: ["buffer"], result: "pointer" },
  setenv: { parameters: ["buffer", "buffer", "i32"], result: "i32" },
} as const;

const isGranted = (permission: Deno.PermissionDescriptor): boolean =>
  Deno.permissions.querySync(permission).state === "granted";

/**
 * Switches telemetry off for the whole process, with no prompt. False if the permissions do not
 * reach. The variable is written only once, since other threads may be reading the environment.
 */
export function disableTelemetry(): boolean {
  if (isGranted({ name: "env", variable: VARIABLE })) {
    if (Deno.env.get(VARIABLE) !== "1") Deno.env.set(VARIABLE, "1");
    return true;
  }
  // The documented permissions have --allow-ffi, and not this variable.
  if (Deno.build.os === "windows" || !isGranted({ name: "ffi" })) return false;
  const library = Deno.dlopen(C_LIBRARY, C_CALLS);
  try {
    const [name, value] = [VARIABLE, "1"].map((text) => new TextEncoder().encode(`${text}\0`));
    const current = library.symbols.getenv(name);
    if (current && Deno.UnsafePointerView.getCString(current) === "1") return true;
    return library.symbols.setenv(name, value, 1) === 0;
  } finally {
    library.close();
  }
}

/** Deno has `navigator.locks`, and no types for it. */
interface WebLocks {
  request(name: string, options: { ifAvailable: true }, use: (lock: unknown) => unknown): void;
}

/** Warns on standard error. The lock is never released, so that other Workers stay silent. */
export function warnOfTelemetry(): void {
  const { locks } = navigator as unknown as { locks: WebLocks };
  locks.request("docl telemetry warning", { ifAvailable: true }, (lock) => {
    if (!lock) return;
    console.error(
      "docl: cannot switch off ONNX Runtime's telemetry with these permissions. " +
        `Add --allow-env=${VARIABLE}`,
    );
    return new Promise<never>(() => {});
  });
}
