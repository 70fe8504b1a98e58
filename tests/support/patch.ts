import { InternalBroker } from "../../src/deps/kafkajs.ts";
import { REPORTS } from "../../src/transports/kafka/stall.ts";

/** Replaces a property until it is disposed of. `change` is given the real one. */
export function patch(owner, name, change) {
  const real = owner[name];
  owner[name] = change(real);
  return { [Symbol.dispose]: () => void (owner[name] = real) };
}

/** Has waits on Kafka reported after a second, not ten. */
export const quickReports = () => patch(REPORTS, "firstMs", () => 1000);

/** Changes the list of requests that brokers say they offer. It is keyed by their numbers. */
export function offering(change) {
  return patch(InternalBroker.prototype, "apiVersions", (real) =>
    async function () {
      const versions = await real.call(this);
      change(versions);
      return versions;
    });
}
