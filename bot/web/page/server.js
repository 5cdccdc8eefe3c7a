// Talking to the server, and waiting out a lost connection.

import { byId } from "./dom.js";

/** @import {Words} from "./types.js" */

const GATEWAY_FAULTS = 502; // and above: a proxy is answering for a bot that is down
const LONGEST_PAUSE = 5000;
const PATIENCE = { wait: 65_000, other: 30_000 };

export const link = { secret: "", lost: false };

export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {Words} words
   */
  constructor(status, words) {
    super(`Refused with ${status}`);
    this.status = status;
    this.words = words;
  }
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** @param {boolean} lost */
function noteConnection(lost) {
  link.lost = lost;
  byId("offline").hidden = !lost;
}

/**
 * @param {string} what
 * @param {object} body
 * @returns {Promise<{status: number, data: any} | null>} null if the bot could not be reached
 */
async function post(what, body) {
  try {
    const response = await fetch(`api/${what}`, {
      method: "POST",
      headers: { Authorization: `Bearer ${link.secret}`, "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(what === "wait" ? PATIENCE.wait : PATIENCE.other),
    });
    if (response.status >= GATEWAY_FAULTS) return null;
    const isPicture = response.ok && !response.headers.get("Content-Type")?.includes("json");
    return { status: response.status, data: await (isPicture ? response.blob() : response.json()) };
  } catch {
    return null;
  }
}

/**
 * Ask until there is an answer. Throws a Refusal.
 * @param {string} what
 * @param {object} body
 * @param {object} again what to send after the first try
 */
export async function ask(what, body = {}, again = body) {
  let answer = await post(what, body);
  for (let wait = 500; !answer || answer.status === 429; wait = Math.min(2 * wait, LONGEST_PAUSE)) {
    noteConnection(!answer);
    await pause(wait);
    answer = await post(what, again);
  }
  noteConnection(false);
  if (answer.status !== 200) throw new Refusal(answer.status, answer.data.error);
  return answer.data;
}

/**
 * Like `ask`, for an answer that never changes.
 * @param {number} most how many to keep
 */
export function remembering(most) {
  /** @type {Map<string, Promise<any>>} */
  const kept = new Map();
  return (/** @type {string} */ what, /** @type {object} */ body) => {
    const key = JSON.stringify([what, body]);
    const answer = kept.get(key) ?? ask(what, body);
    kept.set(key, answer);
    answer.catch(() => kept.delete(key));
    if (kept.size > most) kept.delete([...kept.keys()][0]);
    return answer;
  };
}

/** @param {string} base64 */
export const blobOf = (base64) => new Blob([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))]);
