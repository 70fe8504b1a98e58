import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { decompressSnappy } from "../../../src/transports/kafka/client/codecs.ts";
import { loadKafkaJS } from "../../../src/transports/kafka/client/load.ts";
import { Random } from "../../../src/random.ts";
import { runKafkaTool } from "../../../tools/kafka/java.ts";
import { describe, it } from "../../support/bdd.ts";
import { testBroker } from "../../support/broker.ts";
import { newTopic, readUntil } from "./support.ts";

/** Several blocks' worth for every codec: text that shrinks well, then noise that hardly does. */
function sampleLines() {
  const random = new Random(1);
  const noise = () => Buffer.from(Array.from({ length: 300 }, () => random.below(256)));
  return [
    ...Array.from({ length: 3000 }, (_, i) => `Ferry ${i} left Málaga for Tangier at dawn. ⛴`),
    ...Array.from({ length: 400 }, () => noise().toString("base64")),
  ];
}

describe("batches that Kafka's Java producer compressed", () => {
  for (
    const [codec, name] of Object.entries({
      gzip: "GZIP",
      snappy: "Snappy",
      lz4: "LZ4",
      zstd: "ZSTD",
    })
  ) {
    it(`are read in ${codec}`, async () => {
      const connection = await testBroker();
      const topic = await newTopic(connection);
      const lines = sampleLines();
      await runKafkaTool("org.apache.kafka.tools.ConsoleProducer", {
        args: [
          ...["--bootstrap-server", connection.brokers.join(), "--topic", topic],
          ...["--compression-codec", codec, "--batch-size", "500000"],
        ],
        input: lines.join("\n"),
      });

      const { CompressionCodecs, CompressionTypes } = await loadKafkaJS();
      const registered = CompressionCodecs[CompressionTypes[name]];
      let batches = 0;
      CompressionCodecs[CompressionTypes[name]] = () => (batches++, registered());
      const records = await readUntil(connection, topic, (all) => all.length === lines.length);
      CompressionCodecs[CompressionTypes[name]] = registered;

      assert.deepEqual(records.map(({ value }) => value), lines);
      assert.ok(batches > 0, "the broker did not keep the codec");
    });
  }
});

describe("decompressSnappy", () => {
  it("reads a bare block, as librdkafka writes it", () => {
    // 8 bytes in all: the literal "ab", then 6 bytes copied from 2 back.
    const block = Buffer.from([8, 0x04, 0x61, 0x62, 0x09, 0x02]);
    assert.equal(Buffer.from(decompressSnappy(block)).toString(), "abababab");
  });
});
