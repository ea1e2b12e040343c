/** The one form for the questions that can be asked of any game. Their answers are sections of its report. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import {
  type Asked,
  askedOneByOne,
  isAsked,
  type PageQuestions,
  type QuestionName,
  questionsOf,
  type Refused,
} from "../../api/page-questions.js";
import { inPageTerms } from "../vocabulary.js";
import { SelectField } from "./controls.js";
import { EntryForm } from "./entry-form.js";

const CONDITION = "Holds when";

/** `field` is the label of what it takes. */
const WORDS: Record<QuestionName, { title: string; field?: string; help: string }> = {
  distributions: {
    title: "Distribution",
    field: "Of",
    help: "The chance of each value of steps, of time if the game has any, of a reward, or of an expression at the end.",
  },
  ever: { title: "Ever", field: CONDITION, help: "The chance that a condition holds at some time. The game goes on." },
  avoid: { title: "Avoid", field: CONDITION, help: "Ends the game as “avoided” once a condition holds." },
  given: { title: "Given", field: CONDITION, help: "Counts only the games in which a condition holds at some time." },
  within: { title: "Within", field: "Steps at most", help: "The chance of each ending in at most so many steps." },
  by: { title: "By time", field: "Time at most", help: "The chance of each ending by this time." },
  longRun: { title: "Long run", help: "The mean tokens, firings and rewards of an endless run." },
  average: { title: "Long-run average", field: "Of", help: "The mean of an expression over an endless run." },
};

interface Props {
  /** As the library's options. */
  value: PageQuestions;
  onChange(questions: PageQuestions): void;
  /** From the report for this value. */
  refused?: readonly Refused[];
  hasTime?: boolean;
  /** Places or measures to suggest, as an expression writes them. */
  terms?: readonly string[];
  /** A condition that suits the game. */
  example?: string;
}

export function QuestionsForm({ value, onChange, refused = [], hasTime, terms = [], example }: Props): JSX.Element {
  const [draft, setDraft] = useState<{ name: QuestionName; text: string; fault?: string }>({
    name: "distributions",
    text: "",
  });
  const list = askedOneByOne(value);
  const { name, text } = draft;
  const { field, help } = WORDS[name];
  const totals = name === "distributions" ? ["steps", ...(hasTime ? ["time"] : [])] : [];
  const suggested = name === "within" || name === "by" ? [] : [...totals, ...terms];

  const submit = (): void => {
    const asked = [name, field ? text.trim() || (totals[0] ?? "") : ""];
    if (field && asked[1] === "") setDraft({ ...draft, fault: `Fill in “${field}”.` });
    else if (!isAsked(asked)) setDraft({ ...draft, fault: "Give a whole number of steps, such as 20." });
    else {
      onChange(questionsOf([...list, asked]));
      setDraft({ name, text: "" });
    }
  };
  /** It goes back into the form, to be mended or asked again. */
  const takeBack = (asked: Asked): void => {
    onChange(questionsOf(list.filter((other) => other !== asked)));
    if (text === "") setDraft({ name: asked[0], text: asked[1] });
  };

  const entries = list.map((asked) => {
    const fault = refused.find((other) => `${other.asked}` === `${asked}`)?.fault;
    const { title } = WORDS[asked[0]];
    return {
      name: `${title} ${asked[1]}`.trim(),
      content: (
        <>
          <b>{title}</b> <code>{asked[1]}</code>
        </>
      ),
      fault: fault && `This is left out. ${inPageTerms(fault).message}`,
      remove: () => takeBack(asked),
    };
  });
  const placeholder = field === CONDITION ? example : totals[0];
  const onType = (typed: string): void => setDraft({ name, text: typed });

  return (
    <EntryForm
      label="Questions"
      class="questions"
      entries={entries}
      expression={field ? { label: field, placeholder, value: text, onType } : undefined}
      terms={suggested}
      action="Ask"
      onSubmit={submit}
      fault={draft.fault}
      help={help}
    >
      <SelectField
        label="Question"
        options={(Object.keys(WORDS) as QuestionName[]).filter((other) => other !== "by" || hasTime || other === name)}
        wordsOf={(other) => WORDS[other].title}
        value={name}
        onPick={(picked) => setDraft({ name: picked, text: WORDS[picked].field === field ? text : "" })}
      />
    </EntryForm>
  );
}
