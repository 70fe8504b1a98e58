/** A schema as Avro's specification writes it: a name, a union or a definition. */
export type AvroSchema = string | AvroSchema[] | AvroDefinition;

export interface AvroDefinition {
  type: AvroSchema;
  name?: string;
  namespace?: string;
  doc?: string;
  fields?: AvroField[];
  items?: AvroSchema;
  values?: AvroSchema;
  symbols?: string[];
  size?: number;
  logicalType?: string;
  /** Some writers put it in quotes. */
  scale?: number | string;
}

export interface AvroField {
  name: string;
  type: AvroSchema;
  doc?: string;
  default?: unknown;
}
