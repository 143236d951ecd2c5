// Generated from enfilade_protocol by `npm run generate`. Do not edit.

/**
 * Everything that crosses the wire, by the way that it travels.
 */
export interface Protocol {
  client:
    | Hello
    | Answer
    | SetWaiting
    | Prefer
    | Propose
    | Vote
    | Unpause
    | Resign
    | StepAway
    | Correct
    | Say
    | Gesture
    | AskOptions
    | AskPreview
    | AskRoute
    | AskSight
    | Ping;
  server:
    | Welcome
    | Frame
    | Snapshot
    | Accepted
    | Refused
    | Offered
    | Previewed
    | Routed
    | Sighted
    | Paused
    | Heard
    | Gestured;
  request:
    | NewMatch
    | Join
    | AddBot
    | NewInvite
    | ReadInvite
    | Reenter
    | Release
    | Rematch
    | Fork
    | Login
    | NewPassword
    | Webhook
    | Keepsake
    | TableMap
    | MapFile
    | MapWish
    | RosterDraft;
  response:
    | Offering
    | Admission
    | MatchInfo
    | Problem
    | Invitation
    | InviteInfo
    | Listing
    | Me
    | Shelf
    | MapReview
    | Atlas
    | Worksheet;
  version: 1;
}
/**
 * A client's first message. The credential decides its place; without one, it watches.
 *
 * A `commentator` asks for the delayed view of everything, which the players must have allowed.
 */
export interface Hello {
  type?: "hello";
  protocol?: number;
  credential?: string | null;
  resume?: Resume | null;
  commentator?: boolean;
}
/**
 * The last frame that a client has, and the version of the projection that made it.
 */
export interface Resume {
  n: number;
  projection: number;
}
/**
 * One pick for each question of a prompt. The `nonce` is mixed into the dice that follow.
 */
export interface Answer {
  type: "answer";
  id: string;
  prompt: number;
  picks: Pick[];
  nonce: string;
}
/**
 * The answer to one question. A parameter that is left out takes its default.
 */
export interface Pick {
  option: string;
  values: {
    /**
     * This interface was referenced by `undefined`'s JSON-Schema definition
     * via the `patternProperty` "^[A-Za-z0-9_.:-]{1,64}$".
     */
    [k: string]:
      | number
      | string
      | [number, number, number]
      | [number, number, number][]
      | string[]
      | Spot[]
      | {
          /**
           * This interface was referenced by `undefined`'s JSON-Schema definition
           * via the `patternProperty` "^[A-Za-z0-9_.:-]{1,64}$".
           */
          [k: string]: number;
        };
  };
}
/**
 * Where one piece is set down. `mode` is one of the modes that it was offered.
 */
export interface Spot {
  piece: string;
  /**
   * @minItems 3
   * @maxItems 3
   */
  at: [number, number, number];
  facing: number;
  mode: string | null;
}
export interface SetWaiting {
  type: "set_waiting";
  id: string;
  waiting: "always" | "when_possible" | "never";
}
/**
 * Sets one of the seat's preferences, named by its entity's id, to one of its leanings.
 */
export interface Prefer {
  type: "prefer";
  id: string;
  preference: string;
  value: string;
}
/**
 * Asks the others' consent, in place of the seat's earlier proposal.
 *
 * `mind` puts a bot in `seat`; `correct` needs a `correction`; `commentary` opens the delayed
 * all-seeing view. A takeback that could have taught the seat nothing needs no consent.
 */
export interface Propose {
  type: "propose";
  id: string;
  motion: "takeback" | "draw" | "pause" | "mind" | "correct" | "commentary";
  seat: number | null;
  correction: Correction | null;
}
/**
 * A change to a piece on the table, or to its side's Orders. What is left out stays.
 */
export interface Correction {
  piece: string;
  at: [number, number, number] | null;
  health: number | null;
  gain: string | null;
  lose: string | null;
  orders: number;
}
/**
 * One refusal ends a proposal, and its proposer withdraws it in the same way.
 */
export interface Vote {
  type: "vote";
  id: string;
  motion: number;
  agree: boolean;
}
export interface Unpause {
  type: "unpause";
  id: string;
}
export interface Resign {
  type: "resign";
  id: string;
}
/**
 * Has a bot mind the seat or, with `away` false, takes the seat back.
 */
export interface StepAway {
  type: "step_away";
  id: string;
  away: boolean;
}
/**
 * A referee's correction, which needs no consent. It names the piece as spectators know it.
 */
