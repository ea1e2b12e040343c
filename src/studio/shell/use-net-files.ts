import { useLayoutEffect, useState } from "preact/hooks";

/** Another view sends this to the window, with a net's File as its detail. */
const OPEN_NET_EVENT = "netodds-open-net";

/** Takes the files that another view hands over or, if `takesDrops`, that are dropped. Tells whether some are held over the page. */
export function useNetFiles(takesDrops: boolean, open: (files: File[]) => void): boolean {
  const [isHeld, setHeld] = useState(false);
  useLayoutEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener(OPEN_NET_EVENT, (event) => open([(event as CustomEvent<File>).detail]), { signal });
    const onDrag = (event: DragEvent): void => {
      if (!takesDrops || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setHeld(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
      if (event.type === "drop" && event.dataTransfer.files.length > 0) open([...event.dataTransfer.files]);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag, { signal });
    return () => listening.abort();
  }, [takesDrops]);
  return isHeld;
}
