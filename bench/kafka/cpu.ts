/** The processor time that a process has used, to the second. Windows has no `ps`, and gives NaN. */
export async function cpuSeconds(pid: number): Promise<number> {
  if (Deno.build.os === "windows") return NaN;
  const { stdout } = await new Deno.Command("ps", { args: ["-o", "time=", "-p", `${pid}`] })
    .output();
  return new TextDecoder().decode(stdout).split(":").reduce(
    (sum, part) => 60 * sum + Number(part),
    0,
  );
}
