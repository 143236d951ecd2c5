/** The guided first matches: a small battle of each game, and what to say at each new turn of it. */
import { remember } from "../browser/stored";
import { sole, type View } from "../match/view";
import type { Admission, Guest, Option, TableMap } from "../protocol";
import { createMatch } from "../protocol/http";
import { DRILL_YARD } from "./yard";

export interface Lesson {
  title: string;
  text: string;
  isDue: (view: View) => boolean;
}

export interface Course {
  scenario: string;
  /** The learner's and the bot's, where the scenario's own would make a long match. */
  forces?: [Guest["force"], Guest["force"]];
  /** Where a generated table would not do. */
  map?: TableMap;
  /** Where several are due at once, the first is taught. */
  lessons: Lesson[];
}

const TABLE_SEED = 3;

const offers = ({ prompt }: View, wanted: (option: Option) => boolean): boolean =>
  prompt?.questions.some(({ options }) => options.some((each) => !each.barred && wanted(each))) ??
  false;

const choosing = ({ prompt }: View): boolean =>
  prompt?.questions.some(({ folded }) => folded.length > 0) ?? false;
const deciding = (view: View) => view.prompt !== null;
const deploying = (view: View) =>
  offers(view, ({ parameters }) => parameters.some(({ kind }) => kind === "placement"));
const acting = (intent: Option["intent"]) => (view: View) =>
  !view.prompt?.reaction &&
  (offers(view, (option) => option.intent === intent) || (intent === "move" && choosing(view)));
const reacting = (view: View) =>
  Boolean(view.prompt?.reaction) && offers(view, ({ intent }) => intent !== "pass");
const shotsFired = (view: View) => view.log.some(({ kind }) => kind === "strike");

const DEPLOY: Lesson = {
  title: "Deploy",
  text: "Your models already stand on legal spots. Drag one behind a wall or a crate if you like, and press Confirm. Drag the table to turn it, and scroll to zoom.",
  isDue: deploying,
};

const FAREWELL: Lesson = {
  title: "That is the game",
  text: "The replay shows every step again, from either side. When you are ready, “Play the bot” on the front page gives you full forces and an opponent that thinks.",
  isDue: (view) => Boolean(sole(view, "match")?.result),
};

export const COURSES: Record<string, Course> = {
  "infinity-n3": {
    scenario: "introductory",
    map: DRILL_YARD,
    lessons: [
      {
        title: "Three against three",
        text: "The last side standing wins. The bar at the top fills with your colour when a decision is yours, and the panel offers only what the rules allow.",
        isDue: deciding,
      },
      DEPLOY,
      {
        title: "React",
        text: "It is always your turn: a trooper that sees an enemy act gets one reaction, an ARO. Click the enemy to shoot back with one die, or choose Dodge, and confirm.",
        isDue: reacting,
      },
      {
        title: "Shoot",
        text: "With your trooper chosen, click an enemy that it sees. The panel shows the number to roll or less on a d20, after range and cover, and the exact odds. Confirm if you like them.",
        isDue: acting("attack"),
      },
      {
        title: "Spend an Order",
        text: "Each trooper adds an Order to your pool, and any trooper may spend them all. Click one, click where it should go, and confirm. A dashed red line warns of an enemy that would see it.",
        isDue: acting("move"),
      },
      {
        title: "Two skills to an Order",
        text: "After a move, the enemy declares its reactions, and then you choose a second skill: move again, shoot or dodge. End your moves touching cover: it is −3 to hit you, and +3 to your armour.",
        isDue: acting("move"),
      },
      {
        title: "Face to Face",
        text: "When two troopers act against each other, both roll. A success cancels every lower success of the enemy, and each hit that is left forces an armour roll. The log shows which die beat which.",
        isDue: shotsFired,
      },
      FAREWELL,
    ],
  },
  "star-breach": {
    scenario: "fight-to-the-center",
    forces: [
      {
        version: 1,
        name: "First Patrol",
        warband: "legion",
        soldiers: [
          { soldier: "Sergeant", primary: "Bolt Rifle" },
          { soldier: "Private", primary: "Bolt Rifle" },
          { soldier: "Private", primary: "Bolt Rifle" },
        ],
      },
      {
        version: 1,
        name: "Stray Picket",
        warband: "coven",
        soldiers: [
          { soldier: "Coven Sergeant", primary: "Pulse Rifle" },
          { soldier: "Coven Serf", primary: "Pulse Rifle" },
        ],
      },
    ],
    lessons: [
      {
        title: "Take the centre",
        text: "Two small warbands fight for four to six turns. Casualties score, and so does ending nearer the centre than the enemy, above all with your leader, the Alpha.",
        isDue: deciding,
      },
      DEPLOY,
      {
        title: "React",
        text: "Some moments let you answer the enemy. Choose an option and confirm, or pass. Under “When to ask me” you can settle these beforehand.",
        isDue: reacting,
      },
      {
        title: "Your die is drawn",
        text: "Every soldier puts an order die in the bag, and each die drawn lets its owner give one order. Click a soldier, click where it should go, and confirm. A Run goes further, but an Advance can still shoot.",
        isDue: acting("move"),
      },
      {
        title: "Shoot",
        text: "With your soldier chosen, click an enemy that it sees. The panel shows the roll that it needs and the exact odds. Confirm if you like them.",
        isDue: acting("attack"),
      },
      {
        title: "Watch the bag",
        text: "The tracker shows whose dice are left, and so who is likely to act next. Once the bag is empty the turn ends and the dice go back. Click any soldier for its card: every rule on it explains itself.",
        isDue: acting("move"),
      },
      {
        title: "Read the dice",
        text: "The log gives every roll with its modifiers. Wounds come off a soldier’s health, shown above it once it is hurt, and at none it is a casualty.",
        isDue: shotsFired,
      },
      FAREWELL,
    ],
  },
};

export const progressKey = (match: string) => `guide.${match}`;

/** Makes the course's match, against the bot that plays at random. */
export async function enrol(
  game: string,
  { scenario, forces, map }: Course,
  name: string,
): Promise<Admission> {
  const admission = await createMatch({
    game,
    scenario,
    host: { name, force: forces?.[0] ?? null },
    bots: [{ seat: 1, bot: "random", force: forces?.[1] ?? null }],
    table_seed: TABLE_SEED,
    map: map ?? null,
  });
  remember(progressKey(admission.match), []);
  return admission;
}
