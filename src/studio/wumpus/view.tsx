import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { PageWorld } from "../../api/page.js";
import { readFragment, writeFragment } from "../shell/fragment.js";
import { checked, inPageTerms } from "../vocabulary.js";
import { useJob } from "../worker/use-job.js";
import { BoardCard } from "./board/board-card.js";
import { perceptsIn } from "./board/rooms.js";
import { type Draft, scenarioOf, worldOf } from "./draft.js";
import { FileBar } from "./files/file-bar.js";
import type { Origin } from "./files/use-opener.js";
import { useInsights } from "./insights/index.js";
import { fromLink, toLink } from "./link.js";
import { OddsCard, OddsGlance } from "./odds-card.js";
import { checkedPlayer, typedPlayer } from "./player.js";
import { PlayerControls } from "./player-controls.js";
import { useHistory } from "./use-history.js";

const FRAGMENT_KEY = "world";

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

interface Props {
  opening: PageWorld;
  active: boolean;
  onNet(files: File[]): void;
}

export function WumpusView({ opening, active, onNet }: Props): JSX.Element {
  const first = useMemo(() => beginning(opening), [opening]);
  const history = useHistory(first.draft, active);
  const { plan, agent, weights, rules, pitChance } = history.draft;
  useLink(history.draft);

  const { value: scenario, fault: worldFault } = useMemo(() => checked(() => scenarioOf(plan)), [plan]);
  const { value: player, fault: playerFault } = useMemo(
    () => checked(() => checkedPlayer({ agent, weights, rules, pitChance })),
    [agent, weights, rules, pitChance],
  );
  const subject = useMemo(() => (scenario && player ? { scenario, ...player } : null), [scenario, player]);
  const odds = useJob("odds", subject);
  const world = useMemo(() => ({ plan, perceptsAt: scenario && perceptsIn(scenario) }), [plan, scenario]);
  const { scene, mapControls, stepper, charts } = useInsights(world, subject, odds);

  return (
    <div class="stack">
      <FileBar history={history} subject={subject} origin={first.origin} active={active} onNet={onNet} />
      <div class="world-columns">
        <div class="stack">
          <BoardCard scene={scene} history={history} fault={worldFault} glance={<OddsGlance job={odds} />}>
            {mapControls}
          </BoardCard>
          {stepper}
        </div>
        <div class="stack">
          <OddsCard job={odds}>
            <PlayerControls history={history} fault={playerFault} />
          </OddsCard>
          {charts}
        </div>
      </div>
    </div>
  );
}
