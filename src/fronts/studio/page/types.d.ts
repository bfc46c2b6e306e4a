// What the server sends. Lengths are in mm on the page.

type KeyPath = (string | number)[];
type Point = [number, number];
type Box = [number, number, number, number];

/** Sets a key to `toml`, pins a list, or with neither removes the key. */
interface Change {
  path: KeyPath;
  toml?: string;
  pin?: boolean;
  /** The value goes on the end of the list that the text has there, as a step of its own to undo. */
  append?: boolean;
}

interface Fault {
  message: string;
  file?: string;
  line?: number;
  key?: string;
}

interface FormKey {
  name: string;
  type: string;
  help: string;
  isGiven: boolean;
  isRequired: boolean;
  isProminent: boolean;
  // Of a value:
  value: any;
  toml: string;
  slider: Point | null;
  choices: string[];
  part: string;
  parts?: string;
  refers: string;
  drawn: number;
  isLength: boolean;
  isMultiline: boolean;
  // Of a table, or a list of tables:
  keys: FormKey[] | null;
  entries: FormKey[][];
  count: number;
  required: FormKey[];
}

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
  report?: Figures & { pens: Figures[] };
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

interface SeriesStatus {
  state: "idle" | "drawing" | "done";
  share?: number;
  page?: string;
  message?: string;
}

interface KeptVersion {
  id: string;
  /** When it was last written, in ms since 1970. */
  time: number;
}

interface News {
  plot: PlotStatus;
  series: SeriesStatus;
  saved?: string | null;
  versions?: KeptVersion[];
  stamp?: string;
  isUnfinished?: boolean;
}

interface Catalogue {
  builtIns: { name: string; about: string }[];
  documents: string[];
  unfinished: string[];
  first: string;
  folder: string;
  formats: string[];
  uploadBytes: number;
  distributions: Record<string, FormKey[]>;
}
