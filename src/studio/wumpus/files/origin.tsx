import type { JSX } from "preact";
import type { Notice } from "../../../text/errors.js";
import { counted } from "../../../text/numbers.js";
import { shortened } from "../../../text/safe.js";
import type { OpenedWorld } from "./open-file.js";

const NAME_CHARACTERS = 50;

/** What there is to say about where the world came from. */
export interface Origin {
  file?: File;
  format?: string;
  /** Those to offer for a file that was not recognized. */
  formats?: readonly string[];
  worlds?: OpenedWorld[];
  chosen?: number;
  fault?: Notice;
  warnings?: Notice[];
}

interface Props {
  origin: Origin;
  choose(world: number): void;
  reopen(file: File, format?: string): void;
  dismiss(): void;
}

function located({ message, line }: Notice, file?: File): string {
  const place = [file?.name, line && `line ${line}`].filter(Boolean).join(", ");
  return place ? `${place}: ${message}` : message;
}

export function OriginReport({ origin, choose, reopen, dismiss }: Props): JSX.Element | null {
  const { file, format, formats = [], worlds = [], chosen, fault, warnings = [] } = origin;
  if (!file && !fault && warnings.length === 0) return null;
  return (
    <div class="world-origin">
      <div>
        {file && !fault && (
          <p class="muted" role="status">
            Opened {file.name} ({format} format){worlds.length > 1 && `, which has ${counted(worlds.length, "world")}`}.
          </p>
        )}
        {worlds.length > 1 && (
          <label class="field">
            <span>Choose from the file</span>
            <select value={chosen} onChange={(event) => choose(Number(event.currentTarget.value))}>
              {worlds.map((world, index) => (
                <option key={index} value={index}>
                  {index + 1}.{" "}
                  {"fault" in world ? "(can't be opened)" : shortened(world.scenario.name, NAME_CHARACTERS)}
                </option>
              ))}
            </select>
          </label>
        )}
        {fault && (
          <p class="notice" role="alert">
            {located(fault, file)}
          </p>
        )}
        {file && formats.length > 0 && (
          <label class="field">
            <span>Input format</span>
            <select value={format ?? ""} onChange={(event) => reopen(file, event.currentTarget.value || undefined)}>
              <option value="">automatic</option>
              {formats.map((name) => (
                <option key={name} value={name}>
                  {name}
                </option>
              ))}
            </select>
          </label>
        )}
        {warnings.map((warning, index) => (
          <p key={index} class="notice">
            {located(warning, file)}
          </p>
        ))}
      </div>
      <button type="button" onClick={dismiss}>
        Dismiss
      </button>
    </div>
  );
}
