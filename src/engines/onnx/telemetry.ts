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
 * Switches telemetry off for the whole process, or throws. The variable is written only once, since
 * other threads may be reading the environment.
 */
export function disableTelemetry(): void {
  const variable = { name: "env", variable: VARIABLE } as const;
  // The documented permissions have --allow-ffi, and not this variable.
  if (!isGranted(variable) && setThroughCLibrary()) return;
  if (Deno.permissions.requestSync(variable).state !== "granted") {
    throw new Error(
      "ONNX Runtime needs --allow-ffi, and is not loaded unless docl can switch off its " +
        `telemetry, which with these permissions takes --allow-env=${VARIABLE}`,
    );
  }
  if (Deno.env.get(VARIABLE) !== "1") Deno.env.set(VARIABLE, "1");
}

function setThroughCLibrary(): boolean {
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
