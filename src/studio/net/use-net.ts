import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { mainOf } from "../../api/page.js";
import type { Firing } from "../../nets/ways.js";
import type { InputError, Notice } from "../../text/errors.js";
import { readFragment, writeFragment } from "../shell/fragment.js";
import type { Opened } from "../shell/open-files.js";
import { NO_RUN, type Run } from "../shell/use-play.js";
import { failureOf, JobError } from "../vocabulary.js";
import { Lane } from "../worker/lane.js";
import { type EarlierNet, keepNets, keptNets } from "./earlier.js";
import type { NetDescription } from "./jobs/describe.js";
import { fromLink, NET_KEY, PAGE_KEY, PICTURE_KEY, toLink } from "./link.js";
import { keep, type PackedNet, pack } from "./packing.js";
import type { NetSetup, NetText } from "./setup.js";

/** Reads and checks. A net is shown only once that has gone well, so a fault changes nothing. */
const lane = new Lane();

export interface OpenNet {
  readonly setup: NetSetup;
  readonly description: NetDescription;
  readonly packed: PackedNet;
  /** Counts the files that were opened. */
  readonly serial: number;
  readonly run: Run<Firing>;
}

/** A file that can't be read until some parameters have values. */
export interface WaitingNet {
  readonly setup: NetSetup;
  readonly names: readonly string[];
  readonly fault: Notice;
}

interface NetState {
  net?: OpenNet;
  waiting?: WaitingNet;
  earlier: readonly EarlierNet[];
  isOpening: boolean;
  /** Why the latest file or link did not open. */
  fault?: Notice & { source?: string };
}

export interface NetControls {
  open(setup: NetSetup): void;
  goBack(to: EarlierNet): void;
  /** Resolves to the fault if the change is refused. */
  change(settings: Partial<Omit<NetSetup, "file">>): Promise<Notice | undefined>;
  /** The same, for the net that is waiting. */
  supply(settings: Pick<NetSetup, "parameters">): Promise<Notice | undefined>;
  setRun(run: Run<Firing>): void;
  dismiss(): void;
}

function asEarlier({ setup, run, description, packed: { word } }: OpenNet): EarlierNet {
  return { name: description.name, fileName: setup.file.name, word, link: toLink(word, setup, run), file: setup.file };
}

/** The net in the view, kept in the address. `own` is the one that the command put in the page. */
export function useNet(own?: NetSetup, opened?: Opened): NetState & NetControls {
  const [link] = useState(() => readFragment(NET_KEY));
  const [state, setState] = useState<NetState>(() => ({ isOpening: link !== null || !!own, earlier: keptNets() }));
  /** Work in the queue must see what the work before it left. */
  const latest = useRef(state);
  const queue = useRef<Promise<unknown>>(Promise.resolve());
  const isEdited = useRef(false);
  const awaitsFile = useRef(false);

  const update = (change: Partial<NetState>): void => {
    latest.current = { ...latest.current, ...change };
    setState(latest.current);
    const { net } = change;
    if (net && isEdited.current) writeFragment(NET_KEY, toLink(net.packed.word, net.setup, net.run));
  };
  const edit = (change: Partial<OpenNet>): void => {
    const { net } = latest.current;
    isEdited.current = true;
    update({ net: net && { ...net, ...change } });
  };
  const known = (): EarlierNet[] => {
    const { net, earlier } = latest.current;
    return [...(net ? [asEarlier(net)] : []), ...earlier];
  };

  const show = async (setup: NetSetup, run: Run<Firing> = NO_RUN): Promise<void> => {
    const [description, packed] = [await lane.run("describeNet", setup), keep(await pack(setup.file))];
    const { net: before } = latest.current;
    if (before) for (const key of [PAGE_KEY, PICTURE_KEY]) writeFragment(key, null);
    const net = { setup, description, packed, serial: (before?.serial ?? 0) + 1, run };
    update({ net, earlier: keepNets(known(), packed.word), waiting: undefined });
  };
  const showOrAsk = (setup: NetSetup): Promise<void> =>
    show(setup).catch(async (error) => {
      const names = await lane.run("missingParameters", setup);
      if (names.length === 0) throw error;
      update({ waiting: { setup, names, fault: failureOf(error) } });
    });
  const showLinked = async (linked: string, file?: NetText): Promise<void> => {
    const { setup, run } = await fromLink(linked, file);
    await show(setup, run);
  };
  /** One at a time, so that a file handed to a new view comes after the link's net, and Back leads to that. */
  const enqueue = (work: () => Promise<void>): Promise<Notice | undefined> => {
    const done = queue.current.then(work).then(() => undefined, failureOf);
    queue.current = done;
    return done;
  };
  const attempt = (work: () => Promise<void>, source?: string): void =>
    void enqueue(async () => {
      isEdited.current ||= source !== undefined;
      update({ isOpening: true, fault: undefined });
      const fault = await work().then(() => undefined, failureOf);
      update({ isOpening: false, fault: fault && { ...fault, source } });
    });

  const showFirst = async (): Promise<void> => {
    if (link === null) return own && show(own);
    await showLinked(link, own?.file).catch(async (error: InputError) => {
      awaitsFile.current = error.code === "net-not-in-link";
      if (own) await show(own);
      throw error;
    });
  };
  /** The same files come back as they were left. A file that was edited since keeps what was asked of it, if it can. */
  const showFile = async (file: NetText): Promise<void> => {
    const { word } = await pack(file);
    if (awaitsFile.current && link?.startsWith(`${word}.`)) {
      awaitsFile.current = false;
      return showLinked(link, file);
    }
    if (latest.current.net?.packed.word === word) return update({ waiting: undefined });
    const same = known().find((other) => other.word === word);
    if (same) return showLinked(same.link, file);
    const plain = { file, parameters: {}, outcomes: [] };
    const namesake = known().find(({ fileName }) => fileName === file.name);
    if (!namesake) return showOrAsk(plain);
    await fromLink(namesake.link, namesake.file)
      .then(({ setup }) => show({ ...setup, file, parameters: {} }))
      .catch(() => showOrAsk(plain));
  };
  const take = (read: Opened): void =>
    attempt(async () => {
      if ("fault" in read) throw new JobError(read.fault);
      if ("net" in read) await showFile(read.net);
    }, mainOf(read.files).name);

  useLayoutEffect(() => (link !== null || own ? attempt(showFirst) : undefined), []);
  useLayoutEffect(() => opened && take(opened), [opened]);

  return {
    ...state,
    open: (setup) => attempt(() => show(setup), setup.file.name),
    goBack: (to) => attempt(() => showLinked(to.link, to.file ?? own?.file), to.fileName),
    change: (settings) =>
      enqueue(async () => {
        const { net } = latest.current;
        if (!net || net.serial !== state.net?.serial) return;
        const setup = { ...net.setup, ...settings };
        // Under other parameters the same numbers would mean other firings, and a project may give another net.
        if (settings.parameters) return edit({ setup, run: NO_RUN, description: await lane.run("describeNet", setup) });
        if (!settings.questions) await lane.run("checkNet", setup);
        edit({ setup });
      }),
    supply: (settings) => enqueue(async () => state.waiting && showOrAsk({ ...state.waiting.setup, ...settings })),
    setRun: (run) => edit({ run }),
    dismiss: () => update(state.fault ? { fault: undefined } : { waiting: undefined }),
  };
}
