import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { PageWorld } from "../../api/page.js";
import { askedOneByOne } from "../../api/page-questions.js";
import { GameName } from "../shell/download.js";
import { readFragment, writeFragment } from "../shell/fragment.js";
import type { FileProps } from "../shell/open-files.js";
import { QuestionsForm } from "../shell/questions.js";
import { checked, inPageTerms } from "../vocabulary.js";
import { useJob } from "../worker/use-job.js";
import { BoardCard } from "./board/board-card.js";
import { perceptsIn } from "./board/rooms.js";
import { type Draft, scenarioOf, worldOf } from "./draft.js";
import { FileBar } from "./files/file-bar.js";
import type { Origin } from "./files/use-opener.js";
import { useInsights } from "./insights/index.js";
import { fromLink, toLink } from "./link.js";
import { checkedPlayer, typedPlayer } from "./player.js";
import { PlayerControls } from "./player-controls.js";
import { useHistory } from "./use-history.js";
import { NeedsCommand, OddsGlance, WorldOdds } from "./world-odds.js";

const FRAGMENT_KEY = "world";
const MEASURES = ["x", "y", "arrows"];

function beginning(opening: PageWorld): { draft: Draft; origin: Origin } {
  const link = readFragment(FRAGMENT_KEY);
  const { value, fault } = checked(() => (link === null ? undefined : fromLink(link)));
  if (value) return { draft: value, origin: {} };
  const notice = fault ? { code: "bad-link", message: `${fault} The page's own world is shown instead.` } : undefined;
  return {
    draft: { ...worldOf(opening.scenario), ...typedPlayer(opening) },
    origin: { warnings: opening.warnings.map(inPageTerms), fault: notice },
  };
}

/** Keeps the draft in the address from the first edit on. */
function useLink(draft: Draft): void {
  const written = useRef(draft);
  useLayoutEffect(() => {
    if (draft !== written.current) writeFragment(FRAGMENT_KEY, toLink(draft));
    written.current = draft;
  }, [draft]);
}

interface Props extends FileProps {
  opening: PageWorld;
  active: boolean;
}

export function WumpusView({ opening, active, ...files }: Props): JSX.Element {
  const first = useMemo(() => beginning(opening), [opening]);
  const history = useHistory(first.draft, active);
  const { name, plan, agent, weights, rules, pitChance, questions, require } = history.draft;
  useLink(history.draft);

  const { value: scenario, fault: worldFault } = useMemo(() => checked(() => scenarioOf(plan)), [plan]);
  const { value: player, fault: playerFault } = useMemo(
    () => checked(() => checkedPlayer({ agent, weights, rules, pitChance })),
    [agent, weights, rules, pitChance],
  );
  const subject = useMemo(() => (scenario && player ? { scenario, ...player } : null), [scenario, player]);
  const needsCommand = Boolean(rules?.module) || plan.marks.some(({ rooms }) => rooms.includes(1));
  const played = needsCommand ? null : subject;
  const level = useMemo(() => played && { ...played, require }, [played, require]);
  const odds = useJob("odds", level);
  const asked = useMemo(
    () => (level && questions && askedOneByOne(questions).length > 0 ? { ...level, ...questions } : null),
    [level, questions],
  );
  // Questions may change the game, so their answers are apart from the plain odds that maps and charts build on.
  const answers = useJob("odds", asked, "questions");
  const shown = asked ? { ...answers, stale: answers.stale ?? odds.output ?? odds.stale } : odds;
  const world = useMemo(() => ({ plan, perceptsAt: scenario && perceptsIn(scenario) }), [plan, scenario]);
  const { scene, overlay, mapControls, stepper, charts } = useInsights(world, played, odds);

  return (
    <GameName.Provider value={name || "Untitled"}>
      <div class="stack">
        <FileBar history={history} subject={subject} isPlayable={played !== null} origin={first.origin} {...files} />
        <div class="world-columns">
          <div class="stack">
            <BoardCard
              scene={scene}
              overlay={overlay}
              history={history}
              fault={worldFault}
              glance={<OddsGlance job={odds} />}
            >
              {!needsCommand && mapControls}
            </BoardCard>
            {!needsCommand && stepper}
          </div>
          <div class="stack">
            <WorldOdds job={shown} instead={subject && !played ? <NeedsCommand name={name} of={subject} /> : undefined}>
              <PlayerControls history={history} fault={playerFault} />
            </WorldOdds>
            {!needsCommand && (
              <section class="card world-questions">
                <h2>Questions</h2>
                <QuestionsForm
                  value={questions ?? {}}
                  onChange={(changed) => history.edit(() => ({ questions: changed }))}
                  refused={shown.output?.refused}
                  terms={MEASURES}
                  example="x = 2 and y = 3"
                />
                {(questions?.given || questions?.avoid) && (
                  <p class="muted">
                    Given and Avoid change only the Odds. The maps and the charts below are of all games.
                  </p>
                )}
              </section>
            )}
            {!needsCommand && charts}
          </div>
        </div>
      </div>
    </GameName.Provider>
  );
}
