import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { toStudioSize } from "../../../api/page.js";
import { MAX_STUDIO_ROOMS } from "../../../api/world-parts.js";
import { CountField, shortcutLetter } from "../../shell/controls.js";
import { checked } from "../../vocabulary.js";
import { resized, type Size } from "../draft.js";
import type { History } from "../use-history.js";

const SIDES = ["Width", "Height"];

/** What is being typed into one field. All of it is one edit. */
interface Typing {
  axis: number;
  text: string;
  gesture: symbol;
  /** The size that holds while the text is no size. */
  before: Size;
  /** The size that the text led to. Any other, as after Undo, ends the typing. */
  size: Size;
  fault?: string;
}

function sizeFrom(text: string, axis: number, before: Size): { value?: Size; fault?: string } {
  if (text === "") return {};
  const side = Number(text);
  if (Number.isInteger(side) && side >= 1) return checked(() => toStudioSize(before.with(axis, side)));
  return { fault: `${SIDES[axis]} can't be ${text}. Give a whole number from 1.` };
}

/** The board follows each key, so nothing waits to be applied. `resized` brings back what the "1" of "16" cuts off. */
export function useSizeFields({ draft, edit }: History): { fields: JSX.Element[]; fault?: string } {
  const { size } = draft.plan;
  const [latest, setTyping] = useState<Typing>();
  const typing = String(latest?.size) === String(size) ? latest : undefined;

  const type = (axis: number, text: string): void => {
    const { before, gesture } = typing?.axis === axis ? typing : { before: size, gesture: Symbol() };
    const { value = before, fault } = sizeFrom(text, axis, before);
    setTyping({ axis, text, gesture, before, size: value, fault });
    edit(({ plan }) => ({ plan: resized(plan, value) }), gesture);
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const isNoSize = typing?.fault !== undefined || typing?.text === "";
    const takesBackText = isNoSize && shortcutLetter(event) === "z";
    if (takesBackText || (event.key === "Enter" && !isNoSize)) setTyping(undefined);
    if (!takesBackText) return;
    // Text that is no size never reached the draft, so there is nothing else to undo.
    event.preventDefault();
    event.stopPropagation();
  };

  const fields = SIDES.map((label, axis) => (
    <CountField
      key={label}
      label={label}
      max={Math.floor(MAX_STUDIO_ROOMS / size[1 - axis])}
      value={typing?.axis === axis ? typing.text : size[axis]}
      onType={(text) => type(axis, text)}
      onKeyDown={onKeyDown}
      onBlur={() => setTyping(undefined)}
    />
  ));
  return { fields, fault: typing?.fault };
}
