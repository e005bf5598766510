"""People's names, as a column's values and in prose.

Only a language model can tell whether prose names people. Without one, a column whose prose may do so gets no class.
"""

from __future__ import annotations

import pkgutil
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib import import_module
from itertools import pairwise
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.model.errors import InvalidError, missing_extra
from airflow_provider_dgs.sensitivity.recognizers.evidence import ColumnName, Hint, folded, share

_PLACES = "cities|city_names|countries|states|provinces|regions|counties|towns|cantons|prefectures|departments"
#: Everyday words that are also someone's name.
_EVERYDAY = """
    january february march april may june july august monday tuesday wednesday thursday friday saturday sunday
    spring summer autumn fall winter north south east west new old good best bad low high medium small large long short
    male female man woman yes no true false none other open close done free gold silver bronze diamond platinum basic
    premium standard pro max mini plus cash card bank credit black white red green blue yellow brown gray grey orange
    pink purple olive violet lime navy the a an and or of to in on at is it so my me we be do for by not all was
"""
#: Indian and Thai scripts write vowels with marks that are no letters.
_WORD = r"(?:[^\W\d_]|[\u0900-\u0e7f])+"
_SHAPE = re.compile(rf"{_WORD}(?:(?:[ '\u2019-]|[.,] ?| [(\"]|[)\"] ){_WORD}){{0,7}}[.)\"]?")
_AROUND = re.compile(
    r"mrs?|ms|miss|mx|dr|prof|sir|rev|herr|frau|mme|mlle|sra?|sig|dott|ing|jr|ii|iii|md|phd|dds|"
    r"de|del|della|di|da|dos|das|du|la|le|van|von|der|den|ten|ter|bin|al|el|\w"
)
_NO_PERSON = re.compile(
    r"\b(?:inc|llc|ltd|plc|llp|corp|corporation|co|company|group|holdings?|partners|and|gmbh|ag|kg|sa|sarl|spa|srl|bv|"
    r"bank|university|college|school|hospital|hotel|airport|municipal|stadium|station|county|city|street|road|avenue|rue|via|calle|rua|"
    r"the|of|with)\b|^(?:north|south|east|west|new|port|lake|fort|mount|saint|st|san|santa|sao|los|las) "
)
_TITLED = re.compile(r"(?:^|, )(?:mrs?|miss|dr|prof|herr|frau|mme|mlle|sra)\.? \w")
_FAMILY = re.compile(
    r"mc\w{3,}|\w{3,}(?:[sc]k[aiy]|icz|czyk|[iy]ak|[oe]va?|enko|chuk|[oe]vic|sson|sen|nen|dottir|oglu|escu|poulos|akis|"
    r"shvili|dze|ова?|ева?|ина?|енко|ск(?:ий|ая))"
)
_EAST_ASIAN = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff\uac00-\ud7a3]{2,6}")


class _Lexicon(NamedTuple):
    given: frozenset[str]
    family: frozenset[str]
    places: frozenset[str]


def _listed(provider: str, lists: str) -> Iterator[str]:
    package = import_module(f"faker.providers.{provider}")
    for locale in pkgutil.iter_modules(package.__path__):
        for name, entries in vars(import_module(f"{package.__name__}.{locale.name}").Provider).items():
            if re.fullmatch(lists, name) and isinstance(entries, (tuple, list, dict, set)):
                for entry in entries:  # some pair a name with its code or its transcription
                    yield from (each for each in (entry if isinstance(entry, tuple) else [entry]) if type(each) is str)


@cache
def _lexicon() -> _Lexicon:
    """Load the names of people and places, from the lists that Faker keeps for some eighty locales."""
    given, family = (
        frozenset(map(folded, set(_listed("person", lists)))).difference(_EVERYDAY.split())
        for lists in (r"\w*(first|middle)_\w*name\w*", r"\w*last_\w*name\w*")
    )
    cities = (each[2] for each in import_module("faker.providers.geo").Provider.land_coords)
    countries = import_module("faker.providers.date_time").Provider.countries
    capitals = {each.capital for each in countries}
    zones = {zone.rpartition("/")[2].replace("_", " ") for each in countries for zone in each.timezones}
    return _Lexicon(given, family, frozenset(map(folded, {*_listed("address", _PLACES), *cities, *capitals, *zones})))


