import { createContext, type JSX } from "preact";
import { useContext, useLayoutEffect, useState } from "preact/hooks";

const REVOKE_MILLISECONDS = 60_000;
/** A file's name may have 255 bytes, and a character takes up to four. */
const NAME_CHARACTERS = 50;

/** The name of the world, net or game on show, with which those of its files begin. */
export const GameName = createContext("");

/** Such as "The-vault-map.svg". The words are the user's, so whatever a file system dislikes is replaced. */
export function fileName(game: string, content: string, extension: string): string {
  const words = `${[...game].slice(0, NAME_CHARACTERS).join("")} ${content}`.match(/[\p{L}\p{M}\p{N}]+/gu);
  return `${words?.join("-") ?? "Untitled"}.${extension}`;
}

export function download(name: string, parts: BlobPart[]): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), REVOKE_MILLISECONDS);
}

interface SaveSvgProps {
  /** Of what is saved, such as "game length". */
  name: string;
  /** Further words for the file's name. */
  detail?: string;
  /** The drawing is still being worked out, so a click saves it once it is whole. */
  isComing?: boolean;
  /** The text of the file. */
  drawing(): string;
  disabled?: boolean;
}

export function SaveSvg({ name, detail = "", isComing, drawing, disabled }: SaveSvgProps): JSX.Element {
  const game = useContext(GameName);
  const [isAsked, setAsked] = useState(false);
  useLayoutEffect(() => {
    if (!isAsked || isComing) return;
    setAsked(false);
    download(fileName(game, `${name} ${detail}`, "svg"), [drawing()]);
  }, [isAsked, isComing]);
  return (
    <button
      type="button"
      class="save-svg"
      aria-label={`Save SVG: ${name}`}
      aria-busy={isAsked}
      disabled={disabled}
      onClick={() => setAsked(true)}
    >
      {isAsked && isComing ? "Saving…" : "Save SVG"}
    </button>
  );
}
