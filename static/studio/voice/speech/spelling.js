// A recogniser writes a code that was read out as "B, K, 4, 2, 7". An agent needs "BK427".
const NAMES = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
const eitherCase = (word) => `[${word[0]}${word[0].toUpperCase()}]${word.slice(1)}`;
const DIGIT = `(?:\\d|${[...NAMES, "oh"].map(eitherCase).join("|")})(?![\\w']|[.:]\\d)`;
const GAP = /[ ,-]+/;
const LETTERS = `(?:[A-Z]${GAP.source})*[A-Z]?`;
const SPELLED = new RegExp(`(?<![\\w.:$£€])(${LETTERS})(${DIGIT}(?:${GAP.source}${DIGIT}){2,})`, "g");
const LEAST_DIGITS = 4; // Three with no letter before them may be a list: "sizes 6, 7, 8".
const PHONE_DIGITS = 8; // Before fewer, "oh" is more likely a sigh than a zero.

const figure = (said) => (/\d/.test(said) ? said : Math.max(0, NAMES.indexOf(said.toLowerCase())));

export function joinSpelled(text) {
  return text.replace(SPELLED, (whole, letters, run) => {
    const digits = run.split(GAP);
    const sighed = !letters && /^oh/i.test(run) && digits.length < PHONE_DIGITS;
    const sigh = sighed ? `${digits.shift()}, ` : "";
    if (!letters && digits.length < LEAST_DIGITS) return whole;
    return sigh + letters.split(GAP).join("") + digits.map(figure).join("");
  });
}
