// What the engine is asked, and what it answers. web/src/protocol.rs and `pbm::session` have the other side.

/** @import {Board, Change, Clip, Line, Props} from "../../src/render/page/script.js" */

/**
 * @typedef {string | {cell: string} | {arrow: string} | {word: number}} Input
 * @typedef {{at: number, held: boolean, point?: [x: number, y: number]}} Press
 * @typedef {{input: Input, label: string}} Button
 * @typedef {{heading: string, notes: string[]}} HistoryLine
 * @typedef {{left: number, seconds: number, speed: number, running: boolean, paused: boolean}} Clock
 * @typedef {{kind: string, text: string, is_warning: boolean}} Notice
 *
 * @typedef {object} Screen
 * @property {number} serial
 * @property {string} title
 * @property {string} seat
 * @property {"play" | "trying" | "takeback"} activity
 * @property {string | null} banner
 * @property {"cursor" | "dial" | "slider" | "march"} controls
 * @property {string} status
 * @property {string} advice
 * @property {string | null} complaint
 * @property {string | null} busy
 * @property {string | null} cursor
 * @property {string[]} chosen
 * @property {string[]} lit
 * @property {string[]} pickable
 * @property {string | null} focus
 * @property {string | null} under_cursor
 * @property {{left: number, full: number} | null} movement
 * @property {{cell: string, target: string, percent: number}[]} odds
 * @property {{word: string, detail: string, input: Input, has_cursor: boolean}[]} words
 * @property {{text: string, notes: string[]} | null} draft
 * @property {HistoryLine[]} recent
 * @property {string[]} lines
 * @property {{text: string, detail: string[]} | null} question
 * @property {Clock | null} clock
 * @property {{verdict: "won" | "lost" | "drawn" | "over", text: string} | null} ending
 * @property {boolean} must_send
 * @property {Button[]} buttons
 * @property {Button[]} keys
 *
 * @typedef {object} Facts What stays the same until the game moves on.
 * @property {string} id
 * @property {string} game
 * @property {string} code
 * @property {string} brief
 * @property {string} text
 * @property {string} link
 * @property {string | null} opponent
 * @property {boolean} is_by_message
 * @property {boolean} is_due
 * @property {boolean} is_invited
 * @property {boolean} is_joining Whether the guest takes the seat without a move.
 * @property {boolean} is_first_turn
 * @property {boolean} is_shut_out Whether the seats are other people's.
 * @property {boolean} is_stored
 * @property {boolean} is_timed
 * @property {boolean} has_key
 * @property {Notice[]} notices
 *
 * @typedef {{board: Board | null, props: Props, legend: Line[]}} Scenery
 * @typedef {Scenery & {screen: Screen, facts: Facts | null, still: Change, clip: Clip | null, has_task: boolean}} Table
 * @typedef {{name: string, title: string, summary: string, picture: string, is_classic: boolean}} Offer
 * @typedef {{id: string, game: string, title: string, opponent: string, state: string, group: "yours" | "theirs" | "over"}} Row
 * @typedef {{name: string, tally: {won: number, drawn: number, lost: number}}} Standing
 * @typedef {{offers: Offer[], rows: Row[], standings: Standing[], notices: Notice[], has_key: boolean}} Home
 * @typedef {{name: string, value: string, choices: string[], bounds: [number, number] | null}} Term
 * @typedef {{title: string, brief: string, about: string, picture: string, terms: Term[]}} Form
 *
 * @typedef {object} Requests Each with what it takes and what it gives.
 * @property {[{}, Home]} home
 * @property {[{game: string}, Form]} choose_game
 * @property {[{row: number, value: string}, Form]} set_term
 * @property {[{}, Table]} start
 * @property {[{}, Table]} receive
 * @property {[{}, Notice[]]} import
 * @property {[{id: string, is_timed: boolean}, Table]} resume
 * @property {[{}, Table]} look
 * @property {[{}, Table | null]} catch_up
 * @property {[{input: Input, press: Press}, Table]} input
 * @property {[{}, Table]} run_task
 * @property {[{serial: number, at: number}, null]} shown
 * @property {[{}, null]} hidden
 * @property {[{at: number}, {clock: Clock | null, has_task: boolean}]} tick
 * @property {[{}, Scenery & {json: string}]} film The JSON is a Film.
 * @property {[{game: string}, string]} rules
 * @property {[{name: string}, Table]} name_opponent
 * @property {[{}, null]} forget
 * @property {[{}, string]} backup
 * @property {[{}, {notices: Notice[], holds_every_seat: boolean}]} restore
 */

export {};
