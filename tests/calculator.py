"""A student's calculator. It reads the text on the screen, and shares no code with tutor."""

import re

import numpy as np

NUMBER = r"\d+(?:\.\d+)?(?:e−?\d+)?"
TOKEN = re.compile(rf"{NUMBER}|[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+|log₂|[a-z]+|\S")
RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
CONSTANTS = {"π": np.pi, "e": np.e}
FUNCTIONS = {"√": np.sqrt, "exp": np.exp, "ln": np.log, "log₂": np.log2, "tanh": np.tanh}
FUNCTIONS |= {"max": np.max, "min": np.min}
BRACKETS = {"(": (")", np.asarray), "[": ("]", np.asarray), "|": ("|", np.abs)}
BRACKETS["‖"] = "‖", np.linalg.norm


class Keys:
    """Raises LookupError or ValueError on anything but numbers."""

    def __init__(self, text):
        self.left, self.closers = ["", *TOKEN.findall(text)[::-1]], []

    def take(self, *wanted):
        return self.left.pop() if self.left[-1] in wanted else None

    def until(self, closer):
        self.closers.append(closer)
        found = [self.sum()]
        while self.take(","):
            found.append(self.sum())
        if self.left.pop() != self.closers.pop():
            raise ValueError
        return np.array(found) if found[1:] else found[0]

    def sum(self):
        self.take("+")
        found = self.product()
        while sign := self.take("+", "−"):
            found = found + self.product() * (1 if sign == "+" else -1)
        return found

    def product(self):
        found = self.power()
        while self.left[-1] not in ("+", "−", ",", self.closers[-1]):
            divides = self.take("·", "×", "/", "÷") in ("/", "÷")
            found = found / self.power() if divides else np.dot(found, self.power())
        return found

    def power(self):
        if self.take("−"):
            return -self.power()
        found = self.atom()
        if self.take("^"):
            return found ** self.power()
        raised = self.left[-1] and not self.left[-1].strip("⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
        return found ** int(self.left.pop().translate(RAISED)) if raised else found

    def atom(self):
        key = self.left.pop()
        if key in BRACKETS:
            closer, then = BRACKETS[key]
            return then(self.until(closer))
        if key in FUNCTIONS:
            return FUNCTIONS[key](self.atom())
        return np.float64(key.replace("−", "-") if re.fullmatch(NUMBER, key) else CONSTANTS[key])


def keyed_in(text):
    try:
        with np.errstate(all="ignore"):
            return np.asarray(Keys(text).until(""))
    except (LookupError, ValueError):
        return None


def last_digit(text):
    """What the last digit of its roughest decimal is worth."""
    found = re.findall(r"\d\.(\d+)(?:e(−?\d+))?|\de(−\d+)", text)
    powers = [int((a or b or "0").replace("−", "-")) - len(places) for places, a, b in found]
    return 10.0 ** max(powers, default=-2)


def holds(equation):
    """Whether each side comes within 2 of the result's last digit. None if there is no sum."""
    sides = [(text, keyed_in(text)) for text in re.split(" [=≈] ", equation) if text != "π"]
    *sums, (text, goal) = [side for side in sides if side[1] is not None] or [("", None)]
    alike = [value for _, value in sums if value.shape == goal.shape]
    room = 2.002 * last_digit(text)
    return all((np.abs(value - goal) <= room).all() for value in alike) if alike else None
