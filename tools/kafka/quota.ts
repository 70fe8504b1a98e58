import { InternalEncoder } from "../../src/deps/kafkajs.ts";
import { createCluster } from "../../src/transports/kafka/client/connection.ts";
import { exchange, throwIfError } from "../../src/transports/kafka/client/requests.ts";

const ALTER_CLIENT_QUOTAS = { apiKey: 49, apiVersion: 0, apiName: "AlterClientQuotas" };

/**
 * Limits what a client id may write to each broker, or lifts the limit. KafkaJS lacks the request,
 * and Kafka's own tool takes seconds to start.
 */
export async function setProduceQuota(
  brokers: string[],
  { clientId, bytesPerSecond }: { clientId: string; bytesPerSecond?: number },
): Promise<void> {
  const encode = () =>
    new InternalEncoder().writeInt32(1) // One entry: its one entity, and its one change.
      .writeInt32(1).writeString("client-id").writeString(clientId)
      .writeInt32(1).writeString("producer_byte_rate").writeDouble(bytesPerSecond ?? 0)
      .writeBoolean(bytesPerSecond === undefined) // Remove it.
      .writeBoolean(false); // Only validate.
  const cluster = await createCluster({ brokers });
  try {
    await cluster.connect();
    await cluster.refreshMetadata();
    await exchange(
      await cluster.findControllerBroker(),
      { ...ALTER_CLIENT_QUOTAS, encode },
      (answer) => {
        answer.skip(8); // Throttling, and the number of entries.
        throwIfError(answer.int16());
        return {};
      },
    );
  } finally {
    await cluster.disconnect();
  }
}
