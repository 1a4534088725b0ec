import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { getJson, sessionUrl } from "@/components/live/api.ts";
import { useStore } from "@/components/live/conversation.ts";
import { Callout } from "@/components/ui/callout.tsx";
import { Markdown } from "@/components/ui/markdown.tsx";
import { ScrollingTable } from "@/components/ui/markdown-elements.tsx";
import { Skeleton } from "@/components/ui/skeleton.tsx";
import type { StoredFile } from "@/lib/journal/records.ts";

const MAX_CHARACTERS = 100_000;
const MAX_ROWS = 500;

/** The address that downloads this version of a file. */
export function fileUrl(conversationId: string, { path, version }: StoredFile): string {
  return `${sessionUrl(conversationId, "files", ...path.split("/"))}?version=${version}`;
}

/** One version of a file of the conversation around it. A document shows as the text that workers read. */
export function FilePreview({ file }: { file: StoredFile }): ReactNode {
  const url = fileUrl(useStore().state.id, file);
  if (!file.mediaType.startsWith("image/")) return <TextPreview url={url} mediaType={file.mediaType} />;
  // biome-ignore lint/performance/noImgElement: the optimiser fetches without the user's cookie.
  return <img src={url} alt={file.path} className="mx-auto max-w-full rounded-md border" />;
}

type Content = { text: string; rows?: string[][]; cut: boolean };

async function load(url: string, mediaType: string): Promise<Content> {
  const { text: whole } = await getJson<{ text: string }>(`${url}&as=text`);
  const text = whole.slice(0, MAX_CHARACTERS);
  const cut = text.length < whole.length;
  if (!/csv|tab-separated/.test(mediaType)) return { text, cut };
  const { data } = (await import("papaparse")).default.parse<string[]>(text, { skipEmptyLines: true });
  return { text, rows: data.slice(0, MAX_ROWS), cut: cut || data.length > MAX_ROWS };
}

function TextPreview({ url, mediaType }: { url: string; mediaType: string }): ReactNode {
  const { data, error } = useQuery({
    queryKey: ["file", url],
    queryFn: () => load(url, mediaType),
    staleTime: Number.POSITIVE_INFINITY,
  });
  if (error) return <Callout tone="warning">{error.message}</Callout>;
  if (!data) return <Skeleton className="h-40" />;
  if (!data.text.trim()) return <p className="text-faint">This file is empty.</p>;
  return (
    <div className="flex flex-col gap-3">
      {data.rows ? (
        <Table rows={data.rows} />
      ) : /plain|json/.test(mediaType) ? (
        <pre className="text-xs/5 whitespace-pre-wrap wrap-anywhere">{data.text}</pre>
      ) : (
        <Markdown text={data.text} />
      )}
      {data.cut && <Callout>This is the start of the file. Download it to see the rest.</Callout>}
    </div>
  );
}

// biome-ignore-start lint/suspicious/noArrayIndexKey: a cell's position is its identity.
function Table({ rows: [head, ...body] }: { rows: string[][] }): ReactNode {
  return (
    <div className="markdown">
      <ScrollingTable>
        <thead>
          <tr>
            {head?.map((cell, column) => (
              <th key={column}>{cell}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {body.map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </ScrollingTable>
    </div>
  );
}
// biome-ignore-end lint/suspicious/noArrayIndexKey: a cell's position is its identity.