export interface Correct {
  type: "correct";
  id: string;
  correction: Correction;
}
/**
 * Only a spectator's `name` is used: everyone else speaks under the name of their place.
 */
export interface Say {
  type: "say";
  id: string;
  channel: "table" | "team" | "spectators";
  text: string;
  name: string | null;
}
/**
 * Points at the table for a moment: one point is a ping, and more are a measurement.
 */
export interface Gesture {
  type: "gesture";
  id: string;
  channel: "table" | "team" | "spectators";
  points: [number, number, number][];
  name: string | null;
}
/**
 * Asks for the options of one of a question's folded pieces or, with none, of them all.
 */
export interface AskOptions {
  type: "ask_options";
  id: string;
  prompt: number;
  question: number;
  piece: string | null;
}
export interface AskPreview {
  type: "ask_preview";
  id: string;
  prompt: number;
  question: number;
  pick: Pick;
}
/**
 * Asks for a value of a path parameter that passes through the waypoints.
 */
export interface AskRoute {
  type: "ask_route";
  id: string;
  prompt: number;
  question: number;
  option: string;
  parameter: string;
  waypoints: [number, number, number][];
}
/**
 * Asks who would see a piece. A seat may ask at any time.
 */
export interface AskSight {
  type: "ask_sight";
  id: string;
  survey: Survey;
}
/**
 * Imagines a piece moved along a path, legal or not. A path of one point stands it there.
 */
export interface Survey {
  piece: string;
  path: [number, number, number][];
  field: boolean;
  prospects: boolean;
}
export interface Ping {
  type: "ping";
  id: string;
}
/**
 * The reply to `hello`. A snapshot follows, or the frames that a resuming client missed.
 *
 * `now` is the server's Unix time in milliseconds, against which clocks' deadlines are set.
 * `delay` is how many seconds this socket's frames are held back.
 */
export interface Welcome {
  type: "welcome";
  protocol: number;
  projection: number;
  seat: number | null;
  role: "player" | "spectator" | "commentator" | "referee" | "organiser";
  now: number;
  delay: number;
}
/**
 * What one command changed for one audience. `n` counts that audience's frames from 1.
 *
 * `prompt` is the seat's open prompt after this frame, whether or not it is new.
 */
export interface Frame {
  type: "frame";
  n: number;
  events: (Heading | Remark | Movement | Strike | Roll)[];
  patch: Patch;
  prompt: Prompt | null;
}
/**
 * The start of a round, a turn or a phase.
 */
export interface Heading {
  kind: "heading";
  text: string;
  seat: number | null;
}
export interface Remark {
  kind: "remark";
  text: string;
  seat: number | null;
  piece: string | null;
  tone: "plain" | "good" | "bad" | "warning" | "secret";
}
export interface Movement {
  kind: "movement";
  text: string;
  seat: number;
  piece: string;
  path: [number, number, number][];
}
/**
 * A shot or a blow, from one point to another.
 */
export interface Strike {
  kind: "strike";
  text: string;
  seat: number;
  /**
   * @minItems 3
   * @maxItems 3
   */
  origin: [number, number, number];
  /**
   * @minItems 3
   * @maxItems 3
   */
  target: [number, number, number];
}
/**
 * Dice with their arithmetic: `terms` add up to what `goal` states.
 *
 * `draw` is the index of the first die in its stream, by which a receipt finds it in the log.
 */
export interface Roll {
  kind: "roll";
  text: string;
  seat: number | null;
  piece: string | null;
  sides: number;
  dice: Die[];
  terms: Modifier[];
  goal: string;
  outcome: string;
  draw: number;
}
/**
 * `cancelled_by` is the face of the opposing die that beat this one.
 */
export interface Die {
  face: number;
  verdict: "plain" | "failure" | "success" | "critical" | "cancelled";
  cancelled_by: number | null;
}
/**
 * One term of a roll, with its source.
 */
export interface Modifier {
  label: string;
  value: number;
}
/**
 * Entities that are new, the changed fields of others by id, and the ids of those now gone.
 */
export interface Patch {
  add: (
    | MatchView
    | SeatView
    | TurnView
    | ForceView
    | BagView
    | TableView
    | ZoneView
    | PieceView
    | CardView
    | TokenView
    | MarksView
    | AidsView
    | ClockView
    | MotionView
    | PreferenceView
  )[];
  amend: {
    [k: string]: {
      [k: string]: unknown;
    };
  };
  remove: string[];
}
/**
 * The match as a whole. `deciding` lists the seats that play waits for.
 */
