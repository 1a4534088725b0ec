"use client";

import { useEffect } from "react";
import { useInboxCount } from "@/components/live/conversations.ts";

let count = 0;
/** A title that only the browser knows, in place of the page's metadata. */
let liveTitle: string | undefined;
const COUNT = /^\(\d+\) (?=.*Musterboard$)/;

function writeTitle(): void {
  const plain = liveTitle ?? document.title.replace(COUNT, "");
  const title = count > 0 && plain ? `(${count}) ${plain}` : plain;
  if (document.title !== title) document.title = title;
}

/** Keeps the number of things that wait for the user at the start of the tab's title, whatever page sets the rest. */
export function TitleCount(): null {
  const waiting = useInboxCount();
  useEffect(() => {
    count = waiting;
    writeTitle();
    const observer = new MutationObserver(writeTitle);
    observer.observe(document.head, { subtree: true, childList: true, characterData: true });
    return () => observer.disconnect();
  }, [waiting]);
  return null;
}

export function useTabTitle(title: string): void {
  useEffect(() => {
    // The browser folds white space in a title, and the observer must find what it wrote.
    liveTitle = `${title} · Musterboard`.replace(/\s+/g, " ").trim();
    writeTitle();
    return () => {
      liveTitle = undefined;
    };
  }, [title]);
}