def is_name_column(name: ColumnName, values: Sequence[str]) -> bool:
    """Whether a column has people's names, as against those of places, firms and products."""
    return _are_names(name, values) or (values != (parts := _parts(values)) and _are_names(name, parts))


def _parts(values: Sequence[str]) -> list[str]:
    """Take lists of names apart, and drop what follows a name in brackets. "Okafor, Maria" is no list."""
    parts = list[str]()
    for value in values:
        for listed in re.split(r" ?[;/|&] ?| and ", re.sub(r" [<(\[][^<(\[]*[>)\]]", "", value)):
            pieces = [each.strip() for each in listed.split(",")]
            parts += pieces if all(" " in each for each in pieces) else [listed]
    return list(dict.fromkeys(parts))[: 2 * len(values)]


def _are_names(name: ColumnName, values: Sequence[str]) -> bool:
    hint = name.hint("person_name")
    shaped = [each for each in map(folded, values) if _SHAPE.fullmatch(each)]
    if len(shaped) < len(values) / 2:
        return False
    known, people = _lexicon(), [each for each in shaped if not _NO_PERSON.search(each)]
    if hint is Hint.FOR:
        return len(people) >= 0.3 * len(values)
    whole = sum(_is_whole_name(each) for each in people if each not in known.places) / len(values)
    if hint is Hint.AGAINST:
        return whole >= 0.7 and len(values) >= 5
    if whole >= (0.15 if name.may_be_person else max(0.3, 1.5 / len(values))):
        return True
    # The lists know many more given names than family names.
    starts = [words for words in map(_words, people) if 2 <= len(words) <= 4 and words[0] in known.given]
    is_varied = min(len({each[end] for each in starts}) for end in (0, -1)) >= max(8, len(starts) / 4)
    if is_varied and len(starts) >= (0.35 if name.may_be_person else 0.55) * len(values):
        return True
    # Single words prove less: many a town and many a thing is called as someone is.
    named = sum(map(_has_name if name.may_be_person else _is_name, people)) / len(values)
    if share(shaped, known.places.__contains__) >= max(0.8 * named, 0.3):
        return False
    return named >= 0.4 if name.may_be_person else named >= 0.5 and len(values) >= 8


def _may_be_person(mention: str) -> bool:
    """Whether what a language model took for a person may be one."""
    text = folded(mention)
    is_other = not _SHAPE.fullmatch(text) or _NO_PERSON.search(text) or text in _lexicon().places
    return not is_other and _has_name(text)


def _words(value: str) -> list[str]:
    return [each for each in re.findall(_WORD, value) if not _AROUND.fullmatch(each)]


def _is_family_name(word: str) -> bool:
    return word in _lexicon().family or bool(_FAMILY.fullmatch(word))


def _is_name(value: str) -> bool:
    words = _words(value)
    return bool(words) and all(each in _lexicon().given or _is_family_name(each) for each in words)


def _has_name(value: str) -> bool:
    return _is_name(value) or not _lexicon().given.isdisjoint(_words(value)[:1])


def _is_whole_name(value: str) -> bool:
    """Whether a value is a given name and a family name, in either order."""
    known = _lexicon()
    if _EAST_ASIAN.fullmatch(joined := value.replace(" ", "")):
        return any(joined[:n] in known.family and (n > 1 or len(joined) <= 3) for n in range(1, len(joined)))
    if _TITLED.search(value):
        return True
    words = _words(value)
    if not 2 <= len(words) <= 5 or " " not in value.replace(",", " "):
        return False
    first, rest = words[0], words[1:]
    return (first in known.given and any(map(_is_family_name, rest))) or (
        _is_family_name(first) and not known.given.isdisjoint(rest)
    )


