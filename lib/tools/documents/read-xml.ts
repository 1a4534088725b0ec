import { SaxesParser } from "saxes";

const CHUNK_BYTES = 1 << 20;

type Handlers = {
  open?(name: string, attributes: Record<string, string>): void;
  /** `text` is what stood directly before the closing tag. */
  close?(name: string, text: string): void;
};

/** Streams XML without building a tree. Tag names come without their prefix. A missing part has no tags. */
export function readXml(bytes: Uint8Array | undefined, { open, close }: Handlers): void {
  if (!bytes) return;
  const parser = new SaxesParser({ xmlns: false, position: false });
  const local = (name: string): string => name.slice(name.indexOf(":") + 1);
  let text = "";
  const collect = (more: string): void => {
    text += more;
  };
  parser.on("text", collect);
  parser.on("cdata", collect);
  parser.on("opentag", ({ name, attributes }) => {
    text = "";
    open?.(local(name), attributes);
  });
  parser.on("closetag", ({ name }) => close?.(local(name), text));
  const decoder = new TextDecoder();
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
    parser.write(decoder.decode(bytes.subarray(start, start + CHUNK_BYTES), { stream: true }));
  }
  parser.close();
}
