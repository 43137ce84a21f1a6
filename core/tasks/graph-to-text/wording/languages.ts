import { english } from "../english/index.ts";
import { korean } from "../korean/index.ts";
import type { LanguageCode } from "../languages.ts";
import type { Language } from "./language.ts";

export const LANGUAGES: Record<LanguageCode, Language> = { en: english, ko: korean };
