import { useLayoutEffect, useState } from "preact/hooks";
import type { Move } from "../../lines/board.js";
import { readFragment, withStorage, writeFragment } from "../shell/fragment.js";
import { fromLink, LINK_KEYS, linkKeyOf, toLink } from "./link.js";
import { type GameRecord, newRecord, withMove } from "./record.js";

const EARLIER_KEY = "netodds-earlier-lines";

const DAMAGES = {
  stray: "This link has a stray character. Here is its game without that.",
  cut: "This link is damaged. Here is its game as far as it is sound.",
  lost: "The game in this link can't be read, so here is a new one.",
};

export interface Game {
  record: GameRecord;
  /** Whether the record is a damaged link's, and may end in moves that were never made. */
  isDoubtful?: boolean;
  /** Why this may not be the game that the link meant. While it stands, the link is left as it is. */
  warning?: string;
}

export interface Games {
  game: Game;
  /** The game that `goBack` returns to. */
  previous?: GameRecord;
  /** Both go on from the record that the board shows. */
  move(shown: GameRecord, move: Move): void;
  moveForComputer(shown: GameRecord, move: Move): void;
  start(record: GameRecord): void;
  goBack(): void;
}

function linkedGame(): Game {
  const text = LINK_KEYS.map(readFragment).find((found) => found !== null);
  if (text === undefined) return { record: newRecord() };
  const { record, damage } = fromLink(text) ?? { record: newRecord(), damage: "lost" as const };
  if (!damage) return { record };
  return { record, isDoubtful: true, warning: `${DAMAGES[damage]} The address stays until you play on.` };
}

function storedGames(): GameRecord[] {
  const links = withStorage((storage) => storage.getItem(EARLIER_KEY))?.split(" ") ?? [];
  return links.flatMap((link) => fromLink(link)?.record ?? []);
}

/** The present game, which the address keeps, and those that it replaced, which the tab keeps, latest first. */
export function useGames(): Games {
  const [game, setGame] = useState(linkedGame);
  const [earlier, setEarlier] = useState(storedGames);
  const { record, warning } = game;
  useLayoutEffect(() => {
    if (warning) return;
    const key = linkKeyOf(record);
    for (const other of LINK_KEYS) if (other !== key) writeFragment(other, null);
    writeFragment(key, toLink(record));
  }, [record, warning]);
  useLayoutEffect(() => {
    withStorage((storage) => storage.setItem(EARLIER_KEY, earlier.map(toLink).join(" ")));
  }, [earlier]);
  const worthKeeping = record.moves.length > 0 ? [record] : [];
  return {
    game,
    previous: earlier[0],
    move: (shown, move) => setGame({ record: withMove(shown, move) }),
    moveForComputer: (shown, move) => setGame({ record: withMove(shown, move), warning }),
    start(next) {
      setEarlier([...worthKeeping, ...earlier]);
      setGame({ record: next });
    },
    // The present game goes to the end, so that going back again and again comes round to it.
    goBack() {
      setEarlier([...earlier.slice(1), ...worthKeeping]);
      setGame({ record: earlier[0] });
    },
  };
}
