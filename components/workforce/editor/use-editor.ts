import { keepPreviousData, type UseQueryResult, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useMemo, useState } from "react";
import { forkFile, openFile, previewFile } from "@/app/(app)/workforce/actions.ts";
import { useSettled } from "@/components/shell/use-settled.ts";
import { toast } from "@/components/ui/toast.tsx";
import { type Draft, renamed, type Target, targetSchema } from "@/lib/team/draft-schema.ts";
import type { Finding, OpenFile, Preview } from "@/lib/team/types.ts";
import { call } from "../call.ts";
import { editHref, nameOf } from "../links.ts";
import { markerLine } from "./combine.ts";
import { type Edits, keepEdits, keptEdits } from "./kept-drafts.ts";

/** A new file's target is only a suggestion, and its name may be empty. */
export type Opening = { target: Target; isNew?: boolean; from?: Target };

export type Editor = {
  opening: Opening;
  /** The file as the server last gave it. */
  file: OpenFile;
  edits: Edits;
  dirty: boolean;
  /** The file has changed under the edits. */
  stale: boolean;
  /** It lags behind typing. */
  preview?: Preview;
  previewError: Error | null;
  findings: Finding[];
  /** An error that only the browser knows of. */
  blocker?: Finding;
  change(change: Partial<Edits>): void;
  /** Drops the edits. */
  reset(): void;
  /** These edits are now `file`. Whatever was typed while they were being saved stays. */
  saved(file: OpenFile): void;
  setFile(file: OpenFile): void;
  /** The preview of the edits as they are, or as they would be after a change. */
  previewNow(change?: Partial<Edits>): Promise<Preview>;
};

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** A name that is not valid yet gives way to one that is, so that the rest can be checked meanwhile. */
export function draftOf({ target, base, source, form }: Edits): Draft {
  return {
    target: targetSchema.safeParse(target).data ?? renamed(target, "NAME"),
    version: base.version,
    source,
    form,
  };
}

async function load({ target, isNew, from }: Opening): Promise<OpenFile> {
  if (!isNew) return call(openFile(target));
  if (from) return call(forkFile(from));
  const { form } = await call(previewFile(draftOf({ target, base: { source: "" }, source: "" })));
  return { source: "", form };
}

function ownFindings({ target, source }: Edits): Finding[] {
  const findings: Finding[] = [];
  const problem = nameOf(target) === "" || nameOf(target).endsWith(".") ? "Give it a name." : undefined;
  const message = problem ?? targetSchema.safeParse(target).error?.issues[0]?.message;
  if (message) findings.push({ severity: "error", field: "name", message });
  const line = markerLine(source);
  const fix = "Keep what you want of each, and remove the three marker lines.";
  if (line) findings.push({ severity: "error", line, message: "Both versions changed these lines.", fix });
  return findings;
}

/** One file being edited. Until something is changed, it follows the file on the server. */
export function useEditor(opening: Opening): { query: UseQueryResult<OpenFile>; editor?: Editor } {
  const client = useQueryClient();
  const key = `${opening.isNew ? "new " : ""}${editHref(opening.from ?? opening.target)}`;
  const queryKey = ["file", key];
  const query = useQuery({ queryKey, queryFn: () => load(opening), gcTime: 0, refetchOnWindowFocus: !opening.isNew });
  const file = query.data;
  const [own, setOwn] = useState<Edits>();
  useEffect(() => {
    const kept = keptEdits(key);
    keepEdits(key, kept);
    setOwn(kept);
    return () => {
      if (keptEdits(key)) toast("Your unsaved edits are kept in this tab. Open the same form to go on.");
    };
  }, [key]);

  const isDirty = ({ target, base, source, form, untouched }: Edits): boolean =>
    source !== base.source || !same(form, untouched) || !same(target, opening.target);
  const dirty = own !== undefined && isDirty(own);
  const edits = useMemo(() => {
    if (!file || (own && (dirty || own.base.version === file.version))) return own;
    return { target: opening.target, base: file, source: file.source, form: file.form, untouched: file.form };
  }, [file, own, dirty, opening.target]);

  const settled = useSettled(useMemo(() => (edits ? JSON.stringify(draftOf(edits)) : ""), [edits]));
  const { data: preview, error: previewError } = useQuery({
    queryKey: ["preview", settled],
    queryFn: () => call(previewFile(JSON.parse(settled))),
    enabled: settled !== "",
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  if (!file || !edits) return { query };

  function set(next: Edits | undefined): void {
    keepEdits(key, next && isDirty(next) ? next : undefined);
    setOwn(next);
  }
  const setFile = (next: OpenFile): void => void client.setQueryData(queryKey, next);
  const editor: Editor = {
    opening,
    file,
    edits,
    dirty,
    preview,
    previewError,
    setFile,
    stale: edits.base.version !== file.version,
    findings: [...ownFindings(edits), ...(markerLine(edits.source) ? [] : (preview?.findings ?? []))],
    change: (change) => set({ ...edits, ...change }),
    blocker: ownFindings(edits)[0],
    reset: () => set(undefined),
    saved(base) {
      const latest = keptEdits(key) ?? edits;
      const form = edits.form && base.form;
      setFile(base);
      set(latest === edits ? { ...edits, base, source: base.source, form, untouched: form } : { ...latest, base });
    },
    previewNow: (change) => call(previewFile(draftOf({ ...edits, ...change }))),
  };
  return { query, editor };
}
