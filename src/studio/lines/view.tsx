import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Move } from "../../api/lines-parts.js";
import type { Notice } from "../../text/errors.js";
import { Action } from "../shell/controls.js";
import { Message } from "../shell/parts.js";
import { usePlay } from "../shell/use-play.js";
import { checked } from "../vocabulary.js";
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
  const [refusal, setRefusal] = useState<Notice>();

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
    const { value: record, fault } = checked(() => recordOf(draft));
    setRefusal(record ? undefined : { code: "bad-rules", message: `${fault} The game is as it was.` });
    if (!record) return;
    games.start(shown, record);
    arriveAt(record);
  };
  const goBack = ({ detail: clicks }: MouseEvent): void => {
    // Its button takes the place of Play again, and would get the second half of a double click.
    if (!previous || clicks > 1) return;
    games.goBack(shown);
    arriveAt(previous);
  };
  const wayBack = previous && <Action onClick={goBack}>Previous game</Action>;
  const isUnplayed = position?.played === 0;
  return (
    <div class="stack lines" aria-busy={!output && !failure}>
      <Message
        of={failure && `This game can't be shown. Choose New game${previous ? " or Previous game" : ""} below.`}
        isFault
      />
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
