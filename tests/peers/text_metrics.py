"""Writes sacreBLEU's chrF++ and NLTK's METEOR (no synonyms) into tests/metrics/text_scores.json."""
import json
import re
from pathlib import Path

from nltk.stem.porter import PorterStemmer
from nltk.translate.meteor_score import meteor_score
from sacrebleu.metrics import CHRF


class NoSynonyms:
    def synsets(self, _word):
        return []


def tokens(text):
    return re.findall(r"\w+|\S", text.lower())


folder = Path(__file__).parent.parent / "metrics"
cases = json.loads((folder / "text_cases.json").read_text())
stemmer = PorterStemmer(PorterStemmer.MARTIN_EXTENSIONS)
meteor = [
    meteor_score(map(tokens, c["references"]), tokens(c["hypothesis"]), stemmer=stemmer, wordnet=NoSynonyms())
    for c in cases
]
streams = [[(c["references"] + [None] * 3)[i] for c in cases] for i in range(3)]
chrf = CHRF(word_order=2).corpus_score([c["hypothesis"] for c in cases], streams).score
scores = {"chrf": chrf, "meteor": 100 * sum(meteor) / len(meteor)}
(folder / "text_scores.json").write_text(json.dumps(scores, indent=2) + "\n")
