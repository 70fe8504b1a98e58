// From a registry's Protobuf schemas to their message types.

import {
  descriptors,
  type Namespace,
  protobuf,
  type Root,
  type Type,
} from "../../deps/protobufjs.ts";
import { addBuiltInTypes } from "./protobuf_imports.ts";
import type { Source } from "./values.ts";

/** Comments, strings, the start of a custom option's value, and the marks that nest or end one. */
const TOKENS =
  /\/\/.*|\/\*[^]*?\*\/|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\)(?:\s*\.\s*\w+)*\s*=|[[\]{},;]/g;

/** A file's messages in the order that a record's indexes count them. */
export interface MessageTree {
  /** Absent for a map's entry, which is counted all the same. */
  type?: Type;
  nested: MessageTree[];
}

interface ProtoFile {
  messages: MessageTree[];
  imports: string[];
}

interface MessageDescriptor {
  name: string;
  nestedType: MessageDescriptor[];
}

interface FileDescriptor {
  package: string;
  syntax: string;
  dependency: string[];
  messageType: MessageDescriptor[];
  enumType: object[];
}

/** `sources` are the files that the last of them imports. Gives the last one's messages. */
export function protobufMessages(sources: Source[]): MessageTree[] {
  const root = new protobuf.Root();
  // Imports may name several versions of one file, and its latest reads what the others wrote.
  const files = Map.groupBy(sources, (source) => source.name ?? source).values().map((versions) => {
    const { name, text } = versions.reduce((a, b) => b.version! > a.version! ? b : a);
    // A registry keeps `.proto` text, or the descriptor in base64 as a serialiser sent it.
    const add = /^[A-Za-z0-9+/=\s]+$/.test(text) ? addDescriptor : addText;
    return { name, ...add(root, text) };
  }).toArray();
  addBuiltInTypes(root);
  root.resolveAll();
  // A file that has only an `import public` stands for the file that it imports.
  let file: ProtoFile | undefined = files.pop();
  while (file?.messages.length === 0) {
    const at: number = files.findIndex(({ name }) => file!.imports.includes(name!));
    file = at < 0 ? undefined : files.splice(at, 1)[0];
  }
  return file?.messages ?? [];
}

/** Custom options say nothing of the wire, and protobufjs cannot parse all of their values. */
function withoutOptionValues(text: string): string {
  let kept = "", from = 0, depth: number | undefined;
  for (const { 0: token, index } of text.matchAll(TOKENS)) {
    if (depth === undefined) {
      if (token[0] !== ")") continue;
      kept += `${text.slice(from, index)}) = 0`;
      depth = 0;
    } else if (token === "[" || token === "{") depth++;
    else if (depth === 0 && /^[\],;]$/.test(token)) [from, depth] = [index, undefined];
    else if (token === "]" || token === "}") depth--;
  }
  return kept + text.slice(from);
}

function addText(root: Root, text: string): ProtoFile {
  const source = withoutOptionValues(text);
  const treeOf = (space: Namespace): MessageTree[] =>
    space.nestedArray.filter((item) => item instanceof protobuf.Type)
      .map((type) => ({ type, nested: treeOf(type) }));
  // Files share packages, so this one's messages are those that were not there before.
  const { package: packageName, imports = [] } = protobuf.parse(source);
  const space = packageName ? root.define(packageName) : root;
  const earlier = treeOf(space).length;
  protobuf.parse(source, root, { keepCase: true });
  return { messages: treeOf(space).slice(earlier), imports };
}

function addDescriptor(root: Namespace, source: string): ProtoFile {
  const file = descriptors.FileDescriptorProto.decode(
    Uint8Array.fromBase64(source),
  ) as unknown as FileDescriptor;
  const space = file.package ? root.define(file.package) : root;
  const edition = file.syntax === "editions" ? "2023" : file.syntax || "proto2";
  const context = { edition, keepCase: true };
  for (const each of file.messageType) space.add(protobuf.Type.fromDescriptor(each, context));
  for (const each of file.enumType) space.add(protobuf.Enum.fromDescriptor(each, context));
  const treeOf = (parent: Namespace | undefined, messages: MessageDescriptor[]): MessageTree[] =>
    messages.map(({ name, nestedType }) => {
      const type = parent?.get(name) as Type | null ?? undefined;
      return { type, nested: treeOf(type, nestedType) };
    });
  return { messages: treeOf(space, file.messageType), imports: file.dependency };
}
