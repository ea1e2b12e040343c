import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Firing } from "../../nets/ways.js";
import { useGraphDownload } from "../shell/graph-download.js";
import { QuestionsForm } from "../shell/questions.js";
import { usePlay } from "../shell/use-play.js";
import { useJob } from "../worker/use-job.js";
import { EndingsCard } from "./endings-card.js";
import type { Position } from "./jobs/position.js";
import { NetOdds } from "./net-odds.js";
import { OutcomesForm } from "./outcomes-form.js";
import { ParametersForm } from "./parameters-form.js";
import { PlayCard } from "./play-card.js";
import { MARKING_LIMITS } from "./setup.js";
import { SpaceCard } from "./space-card.js";
import { Stage } from "./stage.js";
import type { NetControls, OpenNet } from "./use-net.js";

const PLACES_SUGGESTED = 500;

/** As a condition must write it. */
const asWord = (place: string): string => (/^[\p{L}_][\p{L}\d_.]*$/u.test(place) ? place : JSON.stringify(place));

interface Props extends Pick<NetControls, "change" | "setRun"> {
  net: OpenNet;
}

/** All that is shown of one file. */
export function Workbench({ net: { setup, run, description }, change, setRun }: Props): JSX.Element {
  const play = usePlay("netPosition", setup, run, setRun, description);
  const [goesFurther, setGoesFurther] = useState(false);
  const maxStates = goesFurther ? MARKING_LIMITS.most : MARKING_LIMITS.first;
  const question = useMemo(() => ({ setup, maxStates }), [setup, maxStates]);
  const job = useJob("netAnswers", question);
  const answers = job.output ?? job.interim;
  const [choice, setChoice] = useState<{ transition: number; at?: Position }>();
  const chosen = choice?.at === play.position ? choice?.transition : undefined;
  const graphDownload = useGraphDownload(description.name, setup, "dot");
  const terms = description.placeNames.slice(0, PLACES_SUGGESTED).map(asWord);
  const top = useRef<HTMLDivElement>(null);

  const pick = (transition: number): void => {
    const wayCount = play.position?.enabled.find((other) => other.transition === transition)?.wayCount;
    play.pause();
    if (wayCount === 1) play.make([transition, 0]);
    else setChoice(transition === chosen ? undefined : { transition, at: play.position });
  };
  const showRoute = (firings: readonly Firing[]): void => {
    play.playRoute(firings);
    top.current?.firstElementChild?.scrollIntoView({ block: "nearest" });
  };

  return (
    <>
      <div ref={top} class="anynet-game">
        <Stage description={description} play={play} answers={job} onPick={pick} />
        <PlayCard description={description} play={play} chosen={chosen} onPick={pick} />
      </div>
      <div class="stack anynet-answers">
        <NetOdds
          job={job}
          onTarget={(target) => void change({ target })}
          onGoFurther={goesFurther ? undefined : () => setGoesFurther(true)}
        >
          <h3>Name an outcome</h3>
          <OutcomesForm setup={setup} terms={terms} change={change} />
          <h3>Ask more</h3>
          <QuestionsForm
            value={setup.questions ?? {}}
            onChange={(questions) => void change({ questions })}
            refused={job.output?.odds?.value?.refused}
            hasTime={description.hasTime}
            terms={terms}
          />
        </NetOdds>
        <ParametersForm
          parameters={setup.parameters}
          constants={description.constants}
          action="Apply and restart"
          job={job}
          onApply={change}
        />
        {answers?.space && <EndingsCard answers={{ ...answers, space: answers.space }} onRoute={showRoute} />}
        {answers?.space && <SpaceCard space={answers.space}>{graphDownload}</SpaceCard>}
      </div>
    </>
  );
}
