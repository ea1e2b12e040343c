import { netAnswers } from "./answers.js";
import { checkNet, describeNet, readNetFiles } from "./describe.js";
import { netGraphFile } from "./graph.js";
import { netPosition } from "./position.js";
import { withNetTerms } from "./terms.js";

export const NET_JOBS = {
  readNetFiles: withNetTerms(readNetFiles),
  checkNet: withNetTerms(checkNet),
  describeNet: withNetTerms(describeNet),
  netPosition: withNetTerms(netPosition),
  netAnswers: withNetTerms(netAnswers),
  netGraphFile: withNetTerms(netGraphFile),
};
