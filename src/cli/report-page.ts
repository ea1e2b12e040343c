/** The page that --report writes. */

import { homedir } from "node:os";
import { dirname, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { type Page, pageHtml } from "../report/page.js";
import { commandLine } from "./vocabulary.js";

/** Node's own messages, such as on a missing import, name whole paths. The page is for other people. */
function withoutOwnFolders(message: string): string {
  const folders = Object.entries({ "": process.cwd(), "~/": homedir() }).filter(([, path]) => dirname(path) !== path);
  return folders.reduce(
    (text, [short, path]) => text.replaceAll(`${pathToFileURL(path).href}/`, short).replaceAll(path + sep, short),
    message,
  );
}

export function commandPage(page: Page): string {
  return pageHtml({ ...page, notices: page.notices?.map(withoutOwnFolders), command: commandLine() });
}
