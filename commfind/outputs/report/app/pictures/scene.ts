// What a map or a network shows. Positions are in any unit, with y running down.

/** What a dot or a label stands for. */
export interface Subject {
  title: string;
  detail: string;
  href?: string;
}

export interface Point {
  x: number;
  y: number;
}

export interface Dot extends Point {
  /** In pixels, before any zoom. */
  radius: number;
  colour: string;
  /** It may have to wait for the catalogue. */
  subject: () => Subject | Promise<Subject>;
}

/** Labels are drawn in order, as far as they find room. The keyboard steps through them in that order too. */
export interface Label extends Point {
  text: string;
  subject: Subject;
  /** The dot that it stands beside. Without one it is centred on its point. */
  dot?: number;
  /** The zooms from and up to which it shows. */
  zooms?: [number, number];
  isBold?: boolean;
}

export interface Link {
  source: number;
  target: number;
  weight: number;
}

export type Legend = [meaning: string, colour: string][];

export interface Scene {
  dots: Dot[];
  labels: Label[];
  links: Link[];
  isDirected?: boolean;
  /** The dots that the picture opens on, if not all. */
  frame?: Point[];
  /** Dots grow with this power of the zoom. */
  swell: number;
}
