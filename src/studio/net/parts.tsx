/** Small pieces that several of the view's cards show. */

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Progress } from "../../markov/monitor.js";
import type { Notice } from "../../text/errors.js";
import { grouped } from "../../text/numbers.js";

export function progressText(progress?: Progress): string {
  if (!progress) return "Working…";
  const { phase, done, total } = progress;
  const share = total ? ` ${Math.floor((100 * (done ?? 0)) / total)}%` : done ? ` ${grouped(done)}` : "";
  return `Working: ${phase}…${share}`;
}

export function Message({
  notice,
  source,
  isFault,
}: {
  notice: Notice;
  source?: string;
  isFault?: boolean;
}): JSX.Element {
  const place = [source, notice.line && `${source ? "line" : "Line"} ${notice.line}`].filter(Boolean).join(", ");
  return (
    <p class="notice" role={isFault ? "alert" : undefined}>
      {place && `${place}: `}
      {notice.message}
    </p>
  );
}

interface ActionProps {
  can: boolean;
  onClick(): void;
  children: ComponentChildren;
}

/** A button that keeps the focus when it has no more to do, so that Enter can't fall on another. */
export function Action({ can, onClick, children }: ActionProps): JSX.Element {
  return (
    <button type="button" aria-disabled={!can} onClick={() => can && onClick()}>
      {children}
    </button>
  );
}

export function Table({
  label,
  headings,
  rows,
}: {
  label: string;
  headings: string[];
  rows: ComponentChildren[][];
}): JSX.Element {
  return (
    <table class="anynet-table" aria-label={label}>
      <thead>
        <tr>
          {headings.map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([name, ...cells], row) => (
          <tr key={row}>
            <th scope="row">{name}</th>
            {cells.map((cell, column) => (
              <td key={column}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Its content is built only while it is open, since it may be long. */
export function Folded({ title, children }: { title: string; children: () => ComponentChildren }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{title}</summary>
      {isOpen && children()}
    </details>
  );
}
