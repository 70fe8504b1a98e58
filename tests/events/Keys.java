import java.util.*;
import org.apache.kafka.common.serialization.*;
import org.apache.kafka.connect.data.*;
import org.apache.kafka.connect.json.JsonConverter;
import org.apache.kafka.connect.storage.StringConverter;

/** Prints keys in hexadecimal, as Kafka's serialisers and Kafka Connect's converters write them. */
class Keys {
  public static void main(String[] args) {
    var one = SchemaBuilder.struct().field("id", Schema.INT32_SCHEMA).build();
    var two = SchemaBuilder.struct().field("desk", Schema.STRING_SCHEMA).field("url", Schema.STRING_SCHEMA).build();
    var row = new Struct(one).put("id", 7);
    var pair = new Struct(two).put("desk", "world, late").put("url", "a?b=c");
    print(json(false).fromConnectData("t", one, row));
    print(json(true).fromConnectData("t", one, row));
    print(json(false).fromConnectData("t", Schema.STRING_SCHEMA, "a17"));
    print(new StringConverter().fromConnectData("t", one, row));
    print(new StringConverter().fromConnectData("t", two, pair));
    for (int id : new int[] {7, -1, 20_000_000}) print(new IntegerSerializer().serialize("t", id));
    for (long id : new long[] {7, 20_000_000, Long.MAX_VALUE}) print(new LongSerializer().serialize("t", id));
  }

  static JsonConverter json(boolean withSchemas) {
    var converter = new JsonConverter();
    converter.configure(Map.of("schemas.enable", withSchemas), true);
    return converter;
  }

  static void print(byte[] key) {
    System.out.println(HexFormat.of().formatHex(key));
  }
}
