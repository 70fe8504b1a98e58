import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.json.JsonConverter;

/** Prints a row's records as JsonConverter writes them, with and without schemas: key, tab, value. */
class Connect {
  static final Schema KEY = SchemaBuilder.struct().field("id", Schema.INT64_SCHEMA).build();
  static final Schema ROW = SchemaBuilder.struct().optional()
      .field("id", Schema.INT64_SCHEMA)
      .field("title", Schema.OPTIONAL_STRING_SCHEMA)
      .field("body", Schema.OPTIONAL_STRING_SCHEMA)
      .build();
  static final Schema CHANGE = SchemaBuilder.struct()
      .field("before", ROW).field("after", ROW).field("op", Schema.STRING_SCHEMA)
      .build();
  /** Above 2^53. */
  static final long ID = 9007199254740993L;

  public static void main(String[] args) {
    Struct row = new Struct(ROW).put("id", ID).put("title", "Dam opens").put("body", "In Gyor.");
    Struct updated = new Struct(CHANGE).put("after", row).put("op", "u");
    Struct deleted = new Struct(CHANGE).put("before", new Struct(ROW).put("id", ID)).put("op", "d");
    for (boolean hasSchemas : new boolean[] {true, false}) {
      JsonConverter converter = new JsonConverter();
      converter.configure(Map.of("schemas.enable", hasSchemas), false);
      String key = write(converter, KEY, new Struct(KEY).put("id", ID));
      for (Struct value : new Struct[] {row, updated, deleted}) {
        System.out.println(key + "\t" + write(converter, value.schema(), value));
      }
      // Tombstones, without a schema and with one.
      System.out.println(key + "\t" + write(converter, null, null));
      System.out.println(key + "\t" + write(converter, ROW, null));
    }
  }

  static String write(JsonConverter converter, Schema schema, Object value) {
    byte[] bytes = converter.fromConnectData("news", schema, value);
    return bytes == null ? "" : new String(bytes, StandardCharsets.UTF_8);
  }
}
