import { act, request, sessionUrl } from "@/components/live/api.ts";

/** `key` stays the same while the same message is tried again, so that it is never delivered twice. */
export type Outgoing = { text: string; files: File[]; review: boolean; key: string };

/** Where each file has been stored, so that trying again adds no second version. */
const uploads = new WeakMap<File, { sessionId: string; path: string }>();

/** Uploads the files one after another, then starts the run. `onUpload` hears how many are done. */
export async function sendMessage(
  sessionId: string,
  message: Outgoing,
  onUpload: (done: number) => void,
): Promise<void> {
  const paths: string[] = [];
  for (const file of message.files) {
    onUpload(paths.length);
    paths.push(await upload(sessionId, file));
  }
  const input = { message: message.text, files: paths.length > 0 ? paths : undefined, review: message.review };
  await act(sessionId, "run", input, message.key);
}

async function upload(sessionId: string, file: File): Promise<string> {
  const known = uploads.get(file);
  if (known?.sessionId === sessionId) return known.path;
  const response = await request(sessionUrl(sessionId, "files", file.name), { method: "PUT", body: file }).catch(
    (error: Error) => {
      throw new Error(`${file.name} was not uploaded. ${error.message}`);
    },
  );
  const { path }: { path: string } = await response.json();
  uploads.set(file, { sessionId, path });
  return path;
}
