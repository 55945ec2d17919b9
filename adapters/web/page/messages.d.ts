// The parts of the API's messages that the page uses. Protobuf's JSON leaves out what is 0 or empty.

interface Rules {
  gameType?: string;
  options?: Record<string, string>;
}
interface GamePosition {
  rules?: Rules;
  start?: string;
  moves?: string[];
}
interface Pile {
  field: string;
  colours: string[];
}
interface Progress {
  kind: string;
  colour?: string;
  count?: number;
  goal: number;
}
interface ColourResult {
  colour: string;
  share?: number;
  count?: number;
  score?: number;
}
interface Outcome {
  reason: string;
  results: ColourResult[];
}
interface State {
  text?: string;
  player?: string;
  die?: number;
  chanceOutcomes?: string[];
  piles?: Pile[];
  progress?: Progress[];
  outcome?: Outcome;
}

interface RuleOption {
  name: string;
  description: string;
  defaultValue?: string;
  choices?: string[];
  fileText?: boolean;
}
interface Level {
  name: string;
  description: string;
}
interface Traits {
  scoreUnit?: string;
  dieFaceCount?: number;
  boardStyle: string;
  rulesSummary?: string[];
}
interface GameType {
  traits: Traits;
  name: string;
  title: string;
  options?: RuleOption[];
  levels: Level[];
}
interface Field {
  name: string;
  x?: number;
  y?: number;
}
interface Zone {
  kind: string;
  colour?: string;
  fields: string[];
}
interface Board {
  traits: Traits;
  fields: Field[];
  edges?: { fromField: string; toField: string }[];
  zones?: Zone[];
  colours: string[];
  sides?: Side[];
}
interface Side {
  colours: string[];
}
interface LegalMove {
  move: string;
  kind: string;
  fromField?: string;
  toField?: string;
  captures?: string[];
  route?: string[];
  effects?: string[];
}
interface Listing {
  state: State;
  moves?: LegalMove[];
}
interface Step {
  player: string;
  move: string;
  kind: string;
  forced?: boolean;
  state?: State;
  details?: LegalMove;
}
/** A step of a stored game, with its place among the moves and the state that it was made in. */
interface PlacedStep extends Step {
  index: number;
  before?: State;
}

interface Limits {
  level?: string;
  time?: string;
  noBook?: boolean;
}
interface Seat {
  colour: string;
  participant?: string;
  ai?: Limits;
  remainingTime?: string;
  seatName?: string;
}
interface TimeControl {
  initial?: string;
  increment?: string;
  perMove?: string;
}
interface Game {
  name: string;
  position: GamePosition;
  state: State;
  seats: Seat[];
  etag: string;
  updateTime: string;
  physicalDie?: boolean;
  seriesName?: string;
  sharedName?: string;
  flagTime?: string;
  labels?: Record<string, string>;
  timeControl?: TimeControl;
  historyChange?: HistoryChange;
  ownColour?: string;
  roundNumber?: number;
  roundCount?: number;
  rollOff?: { rolls: { colour: string; face: number }[] }[];
}
interface HistoryChange {
  keptCount?: number;
  addedMoves?: string[];
}
interface Series {
  name: string;
  rules: Rules;
  seats: Seat[];
  scoring: string;
  roundCount: number;
  rounds?: { gameName: string; outcome?: Outcome }[];
  totals: { participant: string; points?: number }[];
  winners?: string[];
}

interface Candidate {
  move: string;
  score?: number;
  expectedShares: Record<string, number>;
  kind: string;
  reasons?: { text: string }[];
}
interface Suggestion {
  candidates?: Candidate[];
  depth?: number;
  final?: boolean;
}
interface MoveReview {
  number: number;
  player: string;
  move: string;
  best?: Candidate;
  played?: Candidate;
  loss?: number;
  shareLoss?: number;
  luck?: Record<string, number>;
  opening?: string;
}
interface PlayerReview {
  colour: string;
  loss?: number;
  shareLoss?: number;
  worstMoves?: number[];
  moveCount?: number;
  balance?: {
    startShare?: number;
    luck?: number;
    ownErrors?: number;
    othersErrors?: number;
    endShare?: number;
  };
}

interface ReviewSummary {
  opening?: string;
  players: PlayerReview[];
}

/** Each unary method's reply. */
interface Replies {
  'RulesService/ListGameTypes': { gameTypes: GameType[] };
  'RulesService/GetBoard': Board;
  'RulesService/ListLegalMoves': Listing;
  'RulesService/ApplyMoves': { steps?: Step[]; position: GamePosition; state: State };
  'GameService/CreateGame': Game;
  'GameService/GetGame': Game;
  'GameService/ListGames': { games?: Game[]; nextPageToken?: string };
  'GameService/DeleteGame': object;
  'GameService/RollDie': Game;
  'GameService/ApplyMove': Game;
  'GameService/UndoMove': Game;
  'GameService/ResignGame': Game;
  'GameService/ShareGame': Game;
  'GameService/CreateSeries': Series;
  'GameService/GetSeries': Series;
  'GameService/ListSeries': { series?: Series[] };
  'GameService/DeleteSeries': object;
  'GameService/StartRound': Game;
  'SuggestionService/SuggestMove': Suggestion;
}

/** Each streaming method's messages. */
interface Streams {
  'GameService/WatchGame': Game;
  'SuggestionService/AnalyzePosition': Suggestion;
  'SuggestionService/ReviewGame': { move?: MoveReview; summary?: ReviewSummary };
}

/** A game to review, and one entry of the reply from /records. */
interface Recorded {
  /** The address of its own page, if it is stored. */
  route?: string;
  position: GamePosition;
  seats?: Seat[];
  /** How many first moves were not the players' choice. */
  givenCount?: number;
}
interface RecordEntry {
  game?: Recorded;
  givenCount?: number;
  error?: { message: string };
}

/** What a board shows. */
interface Scene {
  state: State;
  /** Those that the user may choose now. */
  moves: LegalMove[];
  last?: LegalMove;
  /** Whether `last` has only just been made. */
  isFresh?: boolean;
  /** Short texts on moves, such as their values. The best comes first. */
  notes?: { move: LegalMove; text: string }[];
  /** Fields that words beside the board speak of, and which so need their names shown. */
  named?: (string | undefined)[];
  /** Moves from this position to point out. They may be the same. */
  marks?: { best?: LegalMove; played?: LegalMove };
  /** Lets every field be chosen, in place of the moves. */
  onField?: (field: string) => void;
}
interface BoardView {
  element: SVGElement;
  show(scene: Scene): void;
}
interface Point {
  x: number;
  y: number;
}