export interface MatchView {
  kind: "match";
  id: string;
  game: string;
  scenario: string;
  stage: "seating" | "playing" | "over";
  deciding: number[];
  result: Result | null;
  seed_hash: string;
  seed: string | null;
}
/**
 * How a match ended. A draw has no winners.
 */
export interface Result {
  winners: number[];
  verdict: string;
  scores: Score[];
}
export interface Score {
  seat: number;
  total: number;
  lines: ScoreLine[];
  notes: string[];
}
export interface ScoreLine {
  label: string;
  points: number;
}
/**
 * Who sits in a seat; `name` is null while it is empty.
 */
export interface SeatView {
  kind: "seat";
  id: string;
  seat: number;
  name: string | null;
  bot: boolean;
  waiting: "always" | "when_possible" | "never";
  away: boolean;
  resigned: boolean;
}
/**
 * Where the game stands: "Round 2 of 3", "Orders", whose turn, which pieces are acting.
 */
export interface TurnView {
  kind: "turn";
  id: string;
  round: string;
  phase: string;
  seat: number | null;
  pieces: string[];
  rounds_left: number | null;
}
/**
 * One seat's side: its Orders, its score, and whatever else the audience may know.
 */
export interface ForceView {
  kind: "force";
  id: string;
  seat: number;
  name: string;
  team: number | null;
  counters: Counter[];
  notes: Note[];
}
/**
 * A number on the tracker. With `of`, it is drawn as that many pips, `value` of them lit.
 */
export interface Counter {
  label: string;
  value: number;
  of: number | null;
}
/**
 * A named fact with its explanation: a state, a rule, a weapon, an objective.
 */
export interface Note {
  label: string;
  detail: string;
  tone: "plain" | "good" | "bad" | "warning" | "secret";
}
/**
 * A bag of dice, each given as the seat that owns it.
 */
export interface BagView {
  kind: "bag";
  id: string;
  label: string;
  dice: number[];
  next: boolean;
}
export interface TableView {
  kind: "table";
  id: string;
  width: number;
  depth: number;
  prisms: PrismView[];
  ladders: LadderView[];
}
export interface PrismView {
  polygon: [number, number][];
  base: number;
  height: number;
  style: string;
  building: number | null;
}
export interface LadderView {
  /**
   * @minItems 3
   * @maxItems 3
   */
  foot: [number, number, number];
  /**
   * @minItems 3
   * @maxItems 3
   */
  top: [number, number, number];
}
/**
 * A region: flat for a deployment zone or a sector, with a height for smoke or woods.
 */
export interface ZoneView {
  kind: "zone";
  id: string;
  label: string;
  polygon: [number, number][];
  base: number;
  height: number;
  style: string;
  seat: number | null;
}
/**
 * A model or a marker. `at` is null off the table, and `facing` where it sees all round.
 *
 * A `concealed` piece is one that other seats see as a marker, or do not see at all. A `neutral`
 * one is a civilian that its seat has deployed, and no part of its force.
 */
export interface PieceView {
  kind: "piece";
  id: string;
  seat: number;
  name: string;
  figure: "light" | "heavy" | "leader" | "mech" | "remote" | "beast" | "marker" | "device";
  at: [number, number, number] | null;
  facing: number | null;
  radius: number;
  height: number;
  posture: "standing" | "low" | "fallen";
  health: Counter | null;
  badges: Note[];
  concealed: boolean;
  neutral: boolean;
  spent: boolean;
  bounty: number | null;
}
/**
 * A piece's profile. It is apart from the piece so that a move does not send it again.
 */
export interface CardView {
  kind: "card";
  id: string;
  piece: string;
  title: string;
  subtitle: string;
  stats: Stat[];
  sections: Section[];
}
export interface Stat {
  label: string;
  value: string;
}
export interface Section {
  heading: string;
  notes: Note[];
}
/**
 * Something on the table that is not a piece: a cache, an objective.
 *
 * `scenery` is a door or the like, which is no objective.
 */
export interface TokenView {
  kind: "token";
  id: string;
  label: string;
  /**
   * @minItems 3
   * @maxItems 3
   */
  at: [number, number, number];
  radius: number;
  seat: number | null;
  scenery: boolean;
}
/**
 * What has been declared and not yet resolved.
 */
