/** The entry of the one bundle. Threads share it with the command, and so its saved bytecode too. */

export const command = (): Promise<unknown> => import("./main.js");
export const worker = async (): Promise<unknown> => (await import("./worker.js")).default;
