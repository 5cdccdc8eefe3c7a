// The shapes of the server's answers. bot/host/board has the classes that they come from.

/** @typedef {[number, number]} Point */
/** @typedef {[kind: string, runs: [style: string, text: string][]][]} Words */
/** @typedef {{key: string, name: string, centre: Point, outline: Point[]}} Region */
/** @typedef {{width: number, height: number, regions: Region[]}} Survey */
/** @typedef {{kind: string, places: string[], colour: number[], text: string}} Mark */
/** @typedef {{name: string, places: string[]}} Overlay */
/** @typedef {{label: string, text: string}} Choice */

/**
 * @typedef {object} Option
 * @property {string} label
 * @property {string} token
 * @property {string} [about]
 * @property {string[]} [at]
 * @property {string} [shade]
 * @property {boolean} [chosen]
 * @property {boolean} [opens]
 */

/** @typedef {{path: string[], prompt: Words, groups: Record<string, Option[]>, held: string[]}} Menu */

/**
 * @typedef {object} Drafted
 * @property {Words} orders
 * @property {Words} warnings
 * @property {Words} forecast
 * @property {Mark[]} marks
 * @property {string[]} placing
 * @property {Menu | null} first
 * @property {Menu | null} menu
 * @property {string} example
 * @property {string[]} can
 */

/**
 * @typedef {object} Desk
 * @property {number} game
 * @property {Words} title
 * @property {Words} goal
 * @property {string} label
 * @property {Words} score
 * @property {string} seat
 * @property {boolean} spectating
 * @property {string} stamp
 * @property {string} draft_stamp
 * @property {number[]} steps
 * @property {number} showing
 * @property {Words} status
 * @property {boolean} awaited
 * @property {Drafted} drafted
 * @property {Record<string, string>} brushes
 */

/** @typedef {{told: Words, options: Choice[], taken: boolean}} Outcome */

/**
 * @typedef {object} Account
 * @property {string} title
 * @property {Words} score
 * @property {Words} story
 * @property {Words} details
 * @property {Words} board
 * @property {Overlay[]} overlays
 * @property {string[]} action
 */

/**
 * One of the tabs.
 * @typedef {object} View
 * @property {string} name
 * @property {(desk: Desk) => boolean} offered
 * @property {() => Promise<void>} open
 * @property {() => Promise<void>} [update] after the desk has changed
 * @property {(place: string | null) => Promise<void>} [touch] null lets go of what is held
 */

export {};
