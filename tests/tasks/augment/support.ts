import { augment } from "../../../core/tasks/augment/index.ts";
import { languageOf } from "../../../core/text/language.ts";
import { libraryOf } from "../../../fixtures/recipes/augmentation/support.ts";

const starters = libraryOf();

/** `links` is a lexicon such as `집=마을 크다!작다`. */
export async function resultOf(text, method, { links = "", library = undefined, ...fields } = {}) {
  library ??= libraryOf({
    links: links.split(" ").filter(Boolean).map((link) => {
      const [word, target] = link.split(/[=!]/);
      return { word, relation: link.includes("=") ? "synonym" : "antonym", target };
    }),
  });
  const input = augment.input.parse({ text, method, count: 50, ...fields });
  const { predictor } = await starters.borrow(augment, `word-vectors-${languageOf(text)}`);
  return (await predictor.predict([input], undefined, library))[0];
}

export const vary = async (...args) => (await resultOf(...args)).variants;

export const textsOf = async (...args) => (await vary(...args)).map(({ text }) => text).sort();
