// What the server sends. Lengths are in mm on the page.

type KeyPath = (string | number)[];
type Point = [number, number];
type Box = [number, number, number, number];

/** Sets a key to `toml`, pins a list, or with neither removes the key. */
interface Change {
  path: KeyPath;
  toml?: string;
  pin?: boolean;
  /** The entry gets a twin at the end of its list. */
  copy?: boolean;
  /** The entry and the next one change places. */
  swap?: boolean;
  /** The value goes on the end of the list that the text has there, as a step of its own to undo. */
  append?: boolean;
}

interface Fault {
  message: string;
  file?: string;
  line?: number;
  key?: string;
  /** The message is the TOML parser's. */
  isSyntax?: boolean;
}

interface Control {
  type: string;
  choices?: string[];
  /** Of each of a tuple's parts, or of a list's items. */
  part?: Control;
  /** As in "[x, y]". */
  parts?: string;
}

interface FormKey extends Control {
  name: string;
  help: string;
  isGiven: boolean;
  isRequired: boolean;
  isProminent: boolean;
  // Of a value:
  value: any;
  toml: string;
  slider: Point | null;
  legal: Point;
  /** The short way to write it, and the long. */
  options: Control[];
  refers: string;
  drawn: number;
  isLength: boolean;
  isMultiline: boolean;
  // Of a table, or a list of tables:
  keys: FormKey[] | null;
  entries: FormKey[][];
  count: number;
  /** The rules, with those that the seed chose. */
  chosen?: { on: string; from: string; curve: Point[] }[];
}

/** The top level, or a [[scene]]. */
interface SceneKeys {
  keys: FormKey[];
  path: KeyPath;
}

/** A table of the config. */
interface Place extends SceneKeys {
  /** In words, for labels and searching. */
  title: string;
  scene: SceneKeys;
}

/** A thing in the picture. */
interface Part extends Place {
  id: string;
  /** Its table's key, or "back" for the scene at the back. */
  kind: string;
  /** A word for it in the list. */
  sort: string;
  isHidden: boolean;
  /** Of the entries in its list; 0 if it is in none. */
  count: number;
}

interface PartNote {
  path: KeyPath;
  isHidden: boolean;
  label: string;
}

/** Of the pens, the families and the shapes, each with its label. */
type Names = Record<string, [string, string][]>;

/** `id` names a control from one build of the form to the next. */
interface Naming {
  id: string;
  label: string;
}

type PartControl = (key: FormKey, naming: Naming, set: Setter) => Element[];

/** Takes a control's new value. A live one comes from a drag that has not ended. */
type Setter = (value: any, isLive?: boolean) => void;

interface Handle {
  type: "point" | "scale" | "stretch" | "crop" | "turn";
  role: string;
  label: string;
  at: Point;
  origin: Point;
  scale: number;
  path: KeyPath;
  sizes: { path: KeyPath; value: any }[];
  crop: Box;
  keep?: Point[][];
  drop?: Point[][];
  radius?: number;
  box?: Box;
  lineTo?: Point;
  /** The page adds the `doc.layout` that the paths go by. */
  layout: number;
  // Of a magnet:
  list: KeyPath;
  count: number;
  needsPin: boolean;
  power: number;
  looks?: { halo?: number; capture?: number };
}

interface Layer {
  name: string;
  color: string;
  width: number;
  opacity: number;
  floats: number;
  numbers: Float32Array;
}

interface Figures {
  name: string;
  color: string;
  pen_down_mm: number;
  coverage: number;
  peak_coats: number;
  plot_seconds: number;
}

interface Picture {
  size: Point;
  center: Point;
  paper: string;
  layers: Layer[];
  image?: ImageBitmap;
  handles?: Handle[];
  report?: Figures & { pens: Figures[]; max_coats_removed_mm: number };
  warnings?: string[];
  stem?: string;
}

interface PlotStatus {
  state: "idle" | "planning" | "moving" | "waiting" | "drawing" | "paused" | "done";
  name: string;
  lift: "unseen" | "up" | "unsure";
  plot: number;
  question: number;
  asked?: { text: string; choices: string[]; usualMm: number };
  message: string;
  hasFailed?: boolean;
  warnings?: string[];
  hasInk?: boolean;
  isPenDone?: boolean;
  pen?: string;
  color?: string;
  left?: Point[];
  secondsDone?: number;
  secondsLeft?: number;
}

interface PlotPlan {
  runs: {
    pen: string;
    color: string;
    strokes: number;
    mm: number;
    seconds: number;
    refills: number;
  }[];
  pens: string[];
  size: Point;
  corner: string;
  home: string;
  model: string;
  isOwnMachine: boolean;
  isGrbl: boolean;
  ports: string[];
  namedPort: string;
  savedPort: string;
  warnings: string[];
}

interface JobStatus {
  state: "idle" | "working" | "done" | "stopped" | "failed";
  /** Counts the jobs. */
  number: number;
  name?: string;
  kind?: string;
  share?: number;
  message?: string;
  warnings?: string[];
}

/** What a form of the Make dialog adds to the config's name, its text and the kind of thing. */
type Order = Record<string, string | number | boolean | string[] | null>;

interface Made {
  kind: string;
  /** Its path within output/. */
  folder: string[];
  hasPage?: boolean;
  files: string[];
}

interface KeptVersion {
  id: string;
  /** When it was last written, in ms since 1970. */
  time: number;
}

interface News {
  plot: PlotStatus;
  job: JobStatus;
  saved?: string | null;
  versions?: KeptVersion[];
  stamp?: string;
  isUnfinished?: boolean;
}

interface Catalogue {
  builtIns: { name: string; about: string }[];
  documents: string[];
  unfinished: string[];
  unsaved: string[];
  keyNames: string[];
  papers: string[];
  first: string;
  folder: string;
  formats: string[];
  uploadBytes: number;
  distributions: Record<string, FormKey[]>;
}