export interface MarksView {
  kind: "marks";
  id: string;
  marks: Mark[];
}
/**
 * A drawing on the table: a route, a line of fire, or the closed outline of an area.
 */
export interface Mark {
  style: "path" | "fire" | "sight" | "area";
  points: [number, number, number][];
  seat: number | null;
  label: string;
}
/**
 * The help that players get before they commit. A view without one allows measuring.
 */
export interface AidsView {
  kind: "aids";
  id: string;
  measuring: boolean;
  rings: Ring[];
}
/**
 * A distance that matters around every piece, from the edge of its base.
 */
export interface Ring {
  label: string;
  reach: number;
}
/**
 * In milliseconds: the `bank` as the clock last stopped, and the Unix time of a time-out.
 */
export interface ClockView {
  kind: "clock";
  id: string;
  seat: number;
  bank: number | null;
  deadline: number | null;
  paused: boolean;
}
export interface MotionView {
  kind: "motion";
  id: string;
  number: number;
  seat: number;
  text: string;
  awaiting: number[];
}
/**
 * Something that the seat may settle beforehand, with `prefer`. Only that seat is sent it.
 */
export interface PreferenceView {
  kind: "preference";
  id: string;
  group: string;
  label: string;
  hint: string;
  piece: string | null;
  leanings: Leaning[];
  value: string;
}
export interface Leaning {
  id: string;
  label: string;
}
/**
 * All that one seat must decide now. Ids count per seat.
 *
 * A reaction window in which nothing can react has no questions, and is still answered.
 */
export interface Prompt {
  id: number;
  seat: number;
  title: string;
  reaction: boolean;
  questions: Question[];
}
/**
 * One decision, about `piece` if it names one. `default` is the id of an option.
 *
 * The pieces in `folded` have further options, which are worked out only on request.
 */
export interface Question {
  label: string;
  piece: string | null;
  options: Option[];
  default: string;
  folded: string[];
}
/**
 * Something a seat may do, by `piece` if one acts. `barred` says why it may not just now.
 */
export interface Option {
  id: string;
  label: string;
  intent: "attack" | "move" | "defend" | "support" | "pass";
  hint: string;
  piece: string | null;
  parameters: (
    | ChoiceParameter
    | PiecesParameter
    | SplitParameter
    | PointParameter
    | PathParameter
    | FacingParameter
    | TemplateParameter
    | PlacementParameter
    | NumberParameter
  )[];
  barred: string | null;
}
export interface ChoiceParameter {
  name: string;
  label: string;
  kind: "choice";
  alternatives: Alternative[];
  default: string;
}
/**
 * One answer to a choice. With a `polygon`, it is also a region of the table.
 */
export interface Alternative {
  id: string;
  label: string;
  hint: string;
  polygon: [number, number][] | null;
}
export interface PiecesParameter {
  name: string;
  label: string;
  kind: "pieces";
  candidates: string[];
  least: number;
  most: number;
  default: string[];
}
/**
 * Up to `total` shots, shared among the candidates.
 */
export interface SplitParameter {
  name: string;
  label: string;
  kind: "split";
  candidates: string[];
  total: number;
  default: {
    [k: string]: number;
  };
}
/**
 * A point: on the path `along` if there is one, and within `reach` of `origin` if given.
 */
export interface PointParameter {
  name: string;
  label: string;
  kind: "point";
  origin: [number, number, number] | null;
  reach: number | null;
  along: [number, number, number][];
  radius: number;
  /**
   * @minItems 3
   * @maxItems 3
   */
  default: [number, number, number];
}
/**
 * A route for a piece, from `start`. The server finds one on request.
 */
export interface PathParameter {
  name: string;
  label: string;
  kind: "path";
  piece: string;
  /**
   * @minItems 3
   * @maxItems 3
   */
  start: [number, number, number];
  limit: number;
  default: [number, number, number][];
}
export interface FacingParameter {
  name: string;
  label: string;
  kind: "facing";
  piece: string;
  default: number;
}
/**
 * A template, whose value is the point aimed at.
 *
 * `outline` is drawn with its x axis pointing from `origin` to the aim, and its zero on the
 * `anchor`: the aim for a blast, the origin for a flame.
 */
export interface TemplateParameter {
  name: string;
  label: string;
  kind: "template";
  /**
   * @minItems 3
   * @maxItems 3
   */
  origin: [number, number, number];
  reach: number;
  outline: [number, number][];
  anchor: "aim" | "origin";
  /**
   * @minItems 3
   * @maxItems 3
   */
  default: [number, number, number];
}
/**
 * A spot for each of several pieces, inside the zones.
 */
