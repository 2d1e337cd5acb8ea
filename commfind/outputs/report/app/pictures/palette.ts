// The colours of the pictures.

export const INK = "#22303a";
export const MUTED = "#56646f";
export const TEAL = "#1f7a80";
export const AMBER = "#d9822b";
export const VIOLET = "#6b5ca5";
export const GREY = "#a9b4bb";
export const PALE = "#dde2e5";
export const FONT = '-apple-system, "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif';

/** The first few differ most, also to colour-blind eyes. */
export const CATEGORIES = (
  "#3f78c0 #e08a2c #2a9d8f #c9485b #8a66c2 #8aa83a #d873b5 #8c6246 #4fb6dd #d4b21f #2f6b45 #f08f7f #35478c " +
  "#9c2f78 #6cc48a #b0561c #a9a2e8 #6d7420 #14707f #c9a276 #7d2c33 #7f95a8 #e0457b #593a80 #86c9c4"
).split(" ");

/** From early and light to late and dark. */
export const SEQUENCE = ["#e3cf3b", "#7ad151", "#22a884", "#2a788e", "#414487", "#440154"];

export const areaColour = (area: number) => CATEGORIES[(area - 1) % CATEGORIES.length];
