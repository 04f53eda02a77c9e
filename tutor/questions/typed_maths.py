"""A lecturer's own words."""

from tutor.working.prose import Text, phrase


def with_maths(text: str) -> Text:
    return phrase(text)
