import type { kafkajs } from "../../../deps/kafkajs.ts";

export type KafkaJS = typeof kafkajs;

let loading: Promise<KafkaJS> | undefined;

/** KafkaJS with its workarounds and codecs in place. Nothing is loaded before the first call. */
export function loadKafkaJS(): Promise<KafkaJS> {
  return loading ??= (async () => {
    (await import("./workarounds.ts")).applyWorkarounds();
    (await import("./codecs.ts")).registerCodecs();
    return (await import("../../../deps/kafkajs.ts")).kafkajs;
  })();
}
