"""Articles, plurals and small numbers in English."""

import re

NUMBERS = tuple(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "  # noqa: SIM905
    "seventeen eighteen nineteen twenty".split()
)
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_SOUNDS_LIKE_A_VOWEL = ("hour", "honest", "honor", "honour", "heir", "x-", "8", "11 ", "18 ", "unid", "unim", "unin")
_SOUNDS_LIKE_A_CONSONANT = (
    "uni",
    "use",
    "usu",
    "ute",
    "uti",
    "uk",
    "ur",
    "ub",
    "uf",
    "eu",
    "ewe",
    "one ",
    "one-",
    "once",
)
_IRREGULAR = {"man": "men", "child": "children", "mouse": "mice", "goose": "geese", "foot": "feet", "tooth": "teeth"}
_IRREGULAR |= {"woman": "women", "person": "people", "die": "dice", "penny": "pennies", "ox": "oxen", "staff": "staves"}
_IRREGULAR |= {word: word for word in ("sheep", "fish", "deer", "salmon", "trout")}
_IRREGULAR |= {word: f"{word}es" for word in ("potato", "tomato", "hero", "mango", "domino", "torpedo")}
_SINGULAR = {many: one for one, many in _IRREGULAR.items()}


def indefinite_article(name: str) -> str:
    sound = name.lower()
    if sound.startswith(_SOUNDS_LIKE_A_VOWEL) or sound.startswith(("urn", "urch", "urg", "urb")):
        return "an"
    return "an" if sound[0] in "aeiou" and not sound.startswith(_SOUNDS_LIKE_A_CONSONANT) else "a"


def plural_of(name: str) -> str:
    """`bottle of stout` gives `bottles of stout`."""
    head, rest = re.split(r"(?= (?:of|with|in|on|for|from|marked) | \(|,|$)", name, maxsplit=1)
    before, space, word = head.rpartition(" ")
    if irregular := _IRREGULAR.get(word.lower()):
        word = word[0] + irregular[1:]
    elif re.search(r"(s|x|z|ch|sh)$", word):
        word += "es"
    else:
        word = re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(?:(?<=l|a|r)f|(?<=i)fe)$", "ve", word)) + "s"
    return before + space + word + rest


def singulars_of(word: str) -> list[str]:
    """All that it might be the plural of."""
    endings = ("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe")
    regular = [word.removesuffix(ending) + stem for ending, stem in endings if word.endswith(ending)]
    return [_SINGULAR[word]] if word in _SINGULAR else regular


def in_words(number: int) -> str:
    return NUMBERS[number] if number < len(NUMBERS) else f"{number:,}"


def nth(place: int) -> str:
    ending = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return ORDINALS[place - 1] if place <= len(ORDINALS) else f"{place}{ending}"
