import { render } from "preact";
import { App } from "./shell/app.js";

const opening = JSON.parse(document.getElementById("opening")?.textContent ?? "");
render(<App opening={opening} />, document.getElementById("app") as HTMLElement);