export interface PlacementParameter {
  name: string;
  label: string;
  kind: "placement";
  pieces: Placeable[];
  zones: [number, number][][];
  default: Spot[];
}
export interface Placeable {
  piece: string;
  modes: Alternative[];
  faces: boolean;
}
export interface NumberParameter {
  name: string;
  label: string;
  kind: "number";
  least: number;
  most: number;
  default: number;
}
/**
 * The whole view as of frame `n`, with the story so far.
 */
export interface Snapshot {
  type: "snapshot";
  n: number;
  events: (Heading | Remark | Movement | Strike | Roll)[];
  entities: (
    | MatchView
    | SeatView
    | TurnView
    | ForceView
    | BagView
    | TableView
    | ZoneView
    | PieceView
    | CardView
    | TokenView
    | MarksView
    | AidsView
    | ClockView
    | MotionView
    | PreferenceView
  )[];
  prompt: Prompt | null;
}
/**
 * The command is in the log for good. It also answers a ping.
 */
export interface Accepted {
  type: "accepted";
  id: string;
}
/**
 * Nothing changed, and `reason` says why. `id` is null where the message's was unreadable.
 */
export interface Refused {
  type: "refused";
  id: string | null;
  code: "malformed" | "forbidden" | "not_found" | "stale" | "illegal" | "try_again";
  reason: string;
}
export interface Offered {
  type: "offered";
  id: string;
  options: Option[];
}
export interface Previewed {
  type: "previewed";
  id: string;
  preview: Preview;
}
/**
 * What a pick would do, by what the seat knows; or why it would be refused.
 *
 * `touched` lists the pieces that a template or an area would affect.
 */
export interface Preview {
  refusal: string | null;
  forecasts: Forecast[];
  odds: Odds[];
  notes: string[];
  marks: Mark[];
  ranges: Ranging[];
  touched: string[];
}
/**
 * A roll that a pick would lead to.
 */
export interface Forecast {
  label: string;
  terms: Modifier[];
  goal: string;
}
/**
 * The exact chance, from 0 to 1, of something that is `wanted` by the seat, or is not.
 */
export interface Odds {
  label: string;
  chance: number;
  wanted: boolean;
  piece: string | null;
  stake: ("health" | "life" | "action" | "state") | null;
  health: number | null;
  avoidable: boolean;
}
/**
 * A weapon's range bands, nearest first, and how far off its target is.
 */
export interface Ranging {
  label: string;
  distance: number;
  bands: Band[];
}
/**
 * A range band, which ends at `reach`.
 */
export interface Band {
  reach: number;
  modifier: number;
}
export interface Routed {
  type: "routed";
  id: string;
  route: Route;
}
/**
 * A legal path towards the last waypoint, what it costs, and whether it gets there.
 */
export interface Route {
  path: [number, number, number][];
  length: number;
  arrives: boolean;
}
export interface Sighted {
  type: "sighted";
  id: string;
  sight: Sight;
}
/**
 * `field` holds the centres of the squares, `step` wide, on which a like model is in sight.
 */
export interface Sight {
  watchers: Watcher[];
  field: [number, number, number][];
  step: number;
  prospects: Prospects | null;
}
/**
 * An enemy that has a line to the piece, first at `first`, `after` so much of the path.
 */
export interface Watcher {
  piece: string;
  /**
   * @minItems 3
   * @maxItems 3
   */
  first: [number, number, number];
  after: number;
  at_end: boolean;
}
/**
 * These hold wherever the piece stands.
 */
export interface Prospects {
  tempo: Tempo;
  matchups: Matchup[];
  goals: Goal[];
  prizes: Prize[];
  lead: number | null;
}
/**
 * How far a piece may move and still attack, and how often it may attack in a round.
 */
export interface Tempo {
  stride: number;
  attacks: number;
}
/**
 * What a piece `deals` to an enemy `piece` that it can see, and `takes` from it.
 */
export interface Matchup {
  piece: string;
  tempo: Tempo;
  deals: Threat[];
  takes: Threat[];
  behind: number;
}
/**
 * One way to attack, and roughly the health that it takes from a target in the open.
 */
export interface Threat {
  label: string;
  reach: number;
  wounds: number;
  after_moving: number;
  area: boolean;
  charge: boolean;
}
/**
 * A place that is worth `points`, for a piece whose centre is `within` so much of it.
 *
 * A `race` goes to the first piece there, an `errand` is this piece's alone, and a `post` counts
 * when the match ends. `deed` is the label of an option that must then be taken.
 */
