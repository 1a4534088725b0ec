import { useSearchParams } from "next/navigation";

/** What the board pane shows. It lives in the URL, so that a link or a reload keeps it. */
export type Selection = { board?: string; task?: string; view?: string };

/** Changes the keys that are given, and clears one given as `undefined`. The server is not asked. */
export function select(change: Selection): void {
  const url = new URL(window.location.href);
  for (const [key, value] of Object.entries(change)) {
    if (value === undefined) url.searchParams.delete(key);
    else url.searchParams.set(key, value);
  }
  window.history.replaceState(null, "", url);
}

/** Re-renders on any change of selection, so call it high up and pass down what each part needs. */
export function useSelection(): Selection {
  const params = useSearchParams();
  const read = (key: keyof Selection): string | undefined => params.get(key) ?? undefined;
  return { board: read("board"), task: read("task"), view: read("view") };
}
