// The shape of what the server sends; ../views/states.py makes it. No browser loads this file.

/**
 * @typedef {{value: string, suit: string, rank: string}} Tile  The result of a step has no suit.
 * @typedef {{style: string, text: string, speaker?: string, marked?: string}} Line
 * @typedef {{place: number, name: string, points: number, solved: number, state: string}} Row
 * @typedef {{name: string, ready: boolean, present: boolean, freed?: boolean, fixed?: boolean}} Person
 * @typedef {{number: number, sender: string, action: string, receivers: string[]}} Passing
 * @typedef {{text: string, steps: string[]}} Solution
 * @typedef {{outcome: "solved" | "hinted" | "missed", wrong: number}} Cell
 * @typedef {{number: number, cards: string, missed: number, of: number, isMarked: boolean}} Column
 * @typedef {{name: string, cells: (Cell | null)[]}} Pupil
 * @typedef {{hands: Column[], pupils: Pupil[], note: string, file: string, spreadsheet: string}} Overview
 * @typedef {{chosen: string, labels: string[], whyNot: string}} Offer
 * @typedef {{title: string, about: string[]}} NextGame
 * @typedef {(request: {type: string} & Record<string, unknown>) => boolean} Send  False while offline.
 */

/**
 * Each phase has only the fields that its screen draws.
 * @typedef {object} State
 * @property {"join" | "lobby" | "play" | "end" | "host"} phase
 * @property {boolean} closed
 * @property {string} problem
 * @property {string} name
 * @property {string} secret
 * @property {"rename" | "hand_over"} [naming]  Why one who has a name is asked for another.
 * @property {boolean} mayRename  Not while a running game ranks this player.
 * @property {string} saved  Says that this name has saved hands, so that a slip is seen.
 * @property {boolean} ready
 * @property {boolean} isNew  Whether the player has yet to play a game.
 * @property {string[]} awaited  Those for whom the next game, or this player's hand, waits.
 * @property {boolean} mayGoOn  Without them.
 * @property {Record<string, Offer> | null} choice  Null for one who may not choose.
 * @property {number} game  Which of this table's games.
 * @property {string} title
 * @property {string} kind  A daily game or a review says so beside the hand's number.
 * @property {string} group
 * @property {boolean} showing
 * @property {boolean} paused
 * @property {"players" | "host" | "clock"} paceSetter
 * @property {boolean} [hasRead]
 * @property {boolean} movesOn
 * @property {Solution | null} [solution]
 * @property {{text: string, count: number}[]} [found]
 * @property {string} unreadableAnswer
 * @property {number} heard
 * @property {boolean} isOver
 * @property {string} why
 * @property {{title: string, why: string}} [final]
 * @property {Overview} [overview]
 * @property {boolean} [unsaved]
 * @property {boolean} playing
 * @property {boolean} hostStarts
 * @property {boolean} mayBeUnsolvable
 * @property {{number: number, of: number | null, target: number, on: boolean}} hand
 * @property {number | null} rung
 * @property {Record<string, number>} timers  The seconds that are left.
 * @property {boolean} running  Whether the game's clock is.
 * @property {string} thinking
 * @property {number} done
 * @property {number} seats
 * @property {Person[]} people
 * @property {string[]} former  Names in the ranking that nobody goes by now.
 * @property {NextGame} next
 * @property {string} standing
 * @property {(Tile | null)[]} tiles
 * @property {string[]} steps
 * @property {Line[]} lines
 * @property {number} said
 * @property {number} gained
 * @property {Row[]} ranking
 * @property {{tiles: Tile[], solution: string}[]} missed
 * @property {string} link
 * @property {string[]} links
 * @property {{name: string, code: number}[]} claims
 * @property {number} [claim]  The code of another browser that asks for this seat.
 * @property {Line[]} remarks  Of roles that a learner has added.
 * @property {string[]} roles  All of the team but the people.
 * @property {Passing[] | null} passing
 */

export {};
