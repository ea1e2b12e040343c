import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { abridgedFraction } from "../../math/display.js";
import type { Firing } from "../../nets/ways.js";
import { counted, grouped } from "../../text/numbers.js";
import { Action } from "../shell/controls.js";
import type { EnabledTransition } from "./jobs/position.js";

const FRACTION_CHARACTERS = 30;

interface Props {
  enabled: readonly EnabledTransition[];
  names: readonly string[];
  /** The transition whose ways are listed. */
  chosen?: number;
  onPick(transition: number): void;
  onFire(firing: Firing): void;
}

function Chance({ fraction }: { fraction: string }): JSX.Element {
  return (
    <span class="anynet-chance">
      <span class="muted">chance </span>
      {abridgedFraction(fraction, FRACTION_CHARACTERS)}
    </span>
  );
}

function Ways({ of, onFire }: { of: EnabledTransition } & Pick<Props, "onFire">): JSX.Element {
  const { transition, ways, wayCount, drawnWay } = of;
  return (
    <ul class="anynet-ways" aria-label="Bindings and draws, with their chances if it fires">
      {ways.map(({ binding, effect, chance }, way) => (
        <li key={way}>
          <Action onClick={() => onFire([transition, way])}>
            <span>
              <code>{binding}</code> <span class="muted">{effect}</span>
            </span>
            <Chance fraction={chance} />
          </Action>
        </li>
      ))}
      <li>
        <Action onClick={() => onFire([transition, drawnWay])}>
          {wayCount > ways.length ? `Draw one of all ${grouped(wayCount)} by chance` : "Draw one by chance"}
        </Action>
      </li>
    </ul>
  );
}

export function EnabledList({ enabled, names, chosen, onPick, onFire }: Props): JSX.Element {
  const list = useRef<HTMLUListElement>(null);
  useLayoutEffect(() => {
    if (chosen !== undefined) list.current?.querySelector(".anynet-ways li")?.scrollIntoView({ block: "nearest" });
  }, [chosen]);
  return (
    <ul ref={list} class="anynet-enabled" aria-label="Enabled transitions">
      {enabled.map((item) => {
        const { transition, chance, ways, wayCount } = item;
        const isOpen = wayCount > 1 && (transition === chosen || enabled.length === 1);
        return (
          <li key={transition}>
            <button type="button" aria-expanded={wayCount > 1 ? isOpen : undefined} onClick={() => onPick(transition)}>
              <span>
                <b>{names[transition]}</b>{" "}
                {wayCount > 1 ? <span class="muted">{counted(wayCount, "way")}</span> : <code>{ways[0].binding}</code>}
              </span>
              <Chance fraction={chance} />
            </button>
            {isOpen && <Ways of={item} onFire={onFire} />}
          </li>
        );
      })}
    </ul>
  );
}
