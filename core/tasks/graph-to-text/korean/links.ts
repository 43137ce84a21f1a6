/** The ways that one Korean clause joins the next: -고 and -며, with the topic left unsaid. */
import { frameOf } from "../wording/discourse.ts";
import { type Discourse, entityIn, type Link, OBJECT } from "../wording/language.ts";

const about = (before: Discourse) => before.about;
const finite = (before: Discourse) => before.sentence.filter(({ link }) => link.role !== "list");
const hasRoom = (before: Discourse) => finite(before).length < 3;

/** "A의 수도는 B이고" makes 수도 the topic, so a bare verb after it would not be about A. */
function isTopicMarked(before: Discourse): boolean {
  const clause = finite(before).at(-1)!;
  const [first, particle] = frameOf(clause);
  return particle === "-은" && entityIn(clause.fact, first) === before.about;
}

/** A list is written where its first item is. */
const namesObject = ({ clause }: Discourse) => clause.body.includes(OBJECT);

export const LINKS = {
  sentence: { name: ".", role: "sentence" },
  and: {
    name: "고",
    role: "coordinate",
    fits: (before, fact) => finite(before).length < 2 && fact.subject !== before.about,
  },
  andTopic: {
    name: "고 은",
    role: "coordinate",
    antecedent: about,
    implies: ["-은"],
    fits: (before) => hasRoom(before) && isTopicMarked(before),
  },
  andOwner: {
    name: "고 의",
    role: "coordinate",
    antecedent: about,
    implies: ["-의"],
    // After "A의 후임자는 B이고", a bare "직함은" could be B's.
    fits: (before, _fact, cast) =>
      hasRoom(before) && cast.get(before.clause.fact.object)?.animacy !== "person",
  },
  listEnd: { name: "list-end", role: "list", fits: namesObject },
  listItem: { name: "list-item", role: "list", closedBy: "list-end", fits: namesObject },
} satisfies Record<string, Link>;
