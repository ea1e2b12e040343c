import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Move } from "../../api/lines-parts.js";
import { NetoddsError } from "../../text/errors.js";
import { usePlay } from "../shell/use-play.js";
import { GamePanel } from "./game-panel.js";
import { NetPanel } from "./net-panel.js";
import { draftOf, type GameRecord, recordOf } from "./record.js";
import { Settings } from "./settings.js";
import { useGames } from "./use-games.js";

export function LinesView(): JSX.Element {
  const games = useGames();
  const { game, run, warning, previous } = games;
  const play = usePlay("linesPosition", game, run, (next) => games.update({ run: next }));
  const { position } = play;
  const { output, failure } = play.job;
  const shown = output?.record ?? { ...game, moves: run.moves };
  const [draft, setDraft] = useState(() => draftOf(shown));
  const [refusal, setRefusal] = useState<Error>();

  const move = (made: Move): void => {
    play.make(made);
    games.update({ warning: undefined });
  };

  // The button that brought another game may be gone, or far below the board.
  const table = useRef<HTMLDivElement>(null);
  const isArriving = useRef(false);
  useLayoutEffect(() => {
    if (!output || !isArriving.current) return;
    isArriving.current = false;
    table.current?.querySelector<HTMLElement>('.lines-cell[tabindex="0"]')?.focus({ preventScroll: true });
    scrollTo({ top: 0 });
  }, [output]);

  const arriveAt = (record: GameRecord): void => {
    isArriving.current = true;
    setDraft(draftOf(record));
    setRefusal(undefined);
  };
  const start = (): void => {
    try {
      const record = recordOf(draft);
      games.start(shown, record);
      arriveAt(record);
    } catch (error) {
      if (!(error instanceof NetoddsError)) throw error;
      setRefusal(error);
    }
  };
  const wayBack = previous && (
    <button
      type="button"
      onClick={({ detail }) => {
        // This button takes the place of Play again, and would get the second half of a double click.
        if (detail > 1) return;
        games.goBack(shown);
        arriveAt(previous);
      }}
    >
      Previous game
    </button>
  );
  const isUnplayed = position?.played === 0;
  return (
    <div class="stack lines" aria-busy={!output && !failure}>
      {failure && (
        <p class="notice" role="alert">
          This game can't be shown. Choose New game{previous && " or Previous game"} below.
        </p>
      )}
      {position && (
        <div ref={table} class="card lines-table">
          <GamePanel position={position} problem={warning} onMove={move}>
            {position.ending && (
              <button type="button" class="primary" onClick={start}>
                Play again
              </button>
            )}
            {isUnplayed && wayBack}
          </GamePanel>
          <NetPanel position={position} />
        </div>
      )}
      {(position || failure) && (
        <Settings
          draft={draft}
          problem={refusal}
          onChange={(changes) => setDraft((before) => ({ ...before, ...changes }))}
          onStart={start}
        >
          {!isUnplayed && wayBack}
        </Settings>
      )}
    </div>
  );
}
