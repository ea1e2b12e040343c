/** The browser's timers, events and sizes, for effects and as hooks. */

import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

export const prefersStillness = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** An effect returns what this does, which cancels it. */
export function later(milliseconds: number, action: () => void): () => void {
  const timer = setTimeout(action, milliseconds);
  return () => clearTimeout(timer);
}

type Listeners = { [Type in keyof WindowEventMap]?: (event: WindowEventMap[Type]) => void };

/** On the window, unless there is a `target`. Each event goes to the listener of the latest render. */
export function useListeners(listeners: Listeners, target?: RefObject<EventTarget | null>, capture = false): void {
  const latest = useRef(listeners);
  latest.current = listeners;
  useLayoutEffect(() => {
    const listening = new AbortController();
    const options = { capture, passive: false, signal: listening.signal };
    for (const type of Object.keys(listeners) as (keyof Listeners)[])
      (target?.current ?? window).addEventListener(type, (event) => latest.current[type]?.(event as never), options);
    return () => listening.abort();
  }, []);
}

/** Renders again when the answer changes. */
export function useMedia(query: string): boolean {
  const [, setAnswer] = useState<Event>();
  useLayoutEffect(() => {
    const media = matchMedia(query);
    media.addEventListener("change", setAnswer);
    return () => media.removeEventListener("change", setAnswer);
  }, [query]);
  return matchMedia(query).matches;
}

/** The width of the element that gets the ref. It stays as it was while the element is hidden. */
export function useWidth(): [RefObject<HTMLDivElement | null>, number] {
  const ref = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const element = ref.current as HTMLDivElement;
    const measure = (): void => setWidth((before) => element.clientWidth || before);
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return [ref, width];
}
