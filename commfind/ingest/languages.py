"""Languages as ISO 639-1 codes, since each database spells them its own way."""

import re

_SPELLINGS = """
af afrikaans afr, ar arabic ara, az azerbaijani aze, be belarusian bel, bg bulgarian bul, bn bengali ben,
bs bosnian bos, ca catalan cat, cs czech ces cze, cy welsh cym wel, da danish dan, de german deu ger deutsch,
el greek ell gre, en english eng, eo esperanto epo, es spanish spa español, et estonian est, eu basque eus baq,
fa persian fas per farsi, fi finnish fin, fr french fra fre français, ga irish gle, gl galician glg, he hebrew heb,
hi hindi hin, hr croatian hrv, hu hungarian hun, hy armenian hye arm, id indonesian ind, is icelandic isl ice,
it italian ita, ja japanese jpn, ka georgian kat geo, kk kazakh kaz, ko korean kor, la latin lat, lt lithuanian lit,
lv latvian lav, mk macedonian mkd mac, ms malay msa may, nl dutch nld dut flemish, no norwegian nor, pl polish pol,
pt portuguese por, ro romanian ron rum rumanian moldavian, ru russian rus, sk slovak slk slo, sl slovenian slv slovene,
sq albanian sqi alb, sr serbian srp, sv swedish swe, th thai tha, tr turkish tur, uk ukrainian ukr, ur urdu urd,
vi vietnamese vie, zh chinese zho chi
"""
CODES = {spelling: entry.split()[0] for entry in _SPELLINGS.split(",") for spelling in entry.split()[1:]}
UNKNOWN = ("", "und", "undefined", "undetermined", "unspecified", "unknown", "mul", "multi", "multiple")
FIRST_WORD = r"^[\s\['\"]*([^\s;,.|/_'\"\]-]*)"
"""Of `en-GB` or `English; Spanish`, the first counts."""


def language_code(text: str) -> str | None:
    """`en` for `English`, `eng` or `en-GB`. A language not listed stays, in lower case; "unspecified" is None."""
    word = re.findall(FIRST_WORD, text.lower())[0]
    return None if word in UNKNOWN else CODES.get(word, word)
