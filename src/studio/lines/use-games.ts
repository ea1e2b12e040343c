import { useLayoutEffect, useState } from "preact/hooks";
import type { Move } from "../../api/lines-parts.js";
import { readFragment, withStorage, writeFragment } from "../shell/fragment.js";
import type { Run } from "../shell/use-play.js";
import { checked } from "../vocabulary.js";
import type { LinesGame } from "./jobs.js";
import { fromLink, LINK_KEYS, linkKeyOf, toLink } from "./link.js";
import { type GameRecord, newRecord } from "./record.js";

const EARLIER_KEY = "netodds-earlier-lines";

const DAMAGED = "This link is damaged. Here is its game as far as it is sound.";
const STAYS = "The address stays until you play on.";

interface Present {
  game: LinesGame;
  run: Run<Move>;
  /** Why this may not be the game that the link meant. While it stands, the link is left as it is. */
  warning?: string;
}

interface Games extends Present {
  /** The game that `goBack` returns to. */
  previous?: GameRecord;
  update(change: Partial<Present>): void;
  /** These put aside the record that the board shows. */
  start(shown: GameRecord, next: GameRecord): void;
  goBack(shown: GameRecord): void;
}

function presentOf({ moves, ...game }: GameRecord & LinesGame, warning?: string): Present {
  return { game, run: { moves, step: moves.length }, warning: warning && `${warning} ${STAYS}` };
}

function linkedGame(): Present {
  const link = LINK_KEYS.map(readFragment).find((found) => found !== null);
  if (link === undefined) return presentOf(newRecord());
  const { value, fault } = checked(() => fromLink(link));
  if (!value) return presentOf(newRecord(), `The game in this link can't be read, so here is a new one. ${fault}`);
  return value.isDamaged ? presentOf({ ...value.record, isDoubtful: true }, DAMAGED) : presentOf(value.record);
}

function storedGames(): GameRecord[] {
  const links = withStorage((storage) => storage.getItem(EARLIER_KEY))?.match(/\S+/g) ?? [];
  return links.flatMap((link) => checked(() => fromLink(link)).value?.record ?? []);
}

const worthKeeping = (record: GameRecord): GameRecord[] => (record.moves.length > 0 ? [record] : []);

/** The present game, which the address keeps, and those that it replaced, which the tab keeps, latest first. */
export function useGames(): Games {
  const [present, setPresent] = useState(linkedGame);
  const [earlier, setEarlier] = useState(storedGames);
  const { game, run, warning } = present;
  useLayoutEffect(() => {
    if (warning) return;
    const record = { ...game, moves: run.moves };
    const key = linkKeyOf(record);
    for (const other of LINK_KEYS) if (other !== key) writeFragment(other, null);
    writeFragment(key, toLink(record));
  }, [present]);
  useLayoutEffect(() => {
    withStorage((storage) => storage.setItem(EARLIER_KEY, earlier.map(toLink).join(" ")));
  }, [earlier]);
  return {
    ...present,
    previous: earlier[0],
    update: (change) => setPresent((before) => ({ ...before, ...change })),
    start(shown, next) {
      setEarlier([...worthKeeping(shown), ...earlier]);
      setPresent(presentOf(next));
    },
    // The present game goes to the end, so that going back again and again comes round to it.
    goBack(shown) {
      setEarlier([...earlier.slice(1), ...worthKeeping(shown)]);
      setPresent(presentOf(earlier[0]));
    },
  };
}
