const HOLD = String.raw`(?:pin(?:s|ned|ning)?|upper[ -](?:bound|limit(?:ing)?|cap)s?|caps?|exclusions?|max(?:imum)? version|version (?:limit|restriction|constraint)s?)`;
const UNPINS = new RegExp(
  String.raw`\bun-?(?:pin|cap)|\b(?:remov|drop|lift|undo|revert|relax|delet)\w*\b.*\b${HOLD}\b`,
  'i',
);
const PINS = new RegExp(String.raw`\b(?:${HOLD}|exclud\w+|restrict\w*|limit|downgrad\w+)\b`, 'i');

/** Whether a title lets a package's version go free again. */
export const isUnpinning = (title: string): boolean => UNPINS.test(title);

/** Whether a title holds a package to a version, or keeps it from one. */
export const pins = (title: string): boolean => PINS.test(title) && !UNPINS.test(title);
