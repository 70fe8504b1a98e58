// The Protobuf files that serialisers import without registering them.

import { bundledFiles, protobuf, type Root } from "../../deps/protobufjs.ts";

/** The files that protobufjs has compiled in. */
const COMMON = ["any", "duration", "empty", "field_mask", "struct", "timestamp", "wrappers"];

/** The text of a message whose fields are numbered from 1. */
function message(name: string, ...fields: string[]): string {
  return `message ${name} { ${fields.map((field, i) => `${field} = ${i + 1};`).join(" ")} }`;
}

function enumeration(name: string, values: string): string {
  return `enum ${name} { ${values.split(" ").map((value, i) => `${value} = ${i};`).join(" ")} }`;
}

const all = (type: string, names: string) => names.split(" ").map((name) => `${type} ${name}`);

const PACKAGES = {
  "google.type": [
    enumeration(
      "CalendarPeriod",
      "CALENDAR_PERIOD_UNSPECIFIED DAY WEEK FORTNIGHT MONTH QUARTER HALF YEAR",
    ),
    enumeration(
      "DayOfWeek",
      "DAY_OF_WEEK_UNSPECIFIED MONDAY TUESDAY WEDNESDAY THURSDAY FRIDAY SATURDAY SUNDAY",
    ),
    enumeration(
      "Month",
      "MONTH_UNSPECIFIED JANUARY FEBRUARY MARCH APRIL MAY JUNE JULY AUGUST SEPTEMBER OCTOBER " +
        "NOVEMBER DECEMBER",
    ),
    message("Color", ...all("float", "red green blue"), "google.protobuf.FloatValue alpha"),
    message("Date", ...all("int32", "year month day")),
    message(
      "DateTime",
      ...all("int32", "year month day hours minutes seconds nanos"),
      "google.protobuf.Duration utc_offset",
      "TimeZone time_zone",
    ),
    message("Decimal", "string value"),
    message("Expr", ...all("string", "expression title description location")),
    message("Fraction", ...all("int64", "numerator denominator")),
    message("Interval", ...all("google.protobuf.Timestamp", "start_time end_time")),
    message("LatLng", ...all("double", "latitude longitude")),
    message("LocalizedText", ...all("string", "text language_code")),
    message("Money", "string currency_code", "int64 units", "int32 nanos"),
    message(
      "PhoneNumber",
      "optional string e164_number",
      `${message("ShortCode", ...all("string", "region_code number"))} ShortCode short_code`,
      "string extension",
    ),
    message(
      "PostalAddress",
      "int32 revision",
      ...all("string", "region_code language_code postal_code sorting_code administrative_area"),
      ...all("string", "locality sublocality"),
      ...all("repeated string", "address_lines recipients"),
      "string organization",
    ),
    message("Quaternion", ...all("double", "x y z w")),
    message("TimeOfDay", ...all("int32", "hours minutes seconds nanos")),
    message("TimeZone", ...all("string", "id version")),
  ],
  "confluent.type": [
    message("Decimal", "bytes value", "uint32 precision", "int32 scale"),
    message("Variant", ...all("bytes", "metadata value")),
  ],
};

/** Adds the types that `root` does not have from the registry. */
export function addBuiltInTypes(root: Root): void {
  const builtIn = new protobuf.Root();
  const common = COMMON.map((file) => protobuf.common.get(`google/protobuf/${file}.proto`)!);
  // Each file has copies of the types that it imports.
  const types = [...bundledFiles, ...common]
    .map((file) => Object(file).nested.google.nested.protobuf.nested);
  builtIn.define("google.protobuf", Object.assign({}, ...types));
  for (const [name, definitions] of Object.entries(PACKAGES)) {
    const text = `syntax = "proto3"; package ${name}; ${definitions.join("\n")}`;
    protobuf.parse(text, builtIn, { keepCase: true });
  }
  for (const name of ["google.protobuf", ...Object.keys(PACKAGES)]) {
    const space = root.define(name);
    for (const type of [...builtIn.define(name).nestedArray]) {
      if (!space.get(type.name)) space.add(type);
    }
  }
}
