// Prints the API's page in Markdown, from a descriptor set with comments on standard input.
import { buffer } from "node:stream/consumers";
import { createFileRegistry, fromBinary, ScalarType } from "@bufbuild/protobuf";
import type { DescEnum, DescField, DescFile, DescMessage, DescMethod, DescService } from "@bufbuild/protobuf";
import { nestedTypes } from "@bufbuild/protobuf/reflect";
import { FileDescriptorSetSchema } from "@bufbuild/protobuf/wkt";

const PACKAGE = "footfall.v1";
const PREFACE = `# API reference

Every call, message and field of \`${PACKAGE}\`. [The API](api.md) shows how they work together.
\`client/web/api-reference\` writes this page from the protos' comments, so make changes there.`;

const descriptors = fromBinary(FileDescriptorSetSchema, await buffer(process.stdin));

// By the part of a descriptor that each stands above. The file has the one above its syntax.
const comments = new Map<unknown, string>();

function gatherComments({ proto }: DescFile): void {
  // A location's path is pairs of a field's number in descriptor.proto and an index in that list.
  const found = new Map(proto.sourceCodeInfo?.location.map((at) => [at.path.join(), at]));
  const note = (part: unknown, path: number[]): void => {
    comments.set(part, found.get(path.join())?.leadingComments.replace(/^ /gm, "").trim() ?? "");
  };
  const noteAll = (parts: unknown[], path: number[]): void =>
    parts.forEach((part, i) => note(part, [...path, i]));
  const noteEnums = (enums: DescEnum["proto"][], path: number[]): void => {
    noteAll(enums, path);
    enums.forEach(({ value }, i) => noteAll(value, [...path, i, 2]));
  };
  const noteMessages = (messages: DescMessage["proto"][], path: number[]): void => {
    noteAll(messages, path);
    messages.forEach((message, i) => {
      noteAll(message.field, [...path, i, 2]);
      noteMessages(message.nestedType, [...path, i, 3]);
      noteEnums(message.enumType, [...path, i, 4]);
      noteAll(message.oneofDecl, [...path, i, 8]);
    });
  };
  note(proto, [12]);
  noteMessages(proto.messageType, [4]);
  noteEnums(proto.enumType, [5]);
  noteAll(proto.service, [6]);
  proto.service.forEach(({ method }, i) => noteAll(method, [6, i, 2]));
}

const about = ({ proto }: { proto: unknown }): string => comments.get(proto) ?? "";
const shortName = ({ typeName }: { typeName: string }): string =>
  typeName.replace(`${PACKAGE}.`, "");
const link = (heading: string): string =>
  `[${heading}](#${heading.toLowerCase().replaceAll(".", "")})`;
const fileName = ({ proto }: DescFile): string => proto.name.replace(/.*\//, "");
const typeLink = (type: DescMessage | DescEnum): string =>
  type.file.proto.package === PACKAGE ? link(shortName(type)) : type.typeName;

function table(headings: string[], rows: string[][]): string {
  const cell = (text: string): string => text.replace(/\s+/g, " ").replaceAll("|", "\\|");
  const line = (cells: string[]): string => `| ${cells.map(cell).join(" | ")} |`;
  if (rows.length === 0) return "";
  return [line(headings), `|${"---|".repeat(headings.length)}`, ...rows.map(line)].join("\n");
}

function typeOf(field: DescField): string {
  const scalar = (type: ScalarType): string => ScalarType[type].toLowerCase();
  const type = field.message ?? field.enum;
  const name = type ? typeLink(type) : scalar(field.scalar as ScalarType);
  if (field.fieldKind === "list") return `repeated ${name}`;
  if (field.fieldKind === "map") return `map from ${scalar(field.mapKey)} to ${name}`;
  if (field.oneof) return `${name}, in \`${field.oneof.name}\``;
  return field.proto.proto3Optional ? `optional ${name}` : name;
}

function describeMethod(method: DescMethod): string[] {
  const side = (streams: boolean, type: DescMessage): string =>
    `${streams ? "a stream of " : ""}${typeLink(type)}`;
  const takes = side(method.proto.clientStreaming, method.input);
  const gives = side(method.proto.serverStreaming, method.output);
  const heading = `#### ${method.parent.name}.${method.name}`;
  return [heading, `Takes ${takes}, and gives ${gives}.`, about(method)];
}

function describeService(service: DescService): string[] {
  return [`### ${service.name}`, about(service), ...service.methods.flatMap(describeMethod)];
}

function describeMessage(message: DescMessage): string[] {
  const rows = message.fields.map((f) => [`\`${f.name}\``, `${f.number}`, typeOf(f), about(f)]);
  return [
    `### ${shortName(message)}`,
    about(message),
    ...message.oneofs.map((one) => `At most one field of \`${one.name}\` is set. ${about(one)}`),
    table(["Field", "Number", "Type", "Meaning"], rows),
  ];
}

function describeEnum(type: DescEnum): string[] {
  const rows = type.values.map((value) => [`\`${value.name}\``, `${value.number}`, about(value)]);
  return [`### ${shortName(type)}`, about(type), table(["Value", "Number", "Meaning"], rows)];
}

function describeFile(file: DescFile): string[] {
  const types = [...nestedTypes(file)].flatMap((type) => {
    if (type.kind === "message") return describeMessage(type);
    return type.kind === "enum" ? describeEnum(type) : [];
  });
  return [`## ${fileName(file)}`, about(file), ...file.services.flatMap(describeService), ...types];
}

function serviceRow({ name, methods }: DescService): string[] {
  const calls = methods.map((call) => `[${call.name}](#${(name + call.name).toLowerCase()})`);
  return [link(name), calls.join(", ")];
}

const files = [...createFileRegistry(descriptors).files]
  .filter((file) => file.proto.package === PACKAGE)
  .sort((a, b) => (a.proto.name < b.proto.name ? -1 : 1));
files.forEach(gatherComments);
const blocks = [
  PREFACE,
  table(["Service", "Calls"], files.flatMap((file) => file.services.map(serviceRow))),
  `The files are ${files.map((file) => link(fileName(file))).join(", ")}.`,
  ...files.flatMap(describeFile),
];
console.log(blocks.map((block) => block.trim()).filter(Boolean).join("\n\n"));
