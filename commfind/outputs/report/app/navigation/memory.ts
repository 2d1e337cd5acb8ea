// Each entry of the history remembers its scroll position and keyboard focus, for Back and for a reload.

interface Place {
  scroll: number;
  /** The focused element's position among the page's controls. */
  focus: number;
}

const PAUSE = 150;
const waiting = new Map<string, () => void>();
let timer: number | undefined;
let isSettled = false;

const controls = () => [...document.querySelectorAll<HTMLElement>("main :is(a, button, select, summary, [tabindex])")];

function flush() {
  for (const write of waiting.values()) write();
  waiting.clear();
}

/** Browsers refuse rapid writes to the history, so those of a gesture wait for a pause in it, or for a link. */
export function writeSoon(key: string, write: () => void) {
  waiting.set(key, write);
  clearTimeout(timer);
  timer = setTimeout(flush, PAUSE);
}

function notePlace() {
  if (!isSettled) return;
  writeSoon("place", () => {
    const place: Place = { scroll: scrollY, focus: controls().indexOf(document.activeElement as HTMLElement) };
    history.replaceState(place, "");
  });
}

function prepareToLeave() {
  notePlace();
  flush();
}

export function go(target: string) {
  prepareToLeave();
  location.hash = target;
}

/** The address has changed, so what still waits to be written would land in the wrong entry. */
export function leavePage() {
  isSettled = false;
  waiting.clear();
}

/** Return to the remembered place. On a new page, `start` gets the focus, so that a screen reader announces it. */
export function enterPage(start: HTMLElement | null) {
  const place: Place | null = history.state;
  (controls()[place?.focus ?? -1] ?? start)?.focus({ preventScroll: true });
  scrollTo(0, place?.scroll ?? 0);
  isSettled = true;
}

export function rememberPlaces() {
  history.scrollRestoration = "manual";
  addEventListener("scroll", notePlace, { passive: true });
  addEventListener("focusin", notePlace);
  addEventListener("click", prepareToLeave, { capture: true });
}
