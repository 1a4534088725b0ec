import type { ToolContext, ToolSettings } from "../types.ts";

/** A bare `example.com/page` is taken as HTTPS. */
export function parseWebUrl(given: string): URL | undefined {
  const text = given.trim();
  const url = URL.parse(/^[a-z][a-z0-9+.-]*:(?!\d+(\/|$))/i.test(text) ? text : `https://${text}`);
  if (url?.protocol !== "http:" && url?.protocol !== "https:") return undefined;
  url.hash = "";
  return url;
}

/** A URL can carry a file's contents out, so one that a model made up needs a person's eye once there are files. */
export function webApproval(
  given: string,
  { files, wasSupplied }: ToolContext,
  { folders }: ToolSettings,
): string | undefined {
  const hasAttachments = files.list().some(({ source }) => source === "attachment");
  const url = parseWebUrl(given);
  if (!url || (!hasAttachments && folders.length === 0)) return undefined;
  if ([given.trim(), ...spellingsOf(url)].some((spelling) => wasSupplied(spelling))) return undefined;
  const exposed = hasAttachments ? "your files" : "your granted folders";
  return `This address on ${url.host} came from the model, not from you or a tool. An address can carry out the contents of ${exposed}.`;
}

/** What a person or a page may have written for this URL. None drops a part that could hold data. */
function spellingsOf(url: URL): string[] {
  const bare = url.href.slice(url.protocol.length + 2);
  const forms = [bare, bare.replace(/\/(?=$|\?)/, ""), bare.replaceAll("&", "&amp;"), decoded(bare)];
  return [...new Set(forms)].flatMap((form) => [`${url.protocol}//${form}`, form]);
}

/** Only escapes that a URL parser itself writes for non-ASCII text: a choice of any other could spell out data. */
function decoded(text: string): string {
  try {
    return text.replace(/(?:%[89A-F][0-9A-F])+/g, decodeURIComponent);
  } catch {
    return text;
  }
}
