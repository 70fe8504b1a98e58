"""Confluent's own serialisers, as the other side of docl's codecs.

`write URL` prints named records in base64. `read URL` reads Avro records in base64 from stdin.
`headers URL` prints records whose schema is named in a header, and one of each `google.type`.
"""

import base64
import datetime
import decimal
import functools
import importlib
import json
import pathlib
import pkgutil
import sys
import tempfile
import uuid

from confluent_kafka.schema_registry import (
    Schema,
    SchemaReference,
    SchemaRegistryClient,
    header_schema_id_serializer,
)
from confluent_kafka.schema_registry.avro import AvroDeserializer, AvroSerializer
from confluent_kafka.schema_registry.json_schema import JSONSerializer
from confluent_kafka.schema_registry.protobuf import ProtobufSerializer
from confluent_kafka.serialization import SerializationContext
from google import type as google_type
from google.protobuf import json_format
from grpc_tools import protoc

HERE = pathlib.Path(__file__).parent
TITLE = "Maria Santos flew to London"
BIG = 2**63 - 1
NOON = datetime.datetime(2026, 3, 1, 12, 0, 0, 123456, datetime.timezone.utc)

command, url = sys.argv[1:]
client = SchemaRegistryClient({"url": url})


def written(serializer, schema, topic, value, part="value", headers=None, **options):
    conf = {"subject.name.strategy.type": "TOPIC", **options}
    if serializer is AvroSerializer:
        write = serializer(client, schema, conf=conf)
    else:
        write = serializer(schema, client, conf=conf)
    return base64.b64encode(write(value, SerializationContext(topic, part, headers))).decode()


def record(name, /, **fields):
    fields = [{"name": key, "type": type} for key, type in fields.items()]
    return {"type": "record", "name": name, "namespace": "wire", "fields": fields}


def avro():
    first = record("Story", id="long", title=["null", "string"])
    yield "avro", written(AvroSerializer, json.dumps(first), "a", {"id": BIG, "title": TITLE})
    yield "avro key", written(AvroSerializer, '{"type": "string"}', "a", "Wałęsa", "key")

    client.register_schema("source", Schema(json.dumps(record("Source", name="string")), "AVRO"))
    second = record(
        "Story",
        id="long",
        title=["null", "string"],
        source=["null", "wire.Source"],
        published={"type": "long", "logicalType": "timestamp-micros"},
        day={"type": "int", "logicalType": "date"},
        price={"type": "bytes", "logicalType": "decimal", "precision": 20, "scale": 3},
        uuid={"type": "string", "logicalType": "uuid"},
        desk={"type": "enum", "name": "Desk", "symbols": ["WORLD", "SPORT"]},
        scores={"type": "map", "values": ["null", "long", "double", "string"]},
    )
    schema = Schema(json.dumps(second), "AVRO", [SchemaReference("wire.Source", "source", 1)])
    yield "avro changed", written(AvroSerializer, schema, "a", {
        "id": -BIG, "title": None, "source": {"name": "Lusa"}, "published": NOON,
        "day": NOON.date(), "price": decimal.Decimal("-0.050"), "uuid": uuid.UUID(int=1),
        "desk": "SPORT", "scores": {"a": None, "b": 7, "c": 0.5, "d": "x"},
    })


def json_schema():
    def schema(**keywords):
        return json.dumps({"$schema": "http://json-schema.org/draft-07/schema#", **keywords})

    story = schema(title="Story", type="object", properties={"id": {"type": "integer"}})
    yield "json", written(JSONSerializer, story, "j", {"id": BIG, "title": TITLE})
    yield "json key", written(JSONSerializer, schema(title="Key", type="string"), "j", "k1", "key")


@functools.cache
def compiled():
    with tempfile.TemporaryDirectory() as out:
        known = pathlib.Path(protoc.__file__).parent / "_proto"
        protoc.main(["", f"-I{HERE}", f"-I{known}", f"--python_out={out}", "source.proto", "story.proto"])
        sys.path.append(out)
        return importlib.import_module("story_pb2")


def protobuf():
    wire = compiled()
    story = wire.Story(
        id=BIG, title=TITLE, desk=wire.SPORT, source={"name": "Lusa", "readers": 2**64 - 1},
        published=NOON, author={"value": "Ana"}, tags=["a", "b"], editions={-BIG: "late"},
        extra={"n": [1.5, None, True]}, picture=b"\xff\x00",
    )
    yield "protobuf", written(ProtobufSerializer, wire.Story, "p", story)
    yield "protobuf empty", written(ProtobufSerializer, wire.Story, "p", wire.Story())
    yield "protobuf nested", written(ProtobufSerializer, wire.Blog.Post, "p", wire.Blog.Post(text=TITLE))
    yield "protobuf key", written(ProtobufSerializer, wire.Key, "p", wire.Key(slug="k2"), "key")


def with_headers():
    story = json.dumps(record("Story", docId="string", text="string"))
    for serializer, schema, value in [
        (AvroSerializer, story, {"docId": "avro", "text": TITLE}),
        (JSONSerializer, '{"title": "Story"}', {"docId": "json", "text": TITLE}),
        (ProtobufSerializer, compiled().Blog.Post, compiled().Blog.Post(text=TITLE)),
    ]:
        headers = {}
        options = {"headers": headers, "schema.id.serializer": header_schema_id_serializer}
        yield {
            "key": written(AvroSerializer, '"string"', "h", "keyed", "key", **options),
            "value": written(serializer, schema, "h", value, **options),
            "headers": {name: base64.b64encode(each).decode() for name, each in headers.items()},
        }


def google_types():
    """Each message with its scalars and enums set, as its name, its bytes and its fields."""
    for module in pkgutil.iter_modules(google_type.__path__):
        module = importlib.import_module(f"google.type.{module.name}")
        for name in module.DESCRIPTOR.message_types_by_name:
            message, fields = getattr(module, name)(), {}
            for field in message.DESCRIPTOR.fields:
                if not field.message_type:
                    value = str(field.number) if field.type == field.TYPE_STRING else field.number
                    fields[field.name] = [value] if field.is_repeated else value
            yield name, list(json_format.ParseDict(fields, message).SerializeToString()), fields


if command == "headers":
    print(json.dumps({"records": list(with_headers()), "types": list(google_types())}))
elif command == "write":
    print(json.dumps(dict([*avro(), *json_schema(), *protobuf()])))
else:
    read = AvroDeserializer(client, conf={"subject.name.strategy.type": "TOPIC"})
    context = SerializationContext("events", "value")
    print(json.dumps([read(base64.b64decode(line), context) for line in sys.stdin]))