_PARTICLE = "(?:de|del|della|di|da|dos|das|do|du|la|le|van|von|der|den|ten|ter|bin|al|el|of|and|the|upon|on|am|an|sur)"
#: These three are for RE2. Two words that begin with capitals, as a name's parts or a title and a name do.
_CAPITALS = (
    rf"(?:\p{{Lu}}[\pL'\x{{2019}}-]*,?|\b(?:\p{{Lu}}|Mrs?|Ms|Dr|Prof|Sra?)\.) (?:{_PARTICLE} ){{0,2}}"
    r"\p{Lu}['\x{2019}]?\pL"
)
_SMALL_WORD = r"(?:^|\s)\p{Ll}{2}"
#: A sentence in a script that has no capitals to go by.
_CASELESS = r"(?:\p{Lo}[\pM\s\pP]*){20}"


def has_capitals(texts: pa.Array) -> bool:
    """Whether a sentence among them has the shape of a full name in it. It is quick enough for every row."""
    shaped = texts.filter(pc.match_substring_regex(texts, _CAPITALS))
    bare = pc.replace_substring_regex(shaped, rf"\s(?:{_PARTICLE}\s)+", " ")
    in_sentence, caseless = pc.match_substring_regex(bare, _SMALL_WORD), pc.match_substring_regex(texts, _CASELESS)
    return bool(in_sentence.true_count or caseless.true_count)


def has_listed_name(values: Iterable[str]) -> bool:
    """Whether a sentence has a given name and then a family name from the lists, in any letter case."""
    known = _lexicon()
    sentences = (words for each in values if len(words := re.findall(r"[^\W\d_]+", folded(each))) >= 4)
    return any(first in known.given and last in known.family for words in sentences for first, last in pairwise(words))


#: Different names for each sampled value. A model takes some brand or town for a person in any long list.
_WHOLE_NAMES, _SINGLE_NAMES = 0.02, 0.05


class Mentions:
    """Finds people who are named in prose, through Presidio and a spaCy model that the user has installed."""

    def __init__(self, model: object) -> None:
        try:
            engines = import_module("presidio_analyzer.nlp_engine")
            recognizers = import_module("presidio_analyzer.predefined_recognizers")
        except ImportError:
            raise missing_extra("Finding names in text", "presidio") from None
        pipeline = _pipeline(model)
        self._language = pipeline.lang
        others = [each for each in pipeline.pipe_labels.get("ner", ()) if each not in ("PERSON", "PER")]
        self._engine = engines.SpacyNlpEngine(
            ner_model_configuration=engines.NerModelConfiguration(labels_to_ignore=others)
        )
        # Presidio's own loader would download a missing model, and its analyzer logs the words around a match.
        self._engine.nlp = {self._language: pipeline}
        self._recognizer = recognizers.SpacyRecognizer(self._language, ["PERSON"])

    def are_in(self, values: Sequence[str]) -> bool:
        prose = [each for each in values if len(words := each.split()) >= 4 and sum(map(str.islower, words)) >= 2]
        names = {each for each in self._names(prose) if _may_be_person(each)}
        whole = sum(" " in each for each in names)
        return whole >= max(1, _WHOLE_NAMES * len(values)) or len(names) >= max(5, _SINGLE_NAMES * len(values))

    def _names(self, texts: Sequence[str]) -> Iterator[str]:
        for text, artifacts in self._engine.process_batch(texts, self._language, batch_size=50):
            yield from (text[each.start : each.end] for each in self._recognizer.analyze(text, ["PERSON"], artifacts))


def _pipeline(model: object) -> Any:
    advice = "Name an installed spaCy model or its folder. To get one: python -m spacy download en_core_web_lg"
    if not (isinstance(model, str) and model.strip()):
        raise InvalidError(f"names_model must be text. {advice}")
    try:
        pipeline = import_module("spacy").load(model)
    except (OSError, ValueError, ImportError, AttributeError, TypeError) as error:
        raise InvalidError(f"The model {model!r} cannot be loaded. {advice}") from error
    if not any({"PERSON", "PER"}.intersection(labels) for labels in pipeline.pipe_labels.values()):
        raise InvalidError(f"The model {model!r} does not recognize people. {advice}")
    return pipeline