export interface Goal {
  label: string;
  kind: "race" | "errand" | "post";
  /**
   * @minItems 3
   * @maxItems 3
   */
  at: [number, number, number];
  within: number;
  points: number;
  deed: string | null;
  due: number | null;
  onward: number;
}
/**
 * Points beyond its bounty that hang on a piece's `life`, or on its ending at full `health`.
 */
export interface Prize {
  piece: string;
  stake: "life" | "health";
  points: number;
}
/**
 * The server cannot go on with this match, and says why.
 */
export interface Paused {
  type: "paused";
  reason: string;
}
/**
 * New lines of chat or, if `afresh`, the latest lines in place of all that a client has.
 */
export interface Heard {
  type: "heard";
  lines: Line[];
  afresh: boolean;
}
/**
 * Something said, at Unix time `at` in milliseconds. It may offer a `rematch`, by its id.
 */
export interface Line {
  speaker: Speaker;
  channel: "table" | "team" | "spectators";
  text: string;
  at: number;
  rematch: string | null;
}
export interface Speaker {
  role: "player" | "spectator" | "commentator" | "referee" | "organiser";
  seat: number | null;
  name: string;
}
export interface Gestured {
  type: "gestured";
  speaker: Speaker;
  channel: "table" | "team" | "spectators";
  points: [number, number, number][];
}
/**
 * `POST /api/matches`. A `host` takes the first seat that no bot has.
 */
export interface NewMatch {
  game: string;
  scenario: string;
  players?: number;
  host?: Guest | null;
  bots?: BotSeat[];
  settings?: {
    /**
     * This interface was referenced by `undefined`'s JSON-Schema definition
     * via the `patternProperty` "^[A-Za-z0-9_.:-]{1,64}$".
     */
    [k: string]: string;
  };
  table_seed?: number | null;
  map?: TableMap | null;
  clock?: Clock | null;
  terms?: Terms;
}
/**
 * A person who takes a seat. With no `force`, the server picks one and tells nobody else.
 */
export interface Guest {
  name: string;
  force:
    | string
    | {
        [k: string]: unknown;
      }
    | null;
}
export interface BotSeat {
  seat: number;
  bot: string;
  force:
    | string
    | {
        [k: string]: unknown;
      }
    | null;
}
/**
 * With a `deployment` depth, the zones along the edges are that deep, not the game's own.
 */
export interface TableMap {
  version: 1;
  name: string;
  width: number;
  depth: number;
  deployment: number | null;
  features: Feature[];
}
/**
 * One piece of scenery, with its middle at `x` and `y`, turned counter-clockwise.
 *
 * If it `stacks`, it rests on any larger feature that it overlaps. Only a building has `doors`
 * and `windows`.
 */
export interface Feature {
  kind: "building" | "crate" | "wall" | "barrier" | "pillar" | "walkway" | "rubble" | "woods";
  x: number;
  y: number;
  width: number;
  depth: number;
  height: number;
  turn: number;
  stacks: boolean;
  doors: ("front" | "right" | "back" | "left")[];
  windows: ("front" | "right" | "back" | "left")[];
  ladders: ("front" | "right" | "back" | "left")[];
}
/**
 * A reaction is allowed `reaction` seconds. Any other decision, and a reaction without that
 * limit, draws on the seat's `bank` or, with no bank, is allowed `move` seconds.
 */
export interface Clock {
  bank: number | null;
  increment: number;
  reaction: number | null;
  move: number | null;
}
/**
 * Who may find a match, and what they see of it.
 *
 * A `public` match is in the lobby. Spectators see play `delay` seconds late. An `organiser`, by
 * that name, seats the players, and may keep the log `sealed` after the match.
 */
export interface Terms {
  public: boolean;
  delay: number;
  organiser: string | null;
  sealed: boolean;
}
/**
 * `POST /api/matches/{id}/seats`: takes the place that a personal invite names or else `seat`,
 * by default the first that is empty. An `open` match needs no invite.
 */
export interface Join {
  invite?: string | null;
  guest: Guest;
  seat?: number | null;
}
/**
 * `POST /api/matches/{id}/bots`: gives an empty seat to a bot.
 */
