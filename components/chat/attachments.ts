import { useEffect, useEffectEvent, useState } from "react";
import { formatBytes } from "@/components/ui/format.ts";

/** Adds files to a draft's. One too large is refused, and a second of the same name gets a number. */
export function addFiles(held: File[], added: File[], maxBytes: number): { files: File[]; refusal?: string } {
  const files = [...held];
  const tooLarge = added.filter(({ size }) => size > maxBytes).map(({ name }) => name);
  for (const file of added.filter(({ size }) => size <= maxBytes)) {
    let { name } = file;
    for (let copy = 2; files.some((other) => other.name === name); copy++) {
      name = file.name.replace(/(\.[^.]*)?$/, ` (${copy})$1`);
    }
    files.push(name === file.name ? file : new File([file], name, { type: file.type }));
  }
  const refusal = `Not attached, because a file can be ${formatBytes(maxBytes)} at most: ${tooLarge.join(", ")}`;
  return { files, refusal: tooLarge.length > 0 ? refusal : undefined };
}

/** Takes files that are dropped anywhere on the page. Returns whether some are being dragged over it. */
export function useFileDrop(onDrop: (files: File[], folders: string[]) => void): boolean {
  const [dragging, setDragging] = useState(false);
  const handle = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setDragging(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
    if (event.type !== "drop") return;
    const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry());
    const folders = entries.flatMap((entry) => (entry?.isDirectory ? entry.name : []));
    onDrop(
      [...event.dataTransfer.files].filter(({ name }) => !folders.includes(name)),
      folders,
    );
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      window.addEventListener(type, (event) => handle(event), { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
  return dragging;
}
