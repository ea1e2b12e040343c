import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { PageInstance } from "../../api/net-parts.js";
import { PAGE_LEGEND } from "../../draw/net-drawing.js";
import { pageMarkup } from "../../draw/net-painter.js";
import type { PlacedPage } from "../../draw/page-layout.js";
import { MARKS_LEGEND, markedArea, tokensMarkup, transitionMarkup } from "../../draw/page-marks.js";
import { counted } from "../../text/numbers.js";
import { shortened } from "../../text/safe.js";
import { Select } from "../shell/controls.js";
import type { NetDescription } from "./jobs/describe.js";
import type { Position } from "./jobs/position.js";
import { Viewport } from "./viewport.js";

const NAME_CHARACTERS = 40;
const NO_PAGE = "This net has no places or transitions.";

interface Props {
  description: NetDescription;
  position?: Position;
  /** An index into the instances. */
  shown: number;
  onShow(instance: number): void;
  onPick(transition: number): void;
}

/** For each instance, how many transitions are enabled on its own page, and whether any is there or further down. */
function enabledIn(instances: readonly PageInstance[], enabled: ReadonlySet<number>): { own: number; any: boolean }[] {
  const found: { own: number; any: boolean }[] = [];
  for (let index = instances.length - 1; index >= 0; index--) {
    const { transitions } = instances[index];
    const own = transitions.filter((role) => "transition" in role && enabled.has(role.transition)).length;
    found[index] = { own, any: own > 0 || transitions.some((role) => "subpage" in role && found[role.subpage]?.any) };
  }
  return found;
}

/** A page may hold nothing but notes and queries. */
export function drawnInstances({ instances }: NetDescription): number[] {
  return [...instances.keys()].filter(
    (index) => instances[index].places.length + instances[index].transitions.length > 0,
  );
}

/** One page of the net, in the present marking. */
export function NetPicture({ description, position, shown, onShow, onPick }: Props): JSX.Element {
  const { name, pages, instances, hasColours } = description;
  const instance: PageInstance | undefined = instances[shown];
  const page: PlacedPage | string = pages[instance?.page] ?? NO_PAGE;
  const still = useMemo(
    () => (typeof page === "string" ? undefined : { markup: pageMarkup(page), area: markedArea(page, hasColours) }),
    [page, hasColours],
  );
  const enabled = new Set(position?.enabled.map(({ transition }) => transition));
  const activity = enabledIn(instances, enabled);
  const drawn = drawnInstances(description);
  const titleOf = (index: number): string => {
    const { own } = activity[index];
    return (
      shortened(instances[index].name || `Page ${index + 1}`, NAME_CHARACTERS) + (own > 0 ? ` (${own} enabled)` : "")
    );
  };
  const chooser = drawn.length > 1 && (
    <Select label="Page" options={drawn} wordsOf={titleOf} value={shown} onPick={onShow} />
  );
  if (typeof page === "string" || !still) {
    return (
      <>
        <div class="anynet-tools">{chooser}</div>
        <p class="anynet-blank muted">{page}</p>
      </>
    );
  }

  const { places, transitions } = instance;
  const held = position && places.map((place) => position.tokens[place]);
  const shapes = page.nodes.slice(places.length);
  const areEnabled = transitions.map((role) =>
    "subpage" in role ? activity[role.subpage].any : enabled.has(role.transition),
  );
  const marks = (isWhole: boolean): string =>
    [
      ...transitions.map((role, node) => transitionMarkup(shapes[node], node, areEnabled[node], "subpage" in role)),
      ...(held ?? []).map((tokens, node) => tokensMarkup(page.nodes[node], tokens, isWhole)),
    ].join("");
  const active = shapes.filter((_, node) => areEnabled[node]);
  const pick = (picked: Element): void => {
    const node = picked.closest("[data-node]")?.getAttribute("data-node");
    const role = node ? transitions[Number(node)] : undefined;
    if (role) "subpage" in role ? onShow(role.subpage) : onPick(role.transition);
  };
  const title = drawn.length > 1 ? `${name}, ${instance.name}` : name;
  const hasSubpages = transitions.some((role) => "subpage" in role);
  return (
    <Viewport
      title={title}
      label={`The net ${title}: ${counted(places.length, "place")} and ${counted(transitions.length, "transition")}`}
      legend={[PAGE_LEGEND, MARKS_LEGEND, ...(hasSubpages ? ["A double box stands for another page."] : [])]}
      area={still.area}
      layers={[still.markup, marks(false)]}
      saved={() => ({ area: markedArea(page, hasColours, held), layers: [still.markup, marks(true)] })}
      focus={active.length > 0 ? active : page.nodes.filter((_, node) => held?.[node]?.count)}
      onPick={pick}
    >
      {chooser}
    </Viewport>
  );
}
