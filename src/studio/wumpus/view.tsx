import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { initialStatuses } from "../../wumpus/status.js";
import type { Opening } from "../opening.js";
import { readFragment, writeFragment } from "../shell/fragment.js";
import { Lane } from "../worker/lane.js";
import { useJob } from "../worker/use-job.js";
import { AgentControls } from "./agent-controls.js";
import { BoardCard } from "./board-card.js";
import { checked, type Draft, scenarioOf, subjectOf, worldOf } from "./draft.js";
import { FileBar } from "./file-bar.js";
import { useInsights } from "./insights/index.js";
import { fromLink, toLink } from "./link.js";
import { OddsCard, OddsGlance } from "./odds-card.js";
import { useHistory } from "./use-history.js";
import type { Origin } from "./use-opener.js";

const FRAGMENT_KEY = "world";

const oddsLane = new Lane();

function beginning({ scenario, agent, weights, warnings }: Opening): { draft: Draft; origin: Origin } {
  const link = readFragment(FRAGMENT_KEY);
  const { value, fault } = checked(() => (link === null ? undefined : fromLink(link)));
  if (value) return { draft: value, origin: {} };
  const notice = fault ? { code: "bad-link", message: `${fault} The page's own world is shown instead.` } : undefined;
  return { draft: { ...worldOf(scenario), agent, weights }, origin: { warnings, fault: notice } };
}

/** Keeps the draft in the address from the first edit on. */
function useLink(draft: Draft): void {
  const written = useRef(draft);
  useLayoutEffect(() => {
    if (draft !== written.current) writeFragment(FRAGMENT_KEY, toLink(draft));
    written.current = draft;
  }, [draft]);
}

export function WumpusView({ opening, active }: { opening: Opening; active: boolean }): JSX.Element {
  const first = useMemo(() => beginning(opening), [opening]);
  const history = useHistory(first.draft, active);
  const { plan, agent, weights } = history.draft;
  useLink(history.draft);

  const { value: scenario, fault: worldFault } = useMemo(() => checked(() => scenarioOf(plan)), [plan]);
  const { value: subject = null, fault: agentFault } = useMemo(
    () => checked(() => scenario && subjectOf(scenario, agent, weights)),
    [scenario, agent, weights],
  );
  const odds = useJob(oddsLane, "odds", subject);
  const { heat, game, heatControls, stepper, charts } = useInsights(subject, odds.output);
  const statuses = useMemo(() => scenario && initialStatuses(scenario), [scenario]);
  const scene = useMemo(() => ({ plan, statuses, heat, game }), [plan, statuses, heat, game]);

  return (
    <div class="stack">
      <FileBar history={history} scenario={scenario} subject={subject} origin={first.origin} active={active} />
      <div class="world-columns">
        <div class="stack">
          <BoardCard scene={scene} history={history} fault={worldFault} glance={<OddsGlance job={odds} />}>
            {heatControls}
          </BoardCard>
          {stepper}
        </div>
        <div class="stack">
          <OddsCard job={odds}>
            <AgentControls history={history} fault={agentFault} />
          </OddsCard>
          {charts}
        </div>
      </div>
    </div>
  );
}