export interface AddBot {
  invite: string;
  bot: BotSeat;
}
/**
 * `POST /api/matches/{id}/invites`: a personal invite to a `seat` or, with none, to referee.
 *
 * Whoever takes a seat that is in play is a substitute. A `name` or `force` that is given here
 * is locked: the guest's own is not used.
 */
export interface NewInvite {
  seat?: number | null;
  name?: string | null;
  force?:
    | string
    | {
        [k: string]: unknown;
      }
    | null;
}
/**
 * `POST /api/matches/{id}/invites/read`.
 */
export interface ReadInvite {
  invite: string;
}
/**
 * `POST /api/matches/{id}/admissions`. Name the `seat` if the caller has several.
 */
export interface Reenter {
  seat?: number | null;
}
/**
 * `POST /api/matches/{id}/release`: the organiser unseals the log.
 */
export interface Release {}
/**
 * `POST /api/matches/{id}/rematch`. With no `force`, the player keeps the last one.
 */
export interface Rematch {
  force?:
    | string
    | {
        [k: string]: unknown;
      }
    | null;
}
/**
 * `POST /api/matches/{id}/forks`: a new match from the start of the step that is open after
 * `frame` of the `audience`'s replay. The host takes `seat`, and all seats keep their forces.
 */
export interface Fork {
  audience?: string;
  frame: number;
  name: string;
  seat?: number;
  bots?: BotSeat[];
  clock?: Clock | null;
}
/**
 * `POST /api/accounts` and `POST /api/session`. Letter case in the name does not matter.
 */
export interface Login {
  name: string;
  password: string;
}
/**
 * `PUT /api/me/password`, which signs every other device out.
 */
export interface NewPassword {
  old: string;
  new: string;
}
/**
 * `PUT /api/me/webhook`: where to say "your move" or, with no `url`, nowhere.
 */
export interface Webhook {
  url: string | null;
}
/**
 * A saved roster or map. The server does not read `content`, whose format has a `version`.
 */
export interface Keepsake {
  kind: "roster" | "map";
  game: string;
  name: string;
  version: number;
  content: {
    [k: string]: unknown;
  };
}
/**
 * `POST /api/maps/read`: a map as it was pasted or uploaded.
 */
export interface MapFile {
  text: string;
}
/**
 * `POST /api/maps/generate`.
 */
export interface MapWish {
  width: number;
  depth: number;
  seed: number;
}
/**
 * `POST /api/games/{game}/worksheet`: a `roster`, or the `text` of one. With neither, a new
 * roster is begun.
 */
export interface RosterDraft {
  roster?: {
    [k: string]: unknown;
  } | null;
  text?: string | null;
}
/**
 * `GET /api/games`.
 */
export interface Offering {
  games: GameInfo[];
  bots: string[];
}
export interface GameInfo {
  id: string;
  title: string;
  summary: string;
  scenarios: ScenarioInfo[];
}
export interface ScenarioInfo {
  id: string;
  title: string;
  summary: string;
  players: number[];
  forces: ForceInfo[];
  settings: SettingInfo[];
}
/**
 * A ready-made force, and the numbers of players that it is sized for.
 */
export interface ForceInfo {
  id: string;
  name: string;
  summary: string;
  players: number[];
}
/**
 * A choice that the host makes for the whole match. The first alternative is the default.
 */
export interface SettingInfo {
  id: string;
  label: string;
  alternatives: Alternative[];
}
/**
 * The way into a match. The credential is shown once, and never again.
 *
 * The `invite` fills any empty seat, so it is empty for those who may not hand seats out.
 */
export interface Admission {
  match: string;
  role: "player" | "spectator" | "commentator" | "referee" | "organiser";
  seat: number | null;
  credential: string | null;
  invite: string;
  invite_url: string;
  watch_url: string;
}
/**
 * `GET /api/matches/{id}`: what anyone with the match's id may know.
 *
 * Anyone may take a seat in an `open` match. In a `forked` one, the forces are fixed.
 */
export interface MatchInfo {
  match: string;
  game: string;
  scenario: string;
  stage: "seating" | "playing" | "over";
  seats: SeatView[];
  result: Result | null;
  watch_url: string;
  settings: {
    [k: string]: string;
  };
  clock: Clock | null;
  terms: Terms1;
  open: boolean;
  forked: boolean;
  commentary: boolean;
}
/**
 * Who may find a match, and what they see of it.
 *
 * A `public` match is in the lobby. Spectators see play `delay` seconds late. An `organiser`, by
 * that name, seats the players, and may keep the log `sealed` after the match.
 */
