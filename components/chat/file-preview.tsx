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

type Sheet = { name: string; rows: string[][] };
type Content = { text: string; sheets?: Sheet[]; cut: boolean };

async function load(url: string, mediaType: string): Promise<Content> {
  const { text: whole } = await getJson<{ text: string }>(`${url}&as=text`);
  const text = whole.slice(0, MAX_CHARACTERS);
  const cut = text.length < whole.length;
  if (!/csv|tab-separated|spreadsheet/.test(mediaType)) return { text, cut };
  const { default: Papa } = await import("papaparse");
  // A workbook comes as CSV, each sheet under a heading.
  const workbook = mediaType.includes("spreadsheet");
  const sheets = (workbook ? text.split(/^## Sheet: /m).slice(1) : [text]).map((part) => {
    const start = workbook ? part.indexOf("\n") + 1 : 0;
    const { data } = Papa.parse<string[]>(part.slice(start), { skipEmptyLines: true, delimiter: workbook ? "," : "" });
    return { name: part.slice(0, start), rows: data };
  });
  return { text, sheets, cut: cut || sheets.some(({ rows }) => rows.length > MAX_ROWS) };
}

function TextPreview({ url, mediaType }: { url: string; mediaType: string }): ReactNode {
  const { data, error } = useQuery({
    queryKey: ["file", url],
    queryFn: () => load(url, mediaType),
    staleTime: Number.POSITIVE_INFINITY,
  });
  if (error) return <Callout tone="warning">{error.message}</Callout>;
  if (!data) return <Skeleton className="h-40" />;
  return (
    <div className="flex flex-col gap-3">
      {data.sheets ? (
        data.sheets.map((sheet) => <Table key={sheet.name} {...sheet} />)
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
function Table({ name, rows }: Sheet): ReactNode {
  const [head, ...body] = rows.slice(0, MAX_ROWS);
  return (
    <div className="markdown">
      {name && <h4>{name}</h4>}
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
