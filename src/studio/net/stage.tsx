import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { box } from "../../draw/svg.js";
import type { Firing } from "../../nets/ways.js";
import { counted } from "../../text/numbers.js";
import { shortened } from "../../text/safe.js";
import { Segmented } from "../shell/controls.js";
import { readFragment, writeFragment } from "../shell/fragment.js";
import { Working } from "../shell/parts.js";
import type { Play } from "../shell/use-play.js";
import type { JobState } from "../worker/use-job.js";
import type { NetDescription } from "./jobs/describe.js";
import type { GraphPicture as Picture } from "./jobs/graph.js";
import { PAGE_KEY, PICTURE_KEY } from "./link.js";
import { drawnInstances, NetPicture } from "./net-picture.js";
import { Viewport } from "./viewport.js";

const MARGIN = 8;
const RING_PAINT = { fill: "none", stroke: "#d9660b", "stroke-width": 5, rx: 8 };

interface GraphProps {
  name: string;
  picture: Picture;
  /** Of the present marking. */
  identity?: string;
  onRoute(firings: readonly Firing[]): void;
}

function GraphPicture({ name, picture, identity = "", onRoute }: GraphProps): JSX.Element {
  const { boxes, notes, markup, width, height } = picture;
  const node = picture.identities.indexOf(identity);
  const present = boxes[node];
  const ring = present ? box(present, present, RING_PAINT) : "";
  const pick = (picked: Element): void => {
    const state = picked.closest("g[data-state]")?.getAttribute("data-state");
    const route = state ? picture.routes[Number(state)] : undefined;
    if (route) onRoute(route);
  };
  return (
    <Viewport
      title={`${name}, reachability graph`}
      label={`The reachability graph: ${counted(boxes.length, "node")}${present ? `. The net is at node ${node}` : ""}`}
      legend={[...notes, "Orange ring: the present marking."]}
      area={{ x: -MARGIN, y: -MARGIN, width: width + 2 * MARGIN, height: height + 2 * MARGIN }}
      layers={[markup, ring]}
      focus={present ? [present] : []}
      onPick={pick}
    />
  );
}

/** One of the options, kept in the address. By default it is the first. */
function useLinked<Option>(key: string, options: readonly Option[]): [Option, (option: Option) => void] {
  const [chosen, setChosen] = useState(() => readFragment(key));
  const choose = (option: Option): void => {
    setChosen(`${option}`);
    writeFragment(key, option === options[0] ? null : `${option}`);
  };
  return [options.find((option) => `${option}` === chosen) ?? options[0], choose];
}

interface Props {
  description: NetDescription;
  play: Play<"netPosition">;
  answers: JobState<"netAnswers">;
  onPick(transition: number): void;
}

/** The net or its reachability graph, which stays in sight while the user fires. */
export function Stage({ description, play, answers, onPick }: Props): JSX.Element {
  const [picture, setPicture] = useLinked(PICTURE_KEY, ["Net", "Graph"]);
  const [instance, setInstance] = useLinked(PAGE_KEY, [
    ...drawnInstances(description),
    ...description.instances.keys(),
    -1,
  ]);
  const graph = (answers.output ?? answers.interim)?.graph;
  const absence = answers.failure ? `There is no graph. ${answers.failure.message}` : graph?.fault?.message;
  const hasSubpages = description.instances[instance]?.transitions.some((role) => "subpage" in role);
  const hints: Record<string, string> = {
    Net: `Click a green transition to fire it. Tokens now are green; the file's own text is blue.${hasSubpages ? " A double box opens a page." : ""}`,
    Graph: graph?.value
      ? `Click a marking to play the way to it. A percentage is the chance of “${shortened(graph.value.target, 24)}” from there.`
      : "",
  };
  return (
    <section class="card anynet-stage" aria-label="Picture">
      <Segmented label="Picture of" options={Object.keys(hints)} value={picture} onPick={setPicture} />
      {picture === "Net" ? (
        <NetPicture
          description={description}
          position={play.position}
          shown={instance}
          onShow={setInstance}
          onPick={onPick}
        />
      ) : graph?.value ? (
        <GraphPicture
          name={description.name}
          picture={graph.value}
          identity={play.position?.identity}
          onRoute={play.playRoute}
        />
      ) : (
        <p class="anynet-blank muted">{absence ?? <Working progress={answers.progress} />}</p>
      )}
      <p class="anynet-hint muted">{hints[picture]}</p>
    </section>
  );
}