export interface Terms1 {
  public: boolean;
  delay: number;
  organiser: string | null;
  sealed: boolean;
}
/**
 * The body of every HTTP error.
 */
export interface Problem {
  code: "malformed" | "forbidden" | "not_found" | "stale" | "illegal" | "try_again";
  reason: string;
}
export interface Invitation {
  invite: string;
  invite_url: string;
}
/**
 * What an invite is for. A `name` is fixed, and so is the force if it is `locked`.
 */
export interface InviteInfo {
  role: "player" | "spectator" | "commentator" | "referee" | "organiser";
  seat: number | null;
  name: string | null;
  locked: boolean;
  substitute: boolean;
}
export interface Listing {
  matches: Listed[];
}
/**
 * A match in a list. `since` is when its seats or stage last changed, in Unix milliseconds.
 *
 * The other fields are the caller's own, and are filled only by `GET /api/me/matches`.
 */
export interface Listed {
  info: MatchInfo;
  since: number;
  role: "player" | "spectator" | "commentator" | "referee" | "organiser";
  seat: number | null;
  your_move: boolean;
}
/**
 * `GET /api/me`. A guest has no `account`. With no `webhook_hosts`, webhooks are off.
 */
export interface Me {
  account: string | null;
  webhook: boolean;
  webhook_hosts: string[];
}
/**
 * `GET /api/shelf`, latest first.
 */
export interface Shelf {
  entries: ShelfEntry[];
}
/**
 * Whoever knows the `id` may read the item. `saved` is a Unix time in milliseconds.
 */
export interface ShelfEntry {
  id: string;
  kind: "roster" | "map";
  game: string;
  name: string;
  saved: number;
}
/**
 * `POST /api/maps/review`: the table as a match would show it. `levels` has the height at
 * which each feature stands. A map with `faults` cannot be played.
 */
export interface MapReview {
  table: TableView;
  zones: ZoneView[];
  levels: number[];
  faults: MapFault[];
}
/**
 * `feature` is the place in the map's list of the one at fault, if it is one.
 */
export interface MapFault {
  reason: string;
  feature: number | null;
}
/**
 * `GET /api/maps`.
 */
export interface Atlas {
  maps: ReadyMap[];
}
export interface ReadyMap {
  id: string;
  summary: string;
  map: TableMap;
}
/**
 * `lines` describes the list that the `roster` has under `lines_key`, in the same order.
 *
 * `scenario` and `players` name a match of the roster's size, if there is one.
 */
export interface Worksheet {
  roster: {
    [k: string]: unknown;
  };
  review: RosterReview;
  blanks: Blank[];
  lines_key: string;
  lines: Enlisted[];
  catalogue: CatalogueUnit[];
  examples: Example[];
  scenario: string | null;
  players: number;
  misreadings: Misreading[];
}
/**
 * A roster is legal if it has no `faults`. `warnings` tell of what is legal but unwise.
 */
export interface RosterReview {
  name: string;
  totals: Total[];
  faults: string[];
  warnings: string[];
}
/**
 * Something that a roster spends, such as points, and the most that it may.
 */
export interface Total {
  label: string;
  spent: number;
  limit: number;
}
/**
 * A key to fill in. With `slots` it holds a list of up to so many values, and otherwise one.
 *
 * A change to a blank that `clears` takes every line off the roster.
 */
export interface Blank {
  key: string;
  label: string;
  fillings: Filling[];
  chosen: (string | number)[];
  slots: number | null;
  optional: boolean;
  clears: boolean;
}
export interface Filling {
  value: string | number;
  label: string;
  price: string;
  detail: string;
}
/**
 * One line of the roster. It has no `card` if it names nothing that the catalogue has.
 */
export interface Enlisted {
  title: string;
  summary: string;
  price: string;
  blanks: Blank[];
  card: CardView | null;
}
/**
 * A unit of the catalogue.
 */
export interface CatalogueUnit {
  heading: string;
  card: CardView;
  enlistments: Enlistment[];
}
/**
 * A way to take a unit, and the `line` that it adds to the roster. If it is `barred`, why.
 */
export interface Enlistment {
  label: string;
  detail: string;
  price: string;
  line: {
    [k: string]: unknown;
  };
  barred: string;
}
export interface Example {
  name: string;
  summary: string;
  roster: {
    [k: string]: unknown;
  };
}
/**
 * A pasted line that gave no unit, and what it may have meant.
 */
export interface Misreading {
  reason: string;
  nearest: Enlistment[];
}
