// What the analysis board and the routes under /records deal in.

interface State {
  text?: string;
}
interface Suggestion {
  expectedShares?: Record<string, number>;
}
interface Game {
  createTime: string;
}

interface Refusal {
  message: string;
  details?: { field?: string; moveNumber?: number }[];
}

/** It leaves the game (0) or an earlier variation (from 1) after so many of that line's moves. */
interface Variation {
  parent: number;
  after: number;
  moves: string[];
}

/** What a file tells of a game besides its moves and names. */
interface Details {
  event?: string;
  site?: string;
  date?: string;
  result?: string;
}

/** All that an analysis board holds. It is kept in the address. */
interface Analysis extends Details {
  position: GamePosition;
  seats?: Seat[];
  /** How many first moves were not the players' choice. */
  givenCount?: number;
  variations?: Variation[];
  /** The place to show: a line, and how many of its moves are made. */
  at?: [number, number];
  /** The address of the game's own page, if it is stored. */
  route?: string;
}

/** The moment after an action, or the start. */
interface Ply {
  parent?: Ply;
  step?: Step;
  /** The first goes on with the same line. */
  children: Ply[];
  depth: number;
  /** As players count, who leave out a forced pass. */
  number: number;
  isInGame: boolean;
  /** These come from the API when they are needed. */
  text?: string;
  listing?: Listing;
  review?: MoveReview;
  book?: Candidate[];
}

interface ListedGame extends Details {
  line: number;
  problem?: string;
  length?: number;
  names?: Record<string, string>;
  /** A colour, or empty after a draw. */
  winner?: string;
  keys?: string;
}
interface NextPage {
  head: number;
  offset: number;
  skip: number;
}
interface WholeGame extends Details {
  game?: { position: GamePosition; seats?: Seat[] };
  givenCount?: number;
  variations?: Variation[];
  error?: Refusal;
}
interface WrittenFile {
  format: string;
  ending: string;
  text: string;
  leftOut: string[];
}

interface Replies {
  'RulesService/BatchApplyMoves': {
    results: {
      response?: { steps?: Step[]; state: State; position: GamePosition; nextPageToken?: string };
      error?: Refusal;
    }[];
  };
  'SuggestionService/SuggestMove': Suggestion;
}

/** Moves to mark on the board, and the ply from which they are made. */
interface MarkedMoves {
  from?: Ply;
  best?: string;
  played?: string;
}
