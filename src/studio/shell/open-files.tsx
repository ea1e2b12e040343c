/** The ways in which files come to the page. */

import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { useListeners } from "./browser.js";
import type { OpenedFile } from "./open-job.js";

/** Reads files, and hands them to the view that they are for. */
export type Opener = (files: File[], format?: string) => void;

export type Opened = OpenedFile & { files: File[]; format?: string };

/** What a view needs to open files. It takes `opened` whenever that is another object. */
export interface FileProps {
  opened?: Opened;
  onOpen: Opener;
}

interface Props {
  onOpen: Opener;
  children: ComponentChildren;
}

/** Takes the files that are dropped anywhere on the page. Its children show while some are held over it. */
export function DropVeil({ onOpen, children }: Props): JSX.Element | null {
  const [isHeld, setHeld] = useState(false);
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setHeld(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
    if (event.type === "drop" && event.dataTransfer.files.length > 0) onOpen([...event.dataTransfer.files]);
  };
  useListeners({ dragover: onDrag, dragleave: onDrag, drop: onDrag });
  return isHeld ? <div class="drop-veil">{children}</div> : null;
}

export function OpenButton(props: Props & { class?: string }): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const onChange = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    if (input.files?.length) props.onOpen([...input.files]);
    // Or picking the same file again, once it is mended, would not count as a change.
    input.value = "";
  };
  return (
    <>
      <button
        type="button"
        class={props.class}
        title="Or drop a file on the page"
        onClick={() => picker.current?.click()}
      >
        {props.children}
      </button>
      <input ref={picker} type="file" multiple hidden onChange={onChange} />
    </>
  );
}
