import {
  BREEZE,
  formatRoom,
  initialStatuses,
  type Layout,
  type Room,
  STENCH,
  unpackStatus,
  WALL,
} from "../../../api/world-parts.js";
import { indexOf, LABELS, marksAt, type Percept, type Scene, thingsAt } from "../../../draw/map/scene.js";
import { printable } from "../../../text/safe.js";

export function perceptsIn(layout: Layout): Scene["perceptsAt"] {
  const statuses = initialStatuses(layout);
  return (index) => {
    if (statuses[index] === WALL) return [];
    const [, wumpus, pit] = unpackStatus(statuses[index]);
    const percepts: Percept[] = [];
    if (pit === BREEZE) percepts.push("breeze");
    if (wumpus === STENCH) percepts.push("stench");
    return percepts;
  };
}

/** Such as "(2,3) Treasure, Breeze, Stench". */
export function describeRoom(scene: Scene, room: Room): string {
  const { plan, heat, game } = scene;
  const index = indexOf(plan.size, room);
  const isHere = (other?: Room): boolean => other !== undefined && indexOf(plan.size, other) === index;
  const words = [...thingsAt(scene, index), ...(scene.perceptsAt?.(index) ?? [])].map((name) => LABELS[name]);
  words.push(...marksAt(scene, index).map(({ name }) => printable(name)));
  if (isHere(plan.start)) words.unshift(LABELS.start);
  if (game?.killed.some(isHere)) words.push("Killed");
  if (isHere(game?.agent)) words.push(game?.armed ? "Agent with its arrow" : "Agent");
  const moves = scene.moves?.at(index).join(" or ");
  const parts = [words.join(", ") || "Empty", heat?.wordsAt(index), moves && `best: ${moves}`];
  return `${formatRoom(room)} ${parts.filter(Boolean).join(" · ")}`;
}
