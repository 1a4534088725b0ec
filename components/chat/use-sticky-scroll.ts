import { type RefObject, useCallback, useLayoutEffect, useRef, useState } from "react";

type StickyScroll = {
  viewport: RefObject<HTMLDivElement | null>;
  content: RefObject<HTMLDivElement | null>;
  atEnd: boolean;
  toEnd: () => void;
};

/** Keeps the end of growing content in view, until the user scrolls up and again once they scroll back. */
export function useStickyScroll(): StickyScroll {
  const viewport = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const stuck = useRef(true);
  const [atEnd, setAtEnd] = useState(true);
  const toEnd = useCallback(() => {
    stuck.current = true;
    viewport.current?.scrollTo({ top: viewport.current.scrollHeight });
  }, []);

  useLayoutEffect(() => {
    const box = viewport.current;
    if (!box || !content.current) return;
    let last = { top: 0, height: 0 };
    function track(this: HTMLElement): void {
      const { scrollTop: top, scrollHeight: height, clientHeight } = this;
      // Content that shrinks moves the position up too, and that is not the user leaving.
      if (height - top - clientHeight < 12) stuck.current = true;
      else if (top < last.top && height >= last.height) stuck.current = false;
      last = { top, height };
      setAtEnd(stuck.current);
    }
    const observer = new ResizeObserver(() => {
      if (!stuck.current) return;
      toEnd();
      last = { top: box.scrollTop, height: box.scrollHeight };
    });
    observer.observe(box);
    observer.observe(content.current);
    box.addEventListener("scroll", track, { passive: true });
    return () => {
      observer.disconnect();
      box.removeEventListener("scroll", track);
    };
  }, [toEnd]);
  return { viewport, content, atEnd, toEnd };
}
